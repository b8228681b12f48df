"""What is fitted to a net after its training, and is kept in its file."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline
from shrine_ai._jit.memory import new_record

KNOTS = 12
FITTED = np.dtype(
    [
        ("lapse_rates", "f8", (10,)),  # by level: the share of choices that are made naively
        # The winrate curve: the net's values, and the points that really followed them.
        ("values", "f8", (KNOTS,)),
        ("points", "f8", (KNOTS,)),
    ]
)
Fitted: TypeAlias = Any

_VALUES = (0.0, 0.05, 0.145, 0.25, 0.36, 0.5, 0.57, 0.64, 0.75, 0.855, 0.95, 1.0)
# Nets of architecture 1 were taught to take a little off every lead.
_FIRST_POINTS = (0.0, 0.031, 0.117, 0.236, 0.378, 0.5, 0.549, 0.617, 0.759, 0.872, 0.968, 1.0)
_LAPSE_RATES = (1.0, 0.73, 0.55, 0.42, 0.32, 0.24, 0.16, 0.1, 0.05, 0.0)


def unfitted(architecture: int) -> Fitted:
    """For a net that has had no fitting of its own."""
    fitted = new_record(FITTED)
    fitted["lapse_rates"], fitted["values"] = _LAPSE_RATES, _VALUES
    fitted["points"] = _FIRST_POINTS if architecture == 1 else _VALUES
    return fitted


def is_sound(fitted: Fitted) -> bool:
    rates, curves = fitted["lapse_rates"], (fitted["values"], fitted["points"])
    rise = all(knots[0] == 0 and knots[-1] == 1 and (np.diff(knots) > 0).all() for knots in curves)
    return rise and bool(((rates >= 0) & (rates <= 1)).all())


@inline
def winrate_of(fitted: Fitted, value: float) -> float:
    """From the search's value to the points that a player may really expect.

    It keeps the order of values, and leaves a sure loss or win as it is.
    """
    knot = _knot_below(fitted, value)
    points = fitted.points[knot] + (value - fitted.values[knot]) * winrate_slope(fitted, value)
    return float(min(max(points, 0.0), 1.0))


@inline
def winrate_slope(fitted: Fitted, value: float) -> float:
    """By which a margin grows."""
    knot, values, points = _knot_below(fitted, value), fitted.values, fitted.points
    return float((points[knot + 1] - points[knot]) / (values[knot + 1] - values[knot]))


@inline
def _knot_below(fitted: Fitted, value: float) -> int:
    knot = 0
    while knot < KNOTS - 2 and fitted.values[knot + 1] <= value:
        knot += 1
    return knot
