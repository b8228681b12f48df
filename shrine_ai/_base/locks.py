"""Keeping a second writer out of a file. The system lifts a lock when its process ends, however.

A match holds its file open and locked. All else that changes a file holds the lock for that moment.
"""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO

from filelock import FileLock, Timeout, lock_descriptor

_POLL = 0.005  # seconds
_MOMENT = 2.0  # seconds after which the holder of a lock is taken for a match
_held: set[FileIO] = set()


@contextmanager
def opened_alone(open_it: Callable[[], FileIO], patience: float = 0) -> Iterator[FileIO]:
    """Opens and locks a file. Waits so many seconds, and then raises BlockingIOError."""
    deadline = time.monotonic() + patience
    while True:
        with ExitStack() as stack:
            file = stack.enter_context(open_it())
            _held.add(file)
            stack.callback(_held.discard, file)
            if not _take(file, stack):
                if time.monotonic() >= deadline:
                    cause = "it is in use by a match that is still running"
                    raise BlockingIOError(errno.EAGAIN, cause, file.name)
            elif _still_has_its_name(file):
                yield file
                return
        time.sleep(_POLL)


@contextmanager
def unless_in_use(path: str | os.PathLike[str]) -> Iterator[None]:
    """For a block that replaces, moves or deletes a file. Raises BlockingIOError for a match's."""
    with ExitStack() as stack:
        if os.path.isfile(path):
            mode = "r+b" if os.access(path, os.W_OK) else "rb"  # NFS locks only for a writer
            with suppress(FileNotFoundError, PermissionError):  # the block will find that out
                file = stack.enter_context(opened_alone(lambda: FileIO(path, mode), _MOMENT))
                if sys.platform == "win32":
                    file.close()  # an open file cannot be moved there, and the lock is beside it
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


def _still_has_its_name(file: FileIO) -> bool:
    """The lock's last holder may have replaced it, and what we wrote would then be lost."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), os.stat(file.name))
    except FileNotFoundError:
        return False


def _close_inherited() -> None:
    """A forked child would hold the lock for as long as it outlived us."""
    while _held:
        _held.pop().close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_inherited)
