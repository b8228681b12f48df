"""Adam on the net's own shape, in 32-bit floats.

A net learns a probability by cross-entropy, and the turns left by their relative error. The input
is sparse and the net is small, so a hand-written step is cheaper than a framework's.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import lowest_bit, take_lowest
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import new_record
from shrine_ai._jit.simd import differences, load, square_root, store, total, where_positive
from shrine_ai._kernels.nets.architectures import ARCHITECTURES, NEWEST
from shrine_ai._kernels.nets.net import (
    HIDDEN,
    HIDDEN_SCALE,
    NET,
    OUTPUT_SCALE,
    ROW_SCALE,
    ROWS,
    SLOTS,
    WIDTH,
    Network,
    first_rows,
    turns_from,
)

SAMPLE = np.dtype([("slots", "u1", (SLOTS,)), ("points", "f4"), ("turns", "f4")])
BATCH = 2048

# All weights lie in one matrix: the slots' rows, their bias, the hidden units' rows, and a last
# row that holds the hidden biases, and each output's weights and bias.
_ROW_BIAS, _HIDDEN, _LAST = ROWS, ROWS + 1, ROWS + 1 + HIDDEN
_ODDS, _TURNS = HIDDEN, 3 * HIDDEN  # where each output's weights begin; its bias follows them
SHAPE = (_LAST + 1, WIDTH)
KEPT = ("weights", "momentum", "variance")

LEARNER = np.dtype(
    [
        *((name, "f4", SHAPE) for name in (*KEPT, "gradient")),
        ("first_row", "i2", (SLOTS,)),
        ("passes", [("active", "f4", (WIDTH,)), ("hidden", "f4", (HIDDEN,))], (4,)),
        ("errors", "f8", (2, 2)),  # by line and output
        ("architecture", "i8"),
        ("outputs", "i8"),
        ("known_slots", "i8", (2,)),  # a bit for each that its architecture has
    ]
)
Learner: TypeAlias = Any

_DECAY = 0.02  # of each weight, for each unit of learning rate; it keeps the sums within 16 bits
_FIRST_VARIANCE = 1e-9
_TURNS_WEIGHT = 0.1
_SHARED_WEIGHT = 0.15  # of the error that two lines share, against 1 for that of their difference


def new_learner(role: str, seed: int) -> Learner:
    """For one of NET_NAMES, with random weights."""
    learner, rows = blank_learner(NEWEST, role), sum(ARCHITECTURES[NEWEST][role].sizes)
    rng, weights = np.random.default_rng(seed), learner["weights"]
    weights[:rows] = rng.normal(0, 0.05, (rows, WIDTH))
    weights[learner["first_row"]] = 0
    weights[_HIDDEN:_LAST] = rng.normal(0, WIDTH**-0.5, (HIDDEN, WIDTH))
    weights[_LAST, :HIDDEN] = 0.1
    weights[_LAST, _ODDS : _ODDS + HIDDEN] = np.resize([0.1, -0.1], HIDDEN)
    return learner


def blank_learner(architecture: int, role: str) -> Learner:
    learner, shape = new_record(LEARNER), ARCHITECTURES[architecture][role]
    learner["architecture"], learner["outputs"] = architecture, shape.outputs
    known = np.arange(SLOTS) < len(shape.sizes)
    learner["known_slots"] = np.packbits(known, bitorder="little").view(np.int64)
    learner["first_row"], learner["variance"] = first_rows(shape.sizes), _FIRST_VARIANCE
    return learner


def quantize(learner: Learner) -> Network:
    def fixed(weights: Any, scale: int, bits: int) -> Any:
        return np.clip(np.rint(weights * scale), 1 - 2 ** (bits - 1), 2 ** (bits - 1) - 1)

    net, weights = new_record(NET), learner["weights"]
    net["rows"] = fixed(weights[:ROWS], ROW_SCALE, 16)
    net["row_bias"] = fixed(weights[_ROW_BIAS], ROW_SCALE, 16)
    pairs = weights[_HIDDEN:_LAST].reshape(HIDDEN, WIDTH // 2, 2).transpose(1, 0, 2)
    net["hidden"] = fixed(pairs.reshape(WIDTH // 2, 2 * HIDDEN), HIDDEN_SCALE, 16)
    last = weights[_LAST].astype(float)
    net["hidden_bias"] = fixed(last[:HIDDEN], ROW_SCALE * HIDDEN_SCALE, 32)
    for output, start in enumerate((_ODDS, _TURNS)):
        net["output"][output] = fixed(last[start : start + HIDDEN], OUTPUT_SCALE, 32)
        net["output_bias"][output] = fixed(last[start + HIDDEN], ROW_SCALE * OUTPUT_SCALE, 32)
    net["first_row"], net["architecture"] = learner["first_row"], learner["architecture"]
    return net


def learner_from(net: Network, architecture: int, role: str, scale: float = 1.0) -> Learner:
    """The inverse of `quantize`, with the outputs multiplied by `scale`.

    The net may be of an older architecture, whose slots come first. The rest start at zero.
    """
    learner = blank_learner(architecture, role)
    weights, pairs = learner["weights"], net["hidden"].reshape(WIDTH // 2, HIDDEN, 2)
    weights[:ROWS], weights[_ROW_BIAS] = net["rows"] / ROW_SCALE, net["row_bias"] / ROW_SCALE
    weights[_HIDDEN:_LAST] = pairs.transpose(1, 0, 2).reshape(HIDDEN, WIDTH) / HIDDEN_SCALE
    last, unit = weights[_LAST], scale / OUTPUT_SCALE
    last[:HIDDEN] = net["hidden_bias"] / (ROW_SCALE * HIDDEN_SCALE)
    for output, start in enumerate((_ODDS, _TURNS)):
        last[start : start + HIDDEN] = unit * net["output"][output]
        last[start + HIDDEN] = unit * net["output_bias"][output] / ROW_SCALE
    return learner


@routine
def learn(learner: Learner, samples: Any, rate: float) -> float:
    """One pass over `samples`, in order. Returns the mean squared error of their points.

    They are indexed by row, line and seat. Of a row's two lines, mostly their difference is
    learnt. The critic hears two seats: it subtracts their log-odds, and adds the other outputs.
    """
    rows, lines, seats = samples.shape
    errors, squares = learner.errors, 0.0
    for row in range(rows):
        for line in range(lines):
            log_odds = log_turns = 0.0
            for seat in range(seats):
                units = learner.passes[2 * line + seat]
                _forward(learner, units, samples[row, line, seat].slots)
                log_odds += (1 - 2 * seat) * _output(learner, units, _ODDS)
                log_turns += _output(learner, units, _TURNS)
            wanted, turns = samples[row, line, 0], turns_from(log_turns)
            errors[line, 0] = 1 / (1 + math.exp(-log_odds)) - wanted.points
            excess = max((turns - wanted.turns) / (turns + 2), -4.0)
            errors[line, 1] = _TURNS_WEIGHT * excess * (learner.outputs > 1)
            squares += errors[line, 0] ** 2 / lines
        for line in range(lines):
            odds, turns = _blame(errors, lines, line, 0), _blame(errors, lines, line, 1)
            for seat in range(seats):
                units, slots = learner.passes[2 * line + seat], samples[row, line, seat].slots
                _backward(learner, units, slots, (1 - 2 * seat) * odds, turns)
        if (row + 1) % BATCH == 0 or row + 1 == rows:
            _step(learner, rate)
    return float(squares / rows)


@inline
def _blame(errors: Any, lines: int, line: int, output: int) -> float:
    own, other = errors[line, output], errors[1 - line, output]
    return float(own if lines == 1 else own - other + _SHARED_WEIGHT * (own + other) / 2) / BATCH


@inline
def _filled(learner: Learner, slots: Any) -> tuple[int, int]:
    low, high = differences(load(slots), load(slots) * 0)
    return low & learner.known_slots[0], high & learner.known_slots[1]


@inline
def _forward(learner: Learner, units: Any, slots: Any) -> None:
    weights = learner.weights
    summed = load(weights, _ROW_BIAS)
    low, high = _filled(learner, slots)
    while low | high:
        slot, low, high = take_lowest(low, high)
        summed += load(weights, learner.first_row[slot] + slots[slot])
    active = where_positive(summed, summed)
    store(active, units.active)
    for unit in range(HIDDEN):
        hidden = total(active * load(weights, _HIDDEN + unit)) + weights[_LAST, unit]
        units.hidden[unit] = max(hidden, np.float32(0))


@inline
def _output(learner: Learner, units: Any, start: int) -> float:
    output = learner.weights[_LAST, start + HIDDEN]
    for unit in range(HIDDEN):
        output += units.hidden[unit] * learner.weights[_LAST, start + unit]
    return float(output)


@inline
def _backward(learner: Learner, units: Any, slots: Any, odds: float, turns: float) -> None:
    weights, gradient, firing = learner.weights, learner.gradient, 0
    for unit in range(HIDDEN):
        firing |= (units.hidden[unit] > 0) << unit
    gradient[_LAST, _ODDS + HIDDEN] += odds
    gradient[_LAST, _TURNS + HIDDEN] += turns
    active = load(units.active)
    blame = active * 0
    while firing:
        unit = lowest_bit(firing)
        firing &= firing - 1
        unit_blame = odds * weights[_LAST, _ODDS + unit] + turns * weights[_LAST, _TURNS + unit]
        gradient[_LAST, _ODDS + unit] += odds * units.hidden[unit]
        gradient[_LAST, _TURNS + unit] += turns * units.hidden[unit]
        gradient[_LAST, unit] += unit_blame
        store(load(gradient, _HIDDEN + unit) + active * unit_blame, gradient, _HIDDEN + unit)
        blame += load(weights, _HIDDEN + unit) * unit_blame
    blame = where_positive(blame, active)
    store(load(gradient, _ROW_BIAS) + blame, gradient, _ROW_BIAS)
    low, high = _filled(learner, slots)
    while low | high:
        slot, low, high = take_lowest(low, high)
        row = learner.first_row[slot] + slots[slot]
        store(load(gradient, row) + blame, gradient, row)


@inline
def _step(learner: Learner, rate: float) -> None:
    for row in range(SHAPE[0]):
        gradient = load(learner.gradient, row)
        # Adding and removing a small number flushes what would decay into slow denormals.
        momentum = load(learner.momentum, row) * 0.9 + gradient * 0.1 + 1e-18 - 1e-18
        variance = load(learner.variance, row) * 0.998 + gradient * gradient * 0.002 + 1e-20
        change = momentum / (square_root(variance) + 3e-7) * rate
        store(load(learner.weights, row) * (1 - _DECAY * rate) - change, learner.weights, row)
        store(momentum, learner.momentum, row)
        store(variance, learner.variance, row)
        store(gradient * 0, learner.gradient, row)
