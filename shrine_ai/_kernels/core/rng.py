"""Random numbers for search and self-play. Deals that users see come from the dealer instead."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import multiply_add, shift_down
from shrine_ai._jit.decorators import inline
from shrine_ai._jit.memory import new_record

RNG = np.dtype([("state", "i8")])
Rng: TypeAlias = Any


def new_rng(seed: int) -> Rng:
    rng = new_record(RNG)
    rng["state"] = scramble(seed)
    return rng


@inline
def scramble(bits: int) -> int:
    """SplitMix64's hash: every input bit affects every output bit."""
    bits = multiply_add(bits, 1, 0x9E3779B97F4A7C15 - 2**64)
    bits = multiply_add(bits ^ shift_down(bits, 30), 0xBF58476D1CE4E5B9 - 2**64, 0)
    bits = multiply_add(bits ^ shift_down(bits, 27), 0x94D049BB133111EB - 2**64, 0)
    return bits ^ shift_down(bits, 31)


@inline
def mix(key: int, bits: int) -> int:
    """A hash of a key and one more value."""
    return scramble(multiply_add(key, 0x2545F4914F6CDD1D, bits))


@inline
def below(rng: Rng, count: int) -> int:
    """A number from 0 to count - 1, from the high half of a linear congruential generator."""
    rng.state = multiply_add(rng.state, 6364136223846793005, 1442695040888963407)
    return shift_down(rng.state, 32) * count >> 32


@inline
def uniform(rng: Rng) -> float:
    """A number strictly between 0 and 1."""
    return (below(rng, 1 << 30) + 0.5) / (1 << 30)


@inline
def random_bits(rng: Rng) -> int:
    below(rng, 1)
    return scramble(rng.state)
