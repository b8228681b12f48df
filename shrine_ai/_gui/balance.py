"""What the Joker did, thing by thing. It is read off the tables before and after."""

from collections.abc import Sequence

from shrine_ai import Step, Table
from shrine_ai._explain.vocabulary import listed


def balance_report(steps: Sequence[Step], known: int) -> list[str]:
    """Empty unless a Joker came, or its Balance ended, in the steps beyond those known."""
    found = [index for index, step in enumerate(steps) if "X" in step.chance]
    if not found:
        return []
    first = last = found[-1]
    while last + 1 < len(steps) and steps[last].tables[-1].phase == "match_discard":
        last += 1
    if last < known:
        return []
    joker = steps[first]
    before, after = joker.tables[1 + joker.chance.index("X")], steps[last].tables[-1]
    lines = [phrase.text for phrase in joker.phrases if phrase.code == "step.balance"]
    lines += [*_changes(before, after, 0), *_changes(before, after, 1)]  # one side has none
    if after.phase == "match_discard":
        return [*lines, "First the hand is discarded down; the shrine and the tokens follow."]
    if after.phase in ("start", "limit_discard", "over"):
        lines.append("The graveyard was shuffled into the deck, and the turn ended.")
    return lines


def _changes(before: Table, after: Table, index: int) -> list[str]:
    changes = [
        f"{name}: from {len(old[index])} cards to {len(new[index])}."
        for name, old, new in (
            ("Hand", before.hands, after.hands),
            ("Shrine", before.shrines, after.shrines),
        )
        if len(old[index]) != len(new[index])
    ]
    old, new = before.fields[index], after.fields[index]
    for verb, cards, others in (("lost", old, new), ("gained", new, old)):
        if tokens := [card for card in cards if card not in others]:
            changes.append(f"Tokens {verb}: {listed(tokens)}.")
    return changes
