"""How good a player is, on the scale of the engine's levels.

Their *form* is what they lost, and their stake: a choice counts 1 in an even game, 0 if decided.
"""

import math

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.coach.level_scale import LOSS_A_LEVEL, LOSS_AT_THE_TOP, SCATTER
from shrine_ai._kernels.search.levels import TOP_LEVEL
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_decimal

_LEAST_STAKE = 10.0  # less says nothing
_SCALE_MARGIN = 1.0  # the levels lie only roughly on the fitted line


@compact
def put_level(out: Text, lost: float, stake: float) -> None:
    """Of a form, or of the sum of several."""
    put(out, "{")
    list_level(out, lost, stake)
    put(out, "}")


@compact
def list_level(out: Text, lost: float, stake: float) -> None:
    if not (stake >= _LEAST_STAKE and lost >= 0):
        put(out, '"level":null,"level_margin":null')
        return
    # Mistakes are rare events, so it is the root of the loss that scatters alike at every level.
    root, doubt = math.sqrt(lost / stake), SCATTER / math.sqrt(stake)
    level = _on_scale(root)
    margin = max(_on_scale(max(root - doubt, 0.0)) - level, level - _on_scale(root + doubt))
    put(out, '"level":')
    put_decimal(out, level, 1)
    put(out, ',"level_margin":')
    put_decimal(out, math.sqrt(margin * margin + _SCALE_MARGIN * _SCALE_MARGIN), 1)


@compact
def _on_scale(root: float) -> float:
    level = TOP_LEVEL - (root * root - LOSS_AT_THE_TOP) / LOSS_A_LEVEL
    return min(max(level, 1.0), float(TOP_LEVEL))
