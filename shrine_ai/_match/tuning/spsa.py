"""Simultaneous perturbation (Spall, 1992), with nothing for its user to set.

A trial pushes every value up or down at random, and plays that against the opposite push. All then
step towards the winner. Steps are measured in the results' own noise, and the answer is the mean of
the path's later half (Polyak and Ruppert), so their size matters little.
"""

import math
import random
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from shrine_ai._match.tuning.parameters import Parameter

Values: TypeAlias = tuple[float, ...]  # one for each parameter

# As shares of a range.
_PUSH, _PUSH_DECAY = 0.25, 0.101
_LEAST_PUSH = 0.35  # of the usual one, at the end of a range
_INSET = 0.15  # the path starts no nearer to an end, where pushes are small and tell little
_STEP = 0.25  # for a lead of one standard deviation, over the root of the trials so far
_SETTLING = 50  # trials before pushes shrink much
_FIRST_STEPS = 16  # are not much longer than the ones after them
_LAG = 8  # of so many trials so far, one more may be under way at once


class Spsa:
    def __init__(self, parameters: Sequence[Parameter], seed: int) -> None:
        self._parameters, self._seed = parameters, seed
        self.path = [np.clip([it.place_of(it.start) for it in parameters], _INSET, 1 - _INSET)]
        self._squares = 0.0  # of the leads

    @property
    def trials(self) -> int:
        return len(self.path) - 1

    def can_propose(self, trial: int) -> bool:
        return _known_to(trial) <= self.trials

    def propose(self, trial: int) -> tuple[Values, Values]:
        """The same however many later results are in, so the number of jobs changes nothing."""
        chance = random.Random(f"shrine tune {self._seed} {trial}")
        usual = _PUSH / (1 + trial / _SETTLING) ** _PUSH_DECAY
        pushed = []
        for each, place in zip(self._parameters, self.path[_known_to(trial)], strict=True):
            # A push that the range cut short on one side would hide a best value near that end.
            room = max(min(place, 1 - place, usual), _LEAST_PUSH * usual, each.grain / 2)
            push, dither = math.copysign(room, chance.random() - 0.5), chance.random()
            pushed.append([each.value_at(place + way * push, dither) for way in (1, -1)])
        first, second = zip(*pushed, strict=True)
        return first, second

    def learn(self, first: Values, second: Values, lead: float) -> None:
        """The next trial's result: by how much the first values outscored the second."""
        self._squares += lead**2
        noise = math.sqrt(self._squares / len(self.path))
        step = _STEP / math.sqrt(self.trials + _FIRST_STEPS) * (lead / noise if noise else 0)
        self.path.append(np.clip(self.path[-1] + step * np.sign(np.subtract(first, second)), 0, 1))

    def best(self) -> Values:
        places = np.mean(self.path[len(self.path) // 2 :], axis=0)
        return tuple(map(Parameter.value_at, self._parameters, places.tolist()))


def _known_to(trial: int) -> int:
    """How many results a trial's values rest on."""
    return max(0, trial + 1 - max(2, trial // _LAG))
