"""Staying clear of a limit on memory, such as `ulimit -v`.

Under one, any allocation may be the one that fails, even that of an error's reply. So work is
refused while there is still room to say so.
"""

import math
import mmap
import sys
from pathlib import Path

from shrine_ai._base.errors import BusyError

_RESERVE = 32 << 20  # bytes for reading and replying
_RESERVE_BESIDE_TREES = 128 << 20  # so that `state` is still served when no search is


def check_room() -> None:
    _check(_RESERVE)


def check_room_for_tree(hash_mb: int) -> None:
    _check((hash_mb << 20) + _RESERVE_BESIDE_TREES)


def _check(needed: int) -> None:
    if _room() < needed:
        raise BusyError("there is not enough memory now")


def _room() -> float:
    if sys.platform != "linux":  # no other system enforces these limits
        return math.inf
    import resource

    room = math.inf
    for kind, column in (resource.RLIMIT_AS, 0), (resource.RLIMIT_DATA, 5):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            pages = int(Path("/proc/self/statm").read_bytes().split()[column])
            room = min(room, limit - pages * mmap.PAGESIZE)
    return room
