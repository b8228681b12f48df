"""A game in which every card has a place and chance is a player. Seats are 0 and 1."""

from collections.abc import Collection
from functools import lru_cache
from itertools import zip_longest
from typing import Any, Self

from shrine_ai._base.errors import IllegalMoveError, PositionError
from shrine_ai._core.cards import FULL_PACK, JOKER, NO_CARD, UNSEEN, Card, Cards, one
from shrine_ai._core.chance import is_private
from shrine_ai._core.movegen import gives_up_hand
from shrine_ai._core.moves import WHOLE_HAND
from shrine_ai._core.rng import new_rng
from shrine_ai._core.state import (
    DRAW_CARD,
    FIRST_FACE_DOWN,
    FIRST_HAND,
    OVER,
    STATE,
)
from shrine_ai._game.cards import CARD_NAMES, as_group, names_of
from shrine_ai._game.fields import Fields
from shrine_ai._game.game import Game, knowledge_of
from shrine_ai._game.move import move_list, move_of
from shrine_ai._game.rules import Rules
from shrine_ai._jit.memory import clone_record, new_record, record_from_bytes
from shrine_ai._openspiel.actions import ACTION_OF
from shrine_ai._seam import kernels

DEALING = -1  # a phase before the core's
# The deal is the two hands, the two top cards, and then the face-down cards.
_HANDS = slice(0, FIRST_HAND), slice(FIRST_HAND, 2 * FIRST_HAND)
_FACE_UP = 2 * FIRST_HAND + 2
DEAL_LENGTH = _FACE_UP + 2 * FIRST_FACE_DOWN
_BURIED = slice(_FACE_UP, -FIRST_FACE_DOWN), slice(-FIRST_FACE_DOWN, None)
_EVERYONE = -1
_HOLDING = "holding:"  # starts the item that gives a resampled hand


