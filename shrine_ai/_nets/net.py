"""A small net in 16-bit integers, so that it gives the same result on every processor.

Its input is 64 slots, each holding one of a few values. Every value above zero has a row of
weights; the rows are summed, and two more layers turn the sum into log-odds. Successive inputs
differ in few slots, so an accumulator keeps the last sum and exchanges only those rows.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from shrine_ai._jit.bits import lowest_bit
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.simd import differences, load, pair_products, store, total, where_positive

SLOTS = 64
ROWS = 1024
WIDTH = 256
HIDDEN = 32

# The fixed point: what 1.0 is in the first layer, in the second's weights, and in the third's.
ROW_SCALE, HIDDEN_SCALE, OUTPUT_SCALE = 1024, 2048, 4096
_HIDDEN_SHIFT = HIDDEN_SCALE.bit_length() - 1

NET = np.dtype(
    [
        ("rows", "i2", (ROWS, WIDTH)),
        ("row_bias", "i2", (WIDTH,)),
        ("hidden", "i2", (WIDTH // 2, 2 * HIDDEN)),  # for each pair of inputs, each unit's pair
        ("hidden_bias", "i4", (HIDDEN,)),
        ("output", "i4", (HIDDEN,)),
        ("first_row", "i2", (SLOTS,)),  # of each slot; that row, for the value 0, is all zeros
        ("output_bias", "i8"),
        ("_padding", "i8", (7,)),
    ]
)
Net: TypeAlias = Any


class Nets(NamedTuple):
    value: Net
    critic: Net
    reader: Net


ACCUMULATOR = np.dtype(
    [
        ("sum", "i2", (WIDTH,)),  # of the rows of `summed`; all zeros is a valid start
        ("active", "i2", (WIDTH,)),
        ("slots", "u1", (SLOTS,)),  # the input: write it, then call `evaluate`
        ("summed", "u1", (SLOTS,)),
    ]
)
Accumulator: TypeAlias = Any


class Inputs:
    """Hands out a net's slots. Their order and sizes are part of the net file's format."""

    def __init__(self) -> None:
        self.sizes: list[int] = []

    def slot(self, values: int, repeat: int = 1) -> int:
        self.sizes += [values] * repeat
        if len(self.sizes) > SLOTS or sum(self.sizes) > ROWS:
            raise ValueError("the inputs do not fit the net")
        return len(self.sizes) - repeat


def first_rows(sizes: Sequence[int]) -> np.ndarray[Any, Any]:
    starts = np.zeros(SLOTS, np.int16)
    starts[1 : len(sizes)] = np.cumsum(sizes)[:-1]
    return starts


@inline
def reset(accumulator: Accumulator) -> None:
    """Needed when an accumulator changes nets."""
    store(load(accumulator.sum) * 0, accumulator.sum)
    store(load(accumulator.summed) * 0, accumulator.summed)


@routine
def evaluate(net: Net, accumulator: Accumulator) -> float:
    """The log-odds for the input in `accumulator.slots`."""
    slots, summed = accumulator.slots, accumulator.summed
    rows = load(accumulator.sum)
    changed = differences(load(slots), load(summed))
    while changed:
        slot = np.uint64(lowest_bit(changed))
        changed ^= 1 << np.int64(slot)
        rows += load(net.rows, net.first_row[slot] + slots[slot])
        rows -= load(net.rows, net.first_row[slot] + summed[slot])
    store(rows, accumulator.sum)
    store(load(slots), summed)

    rows += load(net.row_bias)
    store(where_positive(rows, rows), accumulator.active)
    # Four sums, because each addition has to wait for the one before it.
    first = load(net.hidden_bias)
    second = third = fourth = first * 0
    for pair in range(0, WIDTH // 2, 4):
        first += pair_products(load(net.hidden, pair), accumulator.active, pair)
        second += pair_products(load(net.hidden, pair + 1), accumulator.active, pair + 1)
        third += pair_products(load(net.hidden, pair + 2), accumulator.active, pair + 2)
        fourth += pair_products(load(net.hidden, pair + 3), accumulator.active, pair + 3)
    hidden = first + second + third + fourth >> _HIDDEN_SHIFT
    output = total(where_positive(hidden, hidden) * load(net.output)) + net.output_bias
    return float(output * (1 / (ROW_SCALE * OUTPUT_SCALE)))


@inline
def chance_from(log_odds: float) -> float:
    """A sigmoid made of arithmetic alone, since `exp` differs between platforms."""
    power = 1 - log_odds * (1 / 4096) + log_odds * log_odds * (0.5 / 4096**2)
    for _ in range(12):
        power *= power
    return 1 / (1 + power)
