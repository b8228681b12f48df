"""A small net in 16-bit integers, so that it gives the same result on every processor.

Its input is a row of slots, each holding one of a few values. Every value above zero has a row of
weights; the rows are summed, and two more layers turn the sum into log-odds and the log of the
turns left. Successive inputs differ in few slots, so an accumulator keeps the last sum and
exchanges only those rows. These records have room for a net of any architecture.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from shrine_ai._jit.bits import lowest_bit, popcount, take_lowest
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._jit.simd import (
    PART,
    differences,
    has_short_vectors,
    load,
    load_part,
    pair_products,
    store,
    store_part,
    total,
    where_positive,
)

SLOTS = 128
ROWS = 1280
OUTPUTS = 2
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
        ("output", "i4", (OUTPUTS, HIDDEN)),
        ("first_row", "i2", (SLOTS,)),  # of each slot; that row, for the value 0, is all zeros
        ("output_bias", "i8", (OUTPUTS,)),
        ("architecture", "i8"),
        ("impatience", "f8"),  # what one more turn takes off the worth of a sure win
        ("_padding", "i8", (4,)),
    ]
)
Network: TypeAlias = Any
NET_NAMES = ("value", "critic", "reader")

USUAL_TURNS = 32  # what a second output of 0 stands for
_MOST_LOG_TURNS = 2.2  # about 290 turns


class Nets(NamedTuple):
    value: Network
    critic: Network
    reader: Network
    fitted: Any  # a FITTED record


ACCUMULATOR = np.dtype(
    [
        ("sum", "i2", (WIDTH,)),  # of the rows of `summed`; all zeros is a valid start
        ("active", "i2", (WIDTH,)),
        ("slots", "u1", (SLOTS,)),  # the input: write it, then call `evaluate`
        ("summed", "u1", (SLOTS,)),
    ]
)
Accumulator: TypeAlias = Any

# Where the rows start that a sum loses, and those that it gains.
_new_starts = stack_record(np.dtype([("lost", "u4", (SLOTS,)), ("gained", "u4", (SLOTS,))]))


class Inputs:
    """Hands out a net's slots, each with its number of values, in the order that files keep."""

    def __init__(self) -> None:
        self.sizes: list[int] = []

    def slot(self, values: int, repeat: int = 1) -> int:
        self.sizes += [values] * repeat
        if len(self.sizes) > SLOTS or sum(self.sizes) + max(self.sizes) > ROWS:
            raise ValueError("the inputs do not fit the net")
        return len(self.sizes) - repeat


def first_rows(sizes: Sequence[int]) -> np.ndarray[Any, Any]:
    """Slots that are newer than a net get the zeros beyond its rows."""
    starts = np.full(SLOTS, sum(sizes), np.int16)
    starts[: len(sizes)] = np.cumsum(sizes) - sizes
    return starts


@inline
def reset(accumulator: Accumulator) -> None:
    """Needed when an accumulator changes nets."""
    store(load(accumulator.sum) * 0, accumulator.sum)
    store(load(accumulator.summed) * 0, accumulator.summed)


@routine
def evaluate(net: Network, accumulator: Accumulator) -> tuple[float, float]:
    """The two outputs for the input in `accumulator.slots`: for `chance_from` and `turns_from`."""
    sums = _hidden_by_parts(net, accumulator) if has_short_vectors() else _hidden(net, accumulator)
    hidden = sums >> _HIDDEN_SHIFT
    hidden, unit = where_positive(hidden, hidden), 1 / (ROW_SCALE * OUTPUT_SCALE)
    log_odds = total(hidden * load(net.output, 0)) + net.output_bias[0]
    log_turns = total(hidden * load(net.output, 1)) + net.output_bias[1]
    return log_odds * unit, log_turns * unit


@inline
def _hidden(net: Network, accumulator: Accumulator) -> Any:
    """The second layer's sums."""
    rows = _update_sum(net, accumulator) + load(net.row_bias)
    active = where_positive(rows, rows)
    store(active, accumulator.active)
    # Most pairs of units are silent. Two sums, since an addition waits for the one before it.
    hidden = load(net.hidden_bias)
    other = hidden * 0
    low, high = differences(active, active * 0)
    while low and high:
        pair, later = lowest_bit(low), 64 + lowest_bit(high)
        low, high = low & low - 1, high & high - 1
        hidden += pair_products(load(net.hidden, pair), accumulator.active, pair)
        other += pair_products(load(net.hidden, later), accumulator.active, later)
    rest, start = low | high, 64 * (high != 0)
    while rest:
        pair = start + lowest_bit(rest)
        rest &= rest - 1
        hidden += pair_products(load(net.hidden, pair), accumulator.active, pair)
    return hidden + other


