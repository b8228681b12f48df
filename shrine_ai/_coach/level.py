"""How good a player is, on the scale of the engine's levels."""

from collections.abc import Iterable
from math import hypot, sqrt
from typing import NamedTuple

from shrine_ai._coach.judging import Verdict
from shrine_ai._coach.level_scale import LOSS_A_LEVEL, LOSS_AT_THE_TOP, SCATTER
from shrine_ai._engine.bounds import LEVEL

_MOST_LOSS = 0.1  # of one choice, or a single blunder would outweigh a game's other choices
_LEAST_STAKE = 10.0  # less says nothing
_SCALE_MARGIN = 1.0  # the levels lie only roughly on the fitted line


class Form(NamedTuple):
    """What a player lost, and how much there was to lose."""

    lost: float = 0.0
    stake: float = 0.0  # a choice counts 1 in an even game, and 0 in a decided one

    @property
    def loss_a_choice(self) -> float:
        return self.lost / self.stake


class Level(NamedTuple):
    level: float
    margin: float


def form_of(verdict: Verdict, is_charged: bool) -> Form:
    """A second look's figure counts whether proven or not, since proof depends on the nodes."""
    lost = min(max(verdict.loss, 0), _MOST_LOSS) if is_charged and verdict.is_second_look else 0.0
    return Form(lost, 2 * sqrt(verdict.prospect * (1 - verdict.prospect)))


def total(forms: Iterable[Form]) -> Form:
    return Form(*map(sum, zip(*forms, strict=True)))


def level_of(form: Form) -> Level | None:
    """None if there were too few open choices."""
    if form.stake < _LEAST_STAKE:
        return None
    # Mistakes are rare events, so it is the root of the loss that scatters alike at every level.
    root, doubt = sqrt(form.loss_a_choice), SCATTER / sqrt(form.stake)
    most, level, least = (_on_scale(max(root + side * doubt, 0) ** 2) for side in (-1, 0, 1))
    margin = hypot(max(most - level, level - least), _SCALE_MARGIN)
    return Level(round(level, 1), round(margin, 1))


def _on_scale(loss_a_choice: float) -> float:
    level = LEVEL.most - (loss_a_choice - LOSS_AT_THE_TOP) / LOSS_A_LEVEL
    return float(min(max(level, LEVEL.least), LEVEL.most))
