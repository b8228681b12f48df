"""From the search's values to the points that a player may really expect.

The net's scale is bent in two ways. Training takes a little off every lead, so that won games get
finished, and a clear lead is worth more than the net says. A small lead is worth less, because it
often fades in a long stand-off. The knots were fitted to the engine's games against itself.
"""

from bisect import bisect_right

_VALUES = (0.0, 0.05, 0.145, 0.25, 0.36, 0.5, 0.57, 0.64, 0.75, 0.855, 0.95, 1.0)
_POINTS = (0.0, 0.031, 0.117, 0.236, 0.378, 0.5, 0.549, 0.617, 0.759, 0.872, 0.968, 1.0)


def honest_winrate(value: float) -> float:
    """Keeps the order of values, and leaves a sure loss, draw or win as it is."""
    knot = _knot_below(value)
    return min(max(_POINTS[knot] + (value - _VALUES[knot]) * stretch(value), 0.0), 1.0)


def stretch(value: float) -> float:
    """The slope of `honest_winrate`, by which a margin grows."""
    knot = _knot_below(value)
    return (_POINTS[knot + 1] - _POINTS[knot]) / (_VALUES[knot + 1] - _VALUES[knot])


def _knot_below(value: float) -> int:
    return bisect_right(_VALUES, value, 1, len(_VALUES) - 1) - 1
