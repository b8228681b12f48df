"""SHAKE-256 (FIPS 202), for a message shorter than one block."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import shift_down
from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record

_RATE = 136  # bytes in a block

# Lane x + 5y holds the bytes from 8 (x + 5y) on, the first lowest.
SPONGE = np.dtype([("lanes", "i8", (25,)), ("at", "i8")])
Sponge: TypeAlias = Any

_new_sponge = stack_record(SPONGE)


@compact
def absorb(sponge: Sponge, byte: int) -> None:
    """The message's next byte, into a sponge that began as zeros."""
    sponge.lanes[sponge.at >> 3] ^= byte << 8 * (sponge.at & 7)
    sponge.at += 1


@compact
def end_message(sponge: Sponge) -> None:
    absorb(sponge, 0x1F)
    sponge.at = _RATE - 1
    absorb(sponge, 0x80)


@compact
def squeeze(sponge: Sponge, skipped: int) -> int:
    """The next byte of the hash, after so many are skipped."""
    at = sponge.at + skipped
    if at >= _RATE:
        _permute(sponge)
        at -= _RATE
    sponge.at = at + 1
    return int(sponge.lanes[at >> 3] >> 8 * (at & 7) & 255)


@compact
def _permute(sponge: Sponge) -> None:
    """Keccak-f[1600], with its constants worked out as the standard defines them."""
    lanes, spare, register = sponge.lanes, _new_sponge().lanes, 1
    for _ in range(24):
        for x in range(5):  # theta
            spare[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20]
        for x in range(5):
            parity = spare[(x + 4) % 5] ^ _rotate(spare[(x + 1) % 5], 1)
            for y in range(5):
                lanes[x + 5 * y] ^= parity
        x, y, spare[0] = 1, 0, lanes[0]
        for step in range(1, 25):  # rho and pi
            lane = _rotate(lanes[x + 5 * y], step * (step + 1) // 2 & 63)
            x, y = y, (2 * x + 3 * y) % 5
            spare[x + 5 * y] = lane
        for row in range(0, 25, 5):  # chi
            for x in range(5):
                after = ~spare[row + (x + 1) % 5] & spare[row + (x + 2) % 5]
                lanes[row + x] = spare[row + x] ^ after
        for bit in range(7):  # iota
            lanes[0] ^= (register & 1) << (1 << bit) - 1
            register = (register << 1 ^ (register >> 7) * 0x71) & 255


@compact
def _rotate(lane: int, count: int) -> int:
    """By 1 to 63 places."""
    return lane << count | shift_down(lane, 64 - count)
