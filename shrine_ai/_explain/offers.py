"""A legal move as the player is offered it."""

from dataclasses import dataclass
from typing import Any

from shrine_ai._base.public import public
from shrine_ai._explain.phrases import Phrase, joined, phrases_from


@public
@dataclass(frozen=True)
class Offer:
    """A move in words."""

    move: str
    cards: tuple[str, ...]
    purpose: str  # the same for moves that differ only in the cards spent
    ends: str | None  # "win", "loss" or "draw" for the mover, if the game surely ends at once
    phrases: tuple[Phrase, ...]  # the title, and then the effect
    threatens_win: bool = False  # it wins if it is allowed, but the opponent may be able to stop it

    @property
    def title(self) -> str:
        return self.phrases[0].text

    @property
    def effect(self) -> str:
        return joined(self.phrases[1:])

    def to_json(self) -> dict[str, Any]:
        phrases = [each.to_json() for each in self.phrases]
        return vars(self) | {"title": self.title, "effect": self.effect, "phrases": phrases}


def offer_from(told: dict[str, Any]) -> Offer:
    """From the JSON of the kernels."""
    cards, phrases = tuple(told["cards"]), phrases_from(told["phrases"])
    return Offer(told["move"], cards, told["purpose"], told["ends"], phrases, told["threatens_win"])
