"""Every design of the three nets that a file can name. An entry never changes once released.

Architecture 2 counts cards through reshuffles, knows a heal under either rule, is told how the
opponent has played, judges a past choice by the cards held then, and expects a number of turns.
"""

from typing import NamedTuple

from shrine_ai._kernels.nets.reader import READER_INPUTS
from shrine_ai._kernels.nets.value_inputs import FIRST_VALUE_SLOTS, VALUE_INPUTS


class Shape(NamedTuple):
    sizes: tuple[int, ...]  # of its slots
    outputs: int


_FIRST_VALUE = Shape(tuple(VALUE_INPUTS.sizes[:FIRST_VALUE_SLOTS]), 1)
_VALUE = Shape(tuple(VALUE_INPUTS.sizes), 2)
_READER = Shape(tuple(READER_INPUTS.sizes), 1)

ARCHITECTURES = {
    1: {"value": _FIRST_VALUE, "critic": _FIRST_VALUE, "reader": _READER},
    2: {"value": _VALUE, "critic": _VALUE, "reader": _READER},
}
NEWEST = max(ARCHITECTURES)
