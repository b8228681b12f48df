"""A player's level over several games."""

from collections.abc import Iterable
from typing import NamedTuple

from shrine_ai._seam import coaching
from shrine_ai._seam.texts import ask_json


class Form(NamedTuple):
    """What a player lost, and how much there was to lose."""

    lost: float = 0.0
    stake: float = 0.0

    @property
    def loss_a_choice(self) -> float:
        return self.lost / self.stake


class Level(NamedTuple):
    level: float
    margin: float


def total(forms: Iterable[Form]) -> Form:
    return Form(*map(sum, zip(*forms, strict=True)))


def level_of(form: Form) -> Level | None:
    """None if there were too few open choices."""
    told = ask_json(coaching.put_level, *form)
    return Level(told["level"], told["level_margin"]) if told["level"] else None
