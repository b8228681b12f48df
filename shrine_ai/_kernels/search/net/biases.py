"""What like nodes learn together: how far the net misjudges one sort of move against another.

The same cards seldom come twice, but the net errs alike at the same moment of a line. A bias is
learnt from *challenges*: a rollout that passed such a node is played again from there with the
other move. Only the first counts for the root, so exploring never lowers the value of its moves.

Short rollouts and long ones learn apart. Long ones are so noisy that they look only for blunders.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline
from shrine_ai._kernels.search.net.index import INDEXED
from shrine_ai._kernels.search.net.tally import TALLY, Tally, add_sample, error_of, open_tally

_TRUST, _LONG_TRUST = 60.0, 6.0  # how many challenges the net's opinion is worth
_LEAST_GAIN, _LEAST_LONG_GAIN = 0.01, 0.05  # for which a challenge is played
_LEAST_VISITS = 40  # a rarer choice has little effect on the root
_SURE = 2.5  # standard errors

# The two tallies are of what must be added to the net's gaps.
BIAS = np.dtype([*INDEXED, ("long_visits", "i8"), ("short", TALLY), ("long", TALLY)])
Bias: TypeAlias = Any


@inline
def open_bias(bias: Bias) -> None:
    open_tally(bias.short, (0.0, 0.0, 0.0), _TRUST, 0.5)
    open_tally(bias.long, (0.0, 0.0, 0.0), _LONG_TRUST, 0.5)
    bias.visits, bias.long_visits = 1, 0


@inline
def count_visit(bias: Bias, is_long: bool) -> None:
    bias.visits += not is_long
    bias.long_visits += is_long


@inline
def favours_second(bias: Bias, gap: float, is_long: bool) -> bool:
    """Given the net's gap. A long rollout goes by the short ones, unless they are surely wrong."""
    if is_long and abs(gap + bias.long.mean.worth) > _SURE * error_of(bias.long):
        return bool(gap + bias.long.mean.worth > 0)
    return bool(gap + bias.short.mean.worth > 0)


@inline
def is_in_doubt(bias: Bias, gap: float, is_long: bool) -> bool:
    """Whether the move that is not favoured is worth a challenge. Not every visit can have one."""
    error, visits = _error(bias, is_long), bias.long_visits if is_long else bias.visits
    if visits < _LEAST_VISITS or 3 * error.samples >= 2 * visits:
        return False
    seen = gap + error.mean.worth
    hope = _SURE * error_of(error) + (-seen if favours_second(bias, gap, is_long) else seen)
    return bool(hope > (_LEAST_LONG_GAIN if is_long else _LEAST_GAIN))


@inline
def learn(bias: Bias, gap: float, is_long: bool, seen: float) -> None:
    """From the net's gap between two moves, and the one that a challenge has seen."""
    add_sample(_error(bias, is_long), (seen - gap, 0.0, 0.0))


@inline
def _error(bias: Bias, is_long: bool) -> Tally:
    return bias.long if is_long else bias.short
