"""A step in plain words. Its effects are read off the tables before and after, not worked out."""

from collections.abc import Iterator

from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._explain.steps import Step, move_code, played_cards
from shrine_ai._explain.vocabulary import token_of
from shrine_ai._game.table import Table


def story_of(step: Step, say: Say) -> Iterator[Phrase]:
    before, after = step.tables[:2]
    if step.move.kind != "draw" or not step.chance:  # the card drawn tells of the draw
        yield _deed(step, say)
    yield from _result(step, say)
    yield from _changes(before.shrines, before, after, say)

    owner = 2 - before.turn % 2
    matcher = step.player  # right for a discard in Balance; a Joker sets it otherwise
    for card, before, after in zip(step.chance, step.tables[1:], step.tables[2:], strict=False):
        player = {
            **dict.fromkeys(("draw_card", "heal_card", "steal_card"), owner),
            "turn_up": 3 - owner,
            "replace_joker": 3 - matcher,
        }.get(before.phase, matcher)
        shrines = list(before.shrines)
        if before.phase in ("draw_card", "match_draw"):
            yield say("step.drew", player=player, card=card)
        elif before.phase == "steal_card":
            yield say("step.stole", player=player, card=card)
        elif before.phase == "search_deck":
            yield say("step.search_failed" if card == "none" else "step.search_found", card=card)
        else:
            turned = before.phase in ("turn_up", "match_turn_up")
            code = "step.turned_up" if turned else "step.shrine_gained"
            yield say(code, player=player, card=card, cards=(card,))
            below = shrines[player - 1][:-1] if turned else shrines[player - 1]
            shrines[player - 1] = below if card == "X" else (*below, card)
        if card == "X":
            matcher = 3 - player
            yield say("step.balance", player=matcher, opponent=player)
        yield from _changes((shrines[0], shrines[1]), before, after, say)


def _deed(step: Step, say: Say) -> Phrase:
    move, table, opponent = step.move, step.tables[0], 3 - step.player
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


def _result(step: Step, say: Say) -> Iterator[Phrase]:
    """What became of an action, where the shrines and fields do not show it."""
    before, after = step.tables[:2]
    if before.action is None or after.action is not None:
        return
    if step.move.kind != ("allow" if before.phase == "reply" else "fizzle"):
        yield say("step.failed", action=before.action.kind)
    elif before.action.kind == "take":
        yield say("step.took", player=2 - before.turn % 2, card=before.table[0])
    elif before.action.kind == "steal" and after.phase != "steal_card":
        yield say("step.steal_failed")


def _changes(
    shrines: tuple[tuple[str, ...], ...], before: Table, after: Table, say: Say
) -> Iterator[Phrase]:
    """`shrines` are those of `before`, with any card that was told of already in its place."""
    for seat, player in enumerate((1, 2)):
        old, new = before.fields[seat], after.fields[seat]
        for verb, cards, others in (("lost", old, new), ("gained", new, old)):
            if tokens := tuple(card for card in cards if card not in others):
                yield say(f"step.{verb}_tokens", player=player, cards=tokens)
        if old != new and before.triads[seat] != after.triads[seat]:
            code = "step.triad_broke" if before.triads[seat] else "step.triad_complete"
            yield say(code, player=player)
        old, new = shrines[seat], after.shrines[seat]
        if lost := old[len(new) :]:
            yield say("step.shrine_lost", player=player, cards=lost[::-1])
        if added := new[len(old) :]:
            yield say("step.shrine_gained", player=player, cards=added)
    if not after.grave and after.deck_size > before.deck_size:
        yield say("step.reshuffled")
