"""Positions as people type them, which may be shorter than the protocol's."""

from dataclasses import dataclass, replace
from typing import Self

from shrine_ai._base.errors import PositionError
from shrine_ai._base.numbers import whole_number
from shrine_ai._game.cards import split_words
from shrine_ai._game.game import Game
from shrine_ai._game.rules import Rules

_PACK = 52


@dataclass(frozen=True)
class TypedPosition:
    """The protocol's words, but for the graveyard, which may hold "?" for a forgotten card."""

    start: tuple[str, ...]  # all before `moves`
    items: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> Self:
        """`position` and `fen` may be left out, and a hand may be the number of its cards."""
        words = split_words(text)
        if words[:1] in (["position"], ["response"]):
            del words[0]
        if words and words[0] not in ("fen", "startpos"):
            words.insert(0, "fen")
        split = words.index("moves") if "moves" in words else len(words)
        start = words[:split]
        for index, name in enumerate(start[:-1]):
            if name in ("hand1", "hand2") and (count := whole_number(start[index + 1])) is not None:
                if count > _PACK:
                    raise PositionError(f"{name} has more cards than the pack")
                start[index + 1] = ",".join("?" * count) or "-"
        return cls(tuple(start), tuple(word for word in words[split:] if word != "moves"))

    @property
    def grave(self) -> list[str]:
        """The graveyard before the items, from the bottom up."""
        if "grave" not in self.start[:-1]:
            return []
        return self.start[self.start.index("grave") + 1].split(",")

    def with_grave(self, cards: list[str]) -> Self:
        if not self.grave:
            return self
        at = self.start.index("grave") + 1
        return replace(
            self, start=(*self.start[:at], ",".join(cards) or "-", *self.start[at + 1 :])
        )

    def with_items(self, items: tuple[str, ...]) -> Self:
        return replace(self, items=tuple(item.lower() for item in items))

    def __str__(self) -> str:
        return " ".join((*self.start, "moves", *self.items) if self.items else self.start)


def read_position(text: str, rules: Rules) -> Game:
    """A typed position whose whole graveyard is known."""
    return Game.from_position(str(TypedPosition.read(text)), rules)