class World:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.state: Any = None  # until the deal is complete
        self.phase, self.mover = DEALING, 0
        self.moves: dict[int, int] = {}  # the core's legal moves, by action id
        self.pool: Cards = FULL_PACK  # what chance picks from
        self._dealt: tuple[Card, ...] = ()
        self._items: list[tuple[str, int]] = []  # each with the seat that alone saw it
        self._invented: int | None = None  # the seat whose hand a resampling made up

    @property
    def is_chance(self) -> bool:
        return not 0 <= self.phase < DRAW_CARD and self.phase != OVER

    def outcomes(self) -> list[tuple[Card, float]]:
        counts = [(card, n) for card in range(JOKER + 1) if (n := self.pool >> 2 * card & 3)]
        total = sum(count for _, count in counts)
        return [(card, count / total) for card, count in counts] or [(NO_CARD, 1.0)]

    def apply(self, action: int) -> None:
        """The core trusts its caller, so every action is checked here."""
        if action in self.moves:
            self._items.append((str(move_of(self.moves[action])), _EVERYONE))
            self._step(True, self.moves[action])
            return
        in_pool = 0 <= action <= JOKER and self.pool >> 2 * action & 3
        if not self.is_chance or not (in_pool or (action == NO_CARD and not self.pool)):
            raise IllegalMoveError(f"action {action} is not legal here")
        if self.phase == DEALING:
            self._deal(action)
        else:
            seer = self.mover if is_private(self.phase, action) else _EVERYONE
            self._items.append(("+" + CARD_NAMES[action], seer))
            self._step(True, action)

    def position(self, seats: Collection[int]) -> str:
        """The protocol's position, showing the private cards of `seats`."""
        if self.phase == DEALING:
            owners = [0] * FIRST_HAND + [1] * FIRST_HAND + [_EVERYONE] * 2
            seen = (_EVERYONE, *seats)
            cards = zip_longest(self._dealt, owners[: len(self._dealt)])
            return " ".join(["deal"] + [CARD_NAMES[c if by in seen else UNSEEN] for c, by in cards])
        hidden = [seat for seat in range(2) if seat not in seats]
        items = [
            "+?" if seat in hidden else text
            for text, seat in self._items
            if seat not in hidden or not text.startswith(_HOLDING)
        ]
        fields = _fields_text(self._dealt[:_FACE_UP], *hidden)
        return " ".join([fields, "moves", *items]) if items else fields

    def hand(self, seat: int) -> tuple[str, ...]:
        return names_of(int(self.state["players"][seat]["hand"]))

    def private_cards(self, seat: int) -> tuple[str, ...]:
        """All that this seat alone has been shown, in order."""
        dealt = [CARD_NAMES[card] for card in self._dealt[_HANDS[seat]]]
        return (*dealt, *(text for text, by in self._items if by == seat))

    def resampled(self, seat: int, seed: int) -> "World":
        """A world that `seat` cannot tell from this one, made from that player's view alone.

        No past is made up for the other player, whose view is what both saw and then a new hand.
        """
        if self.phase == DEALING:
            raise PositionError("a state cannot be resampled before the deal is complete")
        if seat == self._invented:
            raise PositionError("a resampled state can be resampled only for the same player")
        other, twin = 1 - seat, World(self.rules)
        twin.state, twin._invented = new_record(STATE), other
        kernels.sample_world(
            _knowledge(self.position([seat]), self.rules), twin.state, new_rng(seed)
        )
        dealt = list(self._dealt[:_FACE_UP])
        dealt[_HANDS[other]] = [UNSEEN] * FIRST_HAND
        twin._dealt = tuple(dealt)
        twin._items = [
            ("+?", _EVERYONE) if by == other else (text, by)
            for text, by in self._items
            if not text.startswith(_HOLDING)
        ]
        twin._items.append((_HOLDING + ",".join(twin.hand(other)), other))
        twin._step(False, 0)
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _items=self._items.copy())
        if self.state is not None:
            twin.state = clone_record(self.state)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        # An unpickled record would be read-only.
        return vars(self) | {"state": None if self.state is None else self.state.tobytes()}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        if self.state is not None:
            self.state = record_from_bytes(STATE, self.state)

    def _deal(self, card: Card) -> None:
        self._dealt += (card,)
        self.pool -= one(card)
        if len(self._dealt) == _FACE_UP:  # the core adds the Joker, if there is one
            self.pool = int(self._opened()["deck"])
        if len(self._dealt) == DEAL_LENGTH:
            self.state = self._opened()
            for owner, buried in zip(self.state["players"], _BURIED, strict=True):
                owner["buried"] = as_group(self._dealt[buried])
            self.state["deck"] = self.pool
            self._step(False, 0)

    def _opened(self) -> Any:
        """The view of the face-up cards."""
        view = new_record(STATE)
        _fields(self._dealt).lay_out(view, self.rules)
        return view

    def _step(self, applies: bool, item: int) -> None:
        found = move_list()
        choices = kernels.step_world(self.state, applies, item, found)
        self.phase, self.mover = int(self.state["phase"]), int(self.state["mover"])
        if self.phase >= DRAW_CARD:
            self.moves, self.pool = {}, choices
            return
        fizzle_three = self.state["rules"]["fizzle_three"]
        self.moves = {
            ACTION_OF[WHOLE_HAND if gives_up_hand(move, fizzle_three) else move]: move
            for move in found["moves"][:choices].tolist()
        }


def _fields(dealt: tuple[Card, ...]) -> Fields:
    return Fields.dealt(
        dealt[_HANDS[0]], dealt[_HANDS[1]], dealt[_FACE_UP - 2], dealt[_FACE_UP - 1]
    )


@lru_cache(maxsize=64)
def _fields_text(dealt: tuple[Card, ...], *hidden: int) -> str:
    fields = _fields(dealt)
    for seat in hidden:
        fields = fields.seen_by(2 - seat)
    return f"fen {fields}"


@lru_cache(maxsize=8)
def _knowledge(position: str, rules: Rules) -> Any:
    """A search resamples one view many times."""
    return knowledge_of(Game.from_position(position, rules))
