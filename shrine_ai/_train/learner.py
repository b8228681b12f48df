"""Adam on the net's own shape, in 32-bit floats.

Each net learns a probability by cross-entropy. The input is sparse and the net is small, so a
hand-written step is cheaper than a framework's.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import lowest_bit
from shrine_ai._jit.decorators import inline, kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._jit.simd import differences, load, square_root, store, total, where_positive
from shrine_ai._nets.net import (
    HIDDEN,
    HIDDEN_SCALE,
    NET,
    OUTPUT_SCALE,
    ROW_SCALE,
    ROWS,
    SLOTS,
    WIDTH,
    Net,
    first_rows,
)

SAMPLE = np.dtype([("slots", "u1", (SLOTS,)), ("target", "f4")])
BATCH = 2048

# All weights lie in one matrix: the slots' rows, their bias, the hidden units' rows, and a last
# row that holds the hidden biases, the output weights and the output bias.
_ROW_BIAS, _HIDDEN, _LAST = ROWS, ROWS + 1, ROWS + 1 + HIDDEN
_OUTPUT, _OUTPUT_BIAS = HIDDEN, 2 * HIDDEN
SHAPE = (_LAST + 1, WIDTH)
KEPT = ("weights", "momentum", "variance")

LEARNER = np.dtype(
    [
        *((name, "f4", SHAPE) for name in (*KEPT, "gradient")),
        ("first_row", "i2", (SLOTS,)),
        ("passes", [("active", "f4", (WIDTH,)), ("hidden", "f4", (HIDDEN,))], (2,)),
    ]
)
Learner: TypeAlias = Any

_DECAY = 0.02  # of each weight, for each unit of learning rate; it keeps the sums within 16 bits
_FIRST_VARIANCE = 1e-9


def new_learner(sizes: Sequence[int], seed: int) -> Learner:
    learner = new_record(LEARNER)
    learner["first_row"] = first_rows(sizes)
    rng, weights = np.random.default_rng(seed), learner["weights"]
    weights[: sum(sizes)] = rng.normal(0, 0.05, (sum(sizes), WIDTH))
    weights[learner["first_row"]] = 0
    weights[_HIDDEN:_LAST] = rng.normal(0, WIDTH**-0.5, (HIDDEN, WIDTH))
    weights[_LAST, :HIDDEN] = 0.1
    weights[_LAST, _OUTPUT:_OUTPUT_BIAS] = np.resize([0.1, -0.1], HIDDEN)
    learner["variance"] = _FIRST_VARIANCE
    return learner


def quantize(learner: Learner) -> Net:
    def fixed(weights: Any, scale: int, bits: int) -> Any:
        return np.clip(np.rint(weights * scale), 1 - 2 ** (bits - 1), 2 ** (bits - 1) - 1)

    net, weights = new_record(NET), learner["weights"]
    net["rows"] = fixed(weights[:ROWS], ROW_SCALE, 16)
    net["row_bias"] = fixed(weights[_ROW_BIAS], ROW_SCALE, 16)
    pairs = weights[_HIDDEN:_LAST].reshape(HIDDEN, WIDTH // 2, 2).transpose(1, 0, 2)
    net["hidden"] = fixed(pairs.reshape(WIDTH // 2, 2 * HIDDEN), HIDDEN_SCALE, 16)
    last = weights[_LAST].astype(float)
    net["hidden_bias"] = fixed(last[:HIDDEN], ROW_SCALE * HIDDEN_SCALE, 32)
    net["output"] = fixed(last[_OUTPUT:_OUTPUT_BIAS], OUTPUT_SCALE, 32)
    net["output_bias"] = fixed(last[_OUTPUT_BIAS], ROW_SCALE * OUTPUT_SCALE, 32)
    net["first_row"] = learner["first_row"]
    return net


def learner_from(net: Net, scale: float = 1.0) -> Learner:
    """The inverse of `quantize`, with the log-odds multiplied by `scale`."""
    learner = new_record(LEARNER)
    learner["first_row"], learner["variance"] = net["first_row"], _FIRST_VARIANCE
    weights, pairs = learner["weights"], net["hidden"].reshape(WIDTH // 2, HIDDEN, 2)
    weights[:ROWS], weights[_ROW_BIAS] = net["rows"] / ROW_SCALE, net["row_bias"] / ROW_SCALE
    weights[_HIDDEN:_LAST] = pairs.transpose(1, 0, 2).reshape(HIDDEN, WIDTH) / HIDDEN_SCALE
    weights[_LAST, :HIDDEN] = net["hidden_bias"] / (ROW_SCALE * HIDDEN_SCALE)
    weights[_LAST, _OUTPUT:_OUTPUT_BIAS] = scale * net["output"] / OUTPUT_SCALE
    weights[_LAST, _OUTPUT_BIAS] = scale * net["output_bias"] / (ROW_SCALE * OUTPUT_SCALE)
    return learner


@kernel
def learn(learner: Learner, samples: Any, rate: float) -> float:
    """One pass over the rows of `samples`, in order. Returns their mean squared error.

    A row holds one sample, or for the critic two, of which the second counts against the first.
    """
    squares = 0.0
    for index in range(len(samples)):
        log_odds = 0.0
        for seat in range(samples.shape[1]):
            inputs = samples[index, seat].slots
            log_odds += (1 - 2 * seat) * _forward(learner, learner.passes[seat], inputs)
        error = 1 / (1 + math.exp(-log_odds)) - samples[index, 0].target
        for seat in range(samples.shape[1]):
            share = np.float32((1 - 2 * seat) * error / BATCH)
            _backward(learner, learner.passes[seat], samples[index, seat].slots, share)
        squares += error * error
        if (index + 1) % BATCH == 0 or index + 1 == len(samples):
            _step(learner, rate)
    return squares / len(samples)


@inline
def _forward(learner: Learner, units: Any, slots: Any) -> float:
    weights, filled = learner.weights, differences(load(slots), load(slots) * 0)
    summed = load(weights, _ROW_BIAS)
    while filled:
        slot = lowest_bit(filled)
        filled ^= 1 << slot
        summed += load(weights, learner.first_row[slot] + slots[slot])
    active = where_positive(summed, summed)
    store(active, units.active)
    log_odds = weights[_LAST, _OUTPUT_BIAS]
    for unit in range(HIDDEN):
        hidden = total(active * load(weights, _HIDDEN + unit)) + weights[_LAST, unit]
        units.hidden[unit] = hidden
        log_odds += max(hidden, np.float32(0)) * weights[_LAST, _OUTPUT + unit]
    return float(log_odds)


@inline
def _backward(learner: Learner, units: Any, slots: Any, share: Any) -> None:
    weights, gradient = learner.weights, learner.gradient
    filled, firing = differences(load(slots), load(slots) * 0), 0
    for unit in range(HIDDEN):
        firing |= (units.hidden[unit] > 0) << unit
    gradient[_LAST, _OUTPUT_BIAS] += share
    active = load(units.active)
    blame = active * 0
    while firing:
        unit = lowest_bit(firing)
        firing &= firing - 1
        unit_blame = share * weights[_LAST, _OUTPUT + unit]
        gradient[_LAST, _OUTPUT + unit] += share * units.hidden[unit]
        gradient[_LAST, unit] += unit_blame
        store(load(gradient, _HIDDEN + unit) + active * unit_blame, gradient, _HIDDEN + unit)
        blame += load(weights, _HIDDEN + unit) * unit_blame
    blame = where_positive(blame, active)
    store(load(gradient, _ROW_BIAS) + blame, gradient, _ROW_BIAS)
    while filled:
        slot = lowest_bit(filled)
        filled ^= 1 << slot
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
