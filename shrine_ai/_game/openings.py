"""Openings: dealt games that start from a position, with its unseen cards dealt afresh."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from shrine_ai._base.errors import PositionError
from shrine_ai._game.cards import group_of, names_of
from shrine_ai._game.game import Game, block_of, state_of
from shrine_ai._game.rules import Rules
from shrine_ai._seam.playing import State, size, without

_TOP = "top:"
_MOST_TRIES = 20  # to fill in the unseen cards of a history


def as_opening(game: Game) -> str:
    """A game's position without its seed, if it can be dealt and played on."""
    if game.result:
        raise PositionError("the game is over already")
    game = _without_restacking(game)
    if game.hides_cards:
        _filled(game, 0)
    return game.position()


def _without_restacking(game: Game) -> Game:
    """`top:` is optional for an engine, so a referee never sends it."""
    items = game.history()
    leading = len(list(takewhile(lambda item: item.startswith(_TOP), items)))
    if later := next((item for item in items[leading:] if item.startswith(_TOP)), None):
        raise PositionError(
            f"an engine need not know `{later}`, so an opening may have it only before any move. "
            "Start from a later position, with its graveyard in order"
        )
    if leading:
        game = Game.from_position(f"fen {game.until(leading).table()}", game.rules)
        game.play_all(items[leading:])
    return game


def deal_opening(
    opening: str, seed: int, rules: Rules, face_down: Sequence[Sequence[str]] | None = None
) -> Game:
    """`seed` fills each `?` and decides all later chance. `face_down` fixes the shrines."""
    told = Game.from_position(opening, rules)
    game = (_filled(told, seed) if told.hides_cards else told).sample(seed)
    if face_down is not None:
        for deal in ("deal", "first_deal"):
            _bury(block_of(game).record[deal]["world"], face_down)
    return game


def _filled(view: Game, seed: int) -> Game:
    """A told game like `view` that shows both hands and every draw."""
    for attempt in range(1, _MOST_TRIES + 1):
        told = Game.from_position(view.sample(seed ^ attempt).position(), view.rules)
        if not told.hides_cards:
            return told
    raise PositionError("no cards were found for its `?`s; show a hand and its draws")


def face_down_cards(game: Game) -> list[list[str]]:
    """Those of each shrine in a dealt game."""
    return [list(names_of(int(each["buried"]))) for each in state_of(game)["players"]]


def _bury(world: State, face_down: Sequence[Sequence[str]]) -> None:
    players: Any = world["players"]
    free = int(world["deck"] + players["buried"].sum())
    for owner, names in zip(players, face_down, strict=True):
        cards = group_of(names)
        if not size(cards) == len(names) == owner["face_down"] or without(cards, free):
            raise PositionError("these cards cannot be face down")
        owner["buried"] = cards
        free -= cards
    world["deck"] = free
