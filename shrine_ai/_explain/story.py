"""A step in plain words, and a note on all that a Joker did."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile, pairwise

from shrine_ai._explain.changes import changes_of
from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._explain.steps import Step, move_code, played_cards
from shrine_ai._explain.vocabulary import token_of
from shrine_ai._game.events import Event


def story_of(step: Step, events: Mapping[int, Sequence[Event]], say: Say) -> Iterator[Phrase]:
    """`events` are by item."""
    if step.move.kind != "draw" or not step.chance:  # the card drawn tells of the draw
        yield _deed(step, say)
    yield from _failure(step, say)
    for index, (before, after) in enumerate(pairwise(step.tables)):
        if before.phase == "search_deck":
            found = step.chance[index - 1]
            yield say("step.search_failed" if found == "none" else "step.search_found", card=found)
        for kind, player, cards in changes_of(events.get(step.item + index, ()), before, after):
            yield say(f"step.{kind}", player=player, cards=cards, card=cards and cards[0])
            if cards == ("X",):
                yield say("step.balance", player=3 - player, opponent=player)


def balance_of(steps: Sequence[Step], known: int, say: Say) -> Iterator[Phrase]:
    """Nothing unless a Joker came, or its Balance went on, in the steps beyond those known."""
    first = last = max((at for at, step in enumerate(steps) if "X" in step.chance), default=-1)
    while 0 <= last < len(steps) - 1 and steps[last].tables[-1].phase == "match_discard":
        last += 1
    if last < max(known, 0):
        return
    told = [each for step in steps[first : last + 1] for each in step.phrases]
    heading, *rest = dropwhile(lambda each: each.code != "step.balance", told)
    yield heading
    joker, seat = steps[first], heading.parts["player"] - 1
    before, after = joker.tables[1 + joker.chance.index("X")], steps[last].tables[-1]
    sizes = {"hand": (before.hands, after.hands), "shrine": (before.shrines, after.shrines)}
    for zone, (old, new) in sizes.items():
        if len(old[seat]) != len(new[seat]):
            yield say(f"balance.{zone}", before=len(old[seat]), after=len(new[seat]))
    for kind in ("lost_tokens", "gained_tokens"):
        if cards := [
            card for it in rest if it.code == f"step.{kind}" for card in it.parts["cards"]
        ]:
            yield say(f"balance.{kind}", cards=tuple(cards))
    if after.phase == "match_discard":
        yield say("balance.discard_first")
    elif after.phase in ("start", "limit_discard", "over"):
        yield say("balance.ended")


def _deed(step: Step, say: Say) -> Phrase:
    move, table, opponent = step.move, step.tables[0], 3 - step.player
    if move.kind == "pass" and step.forced:
        return say("step.no_move", player=step.player)
    is_dagger = "dagger" in (move.kind, move.use)
    token = token_of(table.fields[opponent - 1], move.target) if is_dagger else None
    return say(
        f"step.{move_code(move, table)}" + "_at_token" * bool(token),
        player=step.player,
        opponent=opponent,
        cards=tuple(played_cards(move)),
        cost=move.cost,
        aim=token or table.shrines[opponent - 1][-1],
        card=table.grave[-1] if table.grave else None,
    )


def _failure(step: Step, say: Say) -> Iterator[Phrase]:
    """An action that comes to nothing has no event to tell of it."""
    before, after = step.tables[:2]
    if before.action is None or after.action is not None:
        return
    if step.move.kind != ("allow" if before.phase == "reply" else "fizzle"):
        yield say("step.failed", action=before.action.kind)
    elif before.action.kind == "steal" and after.phase != "steal_card":
        yield say("step.steal_failed")
