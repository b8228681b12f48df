"""A move's whole effect. The core plays the move, and the phrases are read off what it did."""

from collections.abc import Iterator
from typing import NamedTuple

from shrine_ai._explain.changes import Change, changes_of, owner_of
from shrine_ai._explain.phrases import Phrase, Say
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.table import Table

_EFFECTS = {
    "took": "take",
    "lost_tokens": "lose_tokens",
    "gained_tokens": "gain_token",
    "shrine_gained": "heal_with",
    "triad_broke": "triad_breaks",
    "triad_complete": "triad_complete",
    "reshuffled": "reshuffle",
}
_ENDINGS = {"win": "wins", "loss": "loses", "draw": "turn_limit"}
_POWERS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}


class Effect(NamedTuple):
    """What follows a move, an action being allowed."""

    phrases: tuple[Phrase, ...]
    ends: str | None  # for the mover, if the opponent cannot change it
    threatens_win: bool
    may_be_stopped: bool


def effect_of(game: Game, move: Move, mover: int, say: Say) -> Effect:
    before = game.table()
    events, after, may_be_stopped, result = game.preview(move)
    phrases: list[Phrase] = []
    for change in changes_of(events, before, after):
        phrases += _tell(change, before, after, say)
    phrases += _still_due(move, mover, before, after, say)
    ends = ending_for(mover, result)
    if may_be_stopped and ends == "win":
        phrases.append(say("effect.wins_unless_stopped", player=mover))
        return Effect(tuple(phrases), None, True, True)
    if may_be_stopped and move.kind == "fizzle":  # a counter may end the game otherwise
        ends = None
    if ends:
        phrases.append(say(f"effect.{_ENDINGS[ends]}", player=mover))
    return Effect(tuple(phrases), ends, False, may_be_stopped)


def ending_for(player: int, result: str | None) -> str | None:
    return result and {"draw": "draw", f"p{player}win": "win"}.get(result, "loss")


def meaning(move: Move, table: Table, mover: int, effect: Effect, say: Say) -> Iterator[Phrase]:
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
        case "fizzle" if not is_reply:
            yield say("effect.counter", player=mover, action=action)
        case "block" | "parry" | "fizzle":
            code = "effect.fizzle" if effect.may_be_stopped else "effect.stop"
            yield say(code, player=3 - mover, action=action)
    if move.kind in ("parry", "fizzle"):
        is_all = len(move.cards) == len(table.hands[mover - 1]) and move.kind == "fizzle"
        code = "effect.lose_hand" if is_all else "effect.lose_cards"
        yield say(code, player=mover, cards=move.cards)


def _tell(change: Change, before: Table, after: Table, say: Say) -> Iterator[Phrase]:
    kind, player, cards = change
    if kind == "shrine_lost":
        broke = before.triads[player - 1] and not after.triads[player - 1]
        if cut := max(len(before.shrines[player - 1]) - after.shrine_limits[player - 1], 0) * broke:
            yield say("effect.cut_shrine", player=player, cards=cards[:cut])
        if rest := cards[cut:]:
            code = "remove_top" if after.shrines[player - 1] else "remove_last"
            code = "lower_shrine" if len(rest) > 1 else code
            yield say(f"effect.{code}", player=player, cards=rest, card=rest[0])
    elif kind == "gained_tokens":
        for card in cards:
            yield say("effect.gain_token", player=player, card=card)
            yield say(f"effect.{_POWERS[card[0]]}", player=player)
    elif kind in _EFFECTS:
        yield say(f"effect.{_EFFECTS[kind]}", player=player, cards=cards, card=cards and cards[0])


def _still_due(move: Move, mover: int, before: Table, after: Table, say: Say) -> Iterator[Phrase]:
    """What has moved no card yet."""
    owner = owner_of(before)
    if after.phase == "heal_card":
        yield say("effect.heal", player=owner)
    elif after.phase == "steal_card":
        yield say("effect.steal", player=owner, opponent=3 - owner)
    elif (move.kind, before.phase, str(before.action)) == ("fizzle", "counter", "steal"):
        yield say("effect.steal_fails", player=3 - owner)
    for rank in after.spent:
        if rank not in before.spent:
            yield say("effect.spend_power", target=rank)
    if after.phase == "limit_discard" and move.kind != "discard" and mover == owner:
        yield say("effect.must_discard", player=owner)
