"""A move's whole effect. The core plays the move, and the phrases are read off what it did."""

from collections.abc import Iterator
from itertools import groupby

from shrine_ai._core.cards import ACE, JACK, KING, QUEEN
from shrine_ai._core.moves import TAKE, kind_of
from shrine_ai._core.state import (
    DRAWN,
    HEAL_CARD,
    LIMIT_DISCARD,
    OVER,
    SHRINE_LIMIT,
    STEAL_CARD,
    is_triad,
)
from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._game.cards import RANK_NAMES
from shrine_ai._game.events import Trace
from shrine_ai._game.items import Item, read_item
from shrine_ai._game.move import Move
from shrine_ai._game.table import Table

_POWERS = {"A": "effect.ace", "K": "effect.king", "Q": "effect.queen", "J": "effect.jack"}


def consequences(
    move: Move, table: Table, before: Trace, say: Say
) -> tuple[tuple[Phrase, ...], str | None]:
    """What follows a move (an action being allowed), and how the game ends for the mover."""
    mover = before.state.mover + 1
    is_action = kind_of(move._code) >= TAKE
    after = before.after([Item(str(move), move._code), *[read_item("allow")] * is_action])
    phrases = list(_changes(move, table, before, after, say))
    ends = None
    if after.state.phase == OVER and after.state.winner == DRAWN:
        ends = "draw"
        phrases.append(say("effect.turn_limit"))
    elif after.state.phase == OVER:
        ends = "win" if after.state.winner == mover - 1 else "loss"
        code = "loses" if ends == "loss" else "wins_unless_stopped" if is_action else "wins"
        phrases.append(say(f"effect.{code}", player=mover))
    return tuple(phrases), ends


def meaning(move: Move, table: Table, mover: int, say: Say) -> Iterator[Phrase]:
    """What a move means, where it is not an action."""
    action = table.action and table.action.kind
    is_reply = table.phase == "reply"
    match move.kind:
        case "draw" | "pass":
            yield say(f"effect.{move.kind}", player=mover)
        case "discard":
            yield say("effect.discard", card=move.cards[0])
        case "allow" if is_reply:
            yield say("effect.allow", player=3 - mover, action=action)
        case "allow":
            yield say("effect.let_fail", player=mover, action=action)
        case "block" | "parry":
            yield say("effect.stop", action=action)
        case "fizzle" if is_reply:
            yield say("effect.fizzle", player=3 - mover, action=action)
        case "fizzle":
            yield say("effect.counter", player=mover, action=action)
    if move.kind in ("parry", "fizzle"):
        is_all = len(move.cards) == len(table.hands[mover - 1]) and move.kind == "fizzle"
        code = "effect.lose_hand" if is_all else "effect.lose_cards"
        yield say(code, player=mover, cards=move.cards)


def _changes(move: Move, table: Table, before: Trace, after: Trace, say: Say) -> Iterator[Phrase]:
    state, owner = after.state, 2 - table.turn % 2
    had_triads = [is_triad(each.field) for each in before.state.players]
    triads = had_triads.copy()
    for (source, target), events in groupby(after.movements(), lambda it: it[1][1:]):
        cards = tuple(card for _, (card, _, _) in events)
        if source.startswith("field"):
            player = int(source[-1])
            yield say("effect.lose_tokens", player=player, cards=cards)
            if triads[player - 1] and not is_triad(state.players[player - 1].field):
                triads[player - 1] = False
                yield say("effect.triad_breaks", player=player)
        elif source.startswith("shrine"):
            player = int(source[-1])
            broke = had_triads[player - 1] and not triads[player - 1]
            if cut := max(len(table.shrines[player - 1]) - SHRINE_LIMIT, 0) * broke:
                yield say("effect.cut_shrine", player=player, cards=cards[:cut])
            if rest := cards[cut:]:
                code = "remove_top" if state.players[player - 1].height else "remove_last"
                code = "lower_shrine" if len(rest) > 1 else code
                yield say(f"effect.{code}", player=player, cards=rest, card=rest[0])
        elif target.startswith("field"):
            player = int(target[-1])
            for card in cards:
                yield say("effect.gain_token", player=player, card=card)
                yield say(_POWERS[card[0]], player=player)
            if not triads[player - 1] and is_triad(state.players[player - 1].field):
                yield say("effect.triad_complete", player=player)
        elif target.startswith("shrine"):
            yield say("effect.heal_with", player=int(target[-1]), card=cards[0])
        elif target.startswith("hand"):
            yield say("effect.take", player=int(target[-1]), card=cards[0])
        elif (source, target) == ("grave", "deck"):
            yield say("effect.reshuffle")
    if state.phase == HEAL_CARD:
        yield say("effect.heal", player=owner)
    elif state.phase == STEAL_CARD:
        yield say("effect.steal", player=owner, opponent=3 - owner)
    elif (move.kind, table.phase, str(table.action)) == ("fizzle", "counter", "steal"):
        yield say("effect.steal_fails", player=3 - owner)
    for rank in (ACE, KING, QUEEN, JACK):
        if (state.spent & ~before.state.spent) >> rank & 1:
            yield say("effect.spend_power", target=RANK_NAMES[rank])
    if (
        state.phase == LIMIT_DISCARD
        and move.kind != "discard"
        and state.mover == before.state.mover
    ):
        yield say("effect.must_discard", player=owner)