@inline
def _compare(new: Any, old: Any) -> tuple[Any, Any, Any, bool]:
    """The slots that are changed, filled and to be taken out, and whether to keep the old sum."""
    changed, filled = differences(new, old), differences(new, new * 0)
    was_filled = differences(old, old * 0)
    kept = popcount(filled[0] & ~changed[0]) + popcount(filled[1] & ~changed[1])
    low, high = changed[0] & was_filled[0], changed[1] & was_filled[1]
    return changed, filled, (low, high), popcount(low) + popcount(high) < kept


@inline
def _update_sum(net: Network, accumulator: Accumulator) -> Any:
    """Exchanges the rows that have changed, or starts afresh if that takes fewer."""
    slots, summed = accumulator.slots, accumulator.summed
    new = load(slots)
    changed, filled, (low, high), keeps_sum = _compare(new, load(summed))
    if keeps_sum:
        rows = load(accumulator.sum)
        while low | high:
            slot, low, high = take_lowest(low, high)
            rows -= load(net.rows, net.first_row[np.uint64(slot)] + summed[np.uint64(slot)])
        low, high = changed[0] & filled[0], changed[1] & filled[1]
    else:
        rows, (low, high) = load(accumulator.sum) * 0, filled
    while low | high:
        slot, low, high = take_lowest(low, high)
        rows += load(net.rows, net.first_row[np.uint64(slot)] + slots[np.uint64(slot)])
    store(rows, accumulator.sum)
    store(new, summed)
    return rows


@inline
def _hidden_by_parts(net: Network, accumulator: Accumulator) -> Any:
    """`_hidden` where the registers hold neither a whole row nor two sums."""
    slots, summed, starts = accumulator.slots, accumulator.summed, _new_starts()
    changed, filled, (low, high), keeps_sum = _compare(load(slots), load(summed))
    if keeps_sum:
        lost = _list_rows(starts.lost, net, summed, low, high)
        low, high = changed[0] & filled[0], changed[1] & filled[1]
    else:
        lost, (low, high) = 0, filled
    gained = _list_rows(starts.gained, net, slots, low, high)
    store(load(slots), summed)
    for start in range(0, WIDTH, PART):
        part = load_part(accumulator.sum, start) * (1 if keeps_sum else 0)
        for index in range(lost):
            part -= load_part(net.rows, starts.lost[np.uint64(index)] + start)
        for index in range(gained):
            part += load_part(net.rows, starts.gained[np.uint64(index)] + start)
        store_part(part, accumulator.sum, start)
        part += load_part(net.row_bias, start)
        store_part(where_positive(part, part), accumulator.active, start)
    active, hidden = load(accumulator.active), load(net.hidden_bias)
    low, high = differences(active, active * 0)
    for first, pairs in ((0, low), (64, high)):
        while pairs:
            pair = first + lowest_bit(pairs)
            pairs &= pairs - 1
            hidden += pair_products(load(net.hidden, pair), accumulator.active, pair)
    return hidden


@inline
def _list_rows(starts: Any, net: Network, values: Any, low: int, high: int) -> int:
    count = 0
    while low | high:
        slot, low, high = take_lowest(low, high)
        row = net.first_row[np.uint64(slot)] + values[np.uint64(slot)]
        starts[np.uint64(count)] = WIDTH * row
        count += 1
    return count


@inline
def chance_from(log_odds: float) -> float:
    return 1 / (1 + _exp(-log_odds))


@inline
def turns_from(log_turns: float) -> float:
    return USUAL_TURNS * _exp(min(log_turns, _MOST_LOG_TURNS))


@inline
def worth_of(net: Network, points: float, turns: float) -> float:
    """What the engine plays for: its expected points, and the surer they are, the sooner."""
    return float(points / (1 + net.impatience * turns * points * points))


@inline
def _exp(exponent: float) -> float:
    """Made of arithmetic alone, since `exp` differs between platforms."""
    power = 1 + exponent * (1 / 4096) + exponent * exponent * (0.5 / 4096**2)
    for _ in range(12):
        power *= power
    return power
