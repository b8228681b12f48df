"""The service as a process. NumPy must not be loaded before `serve` is called."""

import ctypes
import gc
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

from shrine_ai._protocol import stdio

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from glibc's malloc.h
# Seconds. A search waits so long for the interpreter, each time that it leaves compiled code while
# another thread is in Python. Each of that thread's own calls into compiled code starts the wait
# anew, so it must be shorter than the time between them. The default is 5 ms.
_SWITCH_INTERVAL = 0.00001


def serve(**settings: Any) -> NoReturn:
    """`settings` are those of `Service`."""
    write = stdio.open_output()
    _take_memory_only_as_it_is_used()
    from shrine_ai._base.notices import when_compiling
    from shrine_ai._service.service import Service

    service = Service(write, **settings)
    with when_compiling(_say_compiling):
        service.warm_up()
    gc.freeze()  # a collection that walked all that has been imported would hold every game up
    sys.setswitchinterval(_SWITCH_INTERVAL)
    service.run(stdio.input_byte_lines())
    stdio.leave()


def _take_memory_only_as_it_is_used() -> None:
    """Each search reserves a whole tree, and most touch a few pages of it."""
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    # Once it has freed one tree, glibc would carve the next from its heap, and clear all of it.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 1 << 17)
        mallopt(_M_ARENA_MAX, 1)  # or each thread would reserve 64 MB of addresses


def _say_compiling() -> None:
    if sys.stderr:  # without one, `print` would write among the replies
        with suppress(OSError):
            print("Compiling for this machine; only the first start is slow.", file=sys.stderr)
