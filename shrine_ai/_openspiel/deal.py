"""The deal as chance nodes: the two hands, the two top cards, and then the face-down cards."""

from collections.abc import Collection
from dataclasses import dataclass

from shrine_ai._game.cards import CARD_NAMES, as_group
from shrine_ai._game.fields import Fields
from shrine_ai._game.rules import Rules
from shrine_ai._seam.playing import (
    FIRST_FACE_DOWN,
    FIRST_HAND,
    FULL_PACK,
    UNSEEN,
    Card,
    Cards,
    State,
)

_FACE_UP = 2 * FIRST_HAND + 2
DEAL_LENGTH = _FACE_UP + 2 * FIRST_FACE_DOWN


@dataclass(frozen=True)
class Deal:
    cards: tuple[Card, ...] = ()

    def hand(self, seat: int) -> tuple[Card, ...]:
        return self.cards[seat * FIRST_HAND : (seat + 1) * FIRST_HAND]

    def without_hand(self, seat: int) -> "Deal":
        """What the other seat has seen of it."""
        hands = [(UNSEEN,) * FIRST_HAND if each == seat else self.hand(each) for each in range(2)]
        return Deal((*hands[0], *hands[1], *self._tops()))

    def text(self, seats: Collection[int]) -> str:
        """With the hands of `seats`."""
        seen = [card if seat in seats else UNSEEN for seat in range(2) for card in self.hand(seat)]
        seen += [*self._tops(), *[UNSEEN] * len(self.cards[_FACE_UP:])]
        return " ".join(["deal", *(CARD_NAMES[card] for card in seen)])

    def pool(self, rules: Rules) -> Cards:
        """What the next card is picked from."""
        if len(self.cards) < _FACE_UP:
            return FULL_PACK - as_group(self.cards)
        unseen = int(self.fields().opening(rules)["deck"])  # with the Joker, if there is one
        return unseen - as_group(self.cards[_FACE_UP:])

    def fields(self) -> Fields:
        return Fields.dealt(self.hand(0), self.hand(1), *self._tops())

    def world(self, rules: Rules) -> State:
        """The core's record of a whole deal."""
        world, face_down = self.fields().opening(rules), self.cards[_FACE_UP:]
        piles = face_down[:FIRST_FACE_DOWN], face_down[FIRST_FACE_DOWN:]
        world["players"]["buried"] = list(map(as_group, piles))
        world["deck"] -= as_group(face_down)
        return world

    def _tops(self) -> tuple[Card, ...]:
        return self.cards[2 * FIRST_HAND : _FACE_UP]
