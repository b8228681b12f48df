"""A step in plain words. Its effects are read off the tables before and after, not worked out."""

from collections.abc import Iterator

from shrine_ai._explain.steps import Step, played_cards
from shrine_ai._explain.words import Voices, listed, sentence, show, token_of
from shrine_ai._game.table import Table


def tell(step: Step, voices: Voices) -> str:
    return " ".join(map(sentence, _clauses(step, voices)))


def _clauses(step: Step, voices: Voices) -> Iterator[str]:
    before, after = step.tables[:2]
    if step.move.kind != "draw" or not step.chance:  # the card drawn tells of the draw
        yield f"{voices[step.player - 1].name} {_deed(step, voices)}"
    yield from _result(step, voices)
    yield from _changes(before.shrines, before, after, voices)

    owner = (before.turn - 1) % 2
    matcher = step.player - 1  # right for a discard in Balance; a Joker sets it otherwise
    for card, before, after in zip(step.chance, step.tables[1:], step.tables[2:], strict=False):
        seat = {
            **dict.fromkeys(("draw_card", "heal_card", "steal_card"), owner),
            "turn_up": 1 - owner,
            "replace_joker": 1 - matcher,
        }.get(before.phase, matcher)
        voice, shrines = voices[seat], list(before.shrines)
        if before.phase in ("draw_card", "match_draw"):
            yield f"{voice.name} drew {show(card)}"
        elif before.phase == "steal_card":
            yield f"{voice.name} stole {show(card)}"
        elif before.phase == "search_deck":
            yield f"a search of the deck found {'no token' if card == 'none' else show(card)}"
        else:
            turned = before.phase in ("turn_up", "match_turn_up")
            verb = "turned up on" if turned else "went onto"
            yield f"{show(card)} {verb} {voice.possessive} shrine"
            below = shrines[seat][:-1] if turned else shrines[seat]
            shrines[seat] = below if card == "X" else (*below, card)
        if card == "X":
            matcher = 1 - seat
            yield f"Balance: {voices[matcher].name} must match {voice.name}"
        yield from _changes((shrines[0], shrines[1]), before, after, voices)


def _deed(step: Step, voices: Voices) -> str:
    move, table = step.move, step.tables[0]
    other = 2 - step.player
    played, cost = listed(played_cards(move), " + "), listed(move.cost)
    aim = token_of(table.fields[other], move.target)
    target = f"the token {show(aim)}" if aim else show(table.shrines[other][-1])
    match move.kind:
        case "draw":
            return "chose to draw"
        case "pass":
            return "passed"
        case "allow":
            return "allowed it" if table.phase == "reply" else "did not counter"
        case "take":
            return f"reached for {show(table.grave[-1])} in the graveyard"
        case "steal":
            return f"sent the Jack to steal from {voices[other].name}"
        case "attack":
            return f"attacked {target} with {played}"
        case "heal":
            return f"played {played} to heal"
        case "token":
            return f"played {played} as a token, paying {cost}"
        case "dagger":
            return f"threw the dagger {played} at {target}, paying {cost}"
        case "triplet" | "quad":
            return f"played the {move.kind} {listed(move.cards)}"
        case "block":
            return "blocked with a token"
        case "parry":
            return f"parried with {played}, paying {cost}"
        case "fizzle":
            verb = "fizzled it" if table.phase == "reply" else "countered"
            return f"{verb}, giving up {listed(move.cards)}"
        case "discard":
            return f"discarded {played}"
    purpose = {
        "heal": "to heal",
        "token": "as a token",
        "dagger": f"as a dagger at {target}",
        "attack": f"to attack {target}" + (played and f" together with {played}"),
    }[move.use or ""]
    return f"paid {cost} to resurrect {show(table.grave[-1])} {purpose}"


def _result(step: Step, voices: Voices) -> Iterator[str]:
    """What became of an action, where the shrines and fields do not show it."""
    before, after = step.tables[:2]
    if before.action is None or after.action is not None:
        return
    owner = (before.turn - 1) % 2
    if step.move.kind != ("allow" if before.phase == "reply" else "fizzle"):
        action = before.action.kind.replace("resurrect", "resurrection")
        yield f"the {action} failed"
    elif before.action.kind == "take":
        yield f"{voices[owner].name} took {listed(before.table)}"
    elif before.action.kind == "steal" and after.phase != "steal_card":
        yield "too few cards were left to steal"


def _changes(
    shrines: tuple[tuple[str, ...], ...], before: Table, after: Table, voices: Voices
) -> Iterator[str]:
    """`shrines` are those of `before`, with any card that was told of already in its place."""
    for seat, (name, possessive) in enumerate(voices):
        old, new = before.fields[seat], after.fields[seat]
        for verb, cards, others in (("lost", old, new), ("gained", new, old)):
            if tokens := [card for card in cards if card not in others]:
                yield f"{name} {verb} the token{'s' * (len(tokens) > 1)} {listed(tokens)}"
        if before.triads[seat] != after.triads[seat]:
            yield f"{possessive} Triad {'broke' if before.triads[seat] else 'is complete'}"
        old, new = shrines[seat], after.shrines[seat]
        if lost := old[len(new) :]:
            yield f"{possessive} shrine lost {listed(reversed(lost))}"
        if added := new[len(old) :]:
            yield f"{listed(added)} went onto {possessive} shrine"
    if not after.grave and after.deck_size > before.deck_size:
        yield "the graveyard was shuffled into the deck"
