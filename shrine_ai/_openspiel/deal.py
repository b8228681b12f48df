"""What the players have seen of the deal's chance nodes."""

from collections.abc import Collection
from dataclasses import dataclass

from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._seam.playing import FACE_UP_DEALT, FIRST_HAND, UNSEEN, Card


@dataclass(frozen=True)
class Deal:
    """The two hands, the two top cards, and then the face-down cards."""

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
        seen += [*self._tops(), *[UNSEEN] * len(self.cards[FACE_UP_DEALT:])]
        return " ".join(["deal", *(CARD_NAMES[card] for card in seen)])

    def _tops(self) -> tuple[Card, ...]:
        return self.cards[2 * FIRST_HAND : FACE_UP_DEALT]
