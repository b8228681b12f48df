"""Keeping a second writer out of a file. The system lifts a lock when its process ends, however."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO

from filelock import FileLock, Timeout, lock_descriptor

_POLL = 0.005  # seconds
_held: set[FileIO] = set()


@contextmanager
def locked(file: FileIO, patience: float = 0) -> Iterator[None]:
    """Waits so many seconds, and then raises BlockingIOError. Close the file after the block."""
    deadline = time.monotonic() + patience
    with ExitStack() as stack:
        _held.add(file)
        stack.callback(_held.discard, file)
        while not _take(file, stack):
            if time.monotonic() >= deadline:
                raise BlockingIOError
            time.sleep(_POLL)
        yield


def _take(file: FileIO, stack: ExitStack) -> bool:
    try:
        if sys.platform != "win32":
            return lock_descriptor(file.fileno(), blocking=False)
        # There a lock on the file itself would keep its readers out too.
        stack.enter_context(FileLock(f"{os.path.realpath(file.name)}.lock", timeout=0))
    except Timeout:
        return False
    except (OSError, NotImplementedError):
        pass  # a file system without locks
    return True


def _close_inherited() -> None:
    """A forked child would hold the lock for as long as it outlived us."""
    while _held:
        _held.pop().close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_inherited)
