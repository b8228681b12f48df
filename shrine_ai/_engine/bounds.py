"""The engine's numeric options, which the protocol must list before Numba has loaded."""

from typing import NamedTuple


class Bounds(NamedTuple):
    default: int
    least: int
    most: int


THREADS = Bounds(1, 1, 256)
HASH_MB = Bounds(32, 1, 65536)
LEVEL = Bounds(10, 1, 10)
MOVE_OVERHEAD = Bounds(30, 0, 60_000)
