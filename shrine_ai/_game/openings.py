"""Openings: dealt games that start from a position, with its unseen cards dealt afresh."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from shrine_ai._base.errors import PositionError
from shrine_ai._core.cards import UNSEEN, size, without
from shrine_ai._core.state import State
from shrine_ai._game.cards import CARD_NAMES, group_of, names_of
from shrine_ai._game.game import Game
from shrine_ai._game.rules import Rules


def as_opening(game: Game) -> str:
    """A game's position without its seed, if it can be dealt and played on."""
    if game.result:
        raise PositionError("the game is over already")
    fields, history = game._cards.fields, game.history()
    if history and ("+?" in history or UNSEEN in fields.hand1 + fields.hand2):
        raise PositionError("an opening with moves must show both hands and every draw")
    return game.position()


def deal_opening(
    opening: str, seed: int, rules: Rules, face_down: Sequence[Sequence[str]] | None = None
) -> Game:
    """`seed` fills each `?` and decides all later chance. `face_down` fixes the shrines."""
    told = Game.from_position(opening, rules)
    as_opening(told)
    game = told.sample(seed)
    dealer = game._cards
    if face_down is not None:
        _bury(dealer.state, face_down)
    if not told.history():
        hand1, hand2 = (
            tuple(map(CARD_NAMES.index, names_of(int(hand))))
            for hand in dealer.state["players"]["hand"]
        )
        dealer.fields = replace(dealer.fields, hand1=hand1, hand2=hand2)
    return game


def face_down_cards(game: Game) -> list[list[str]]:
    """Those of each shrine in a dealt game."""
    return [list(names_of(int(each["buried"]))) for each in game._cards.state["players"]]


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
