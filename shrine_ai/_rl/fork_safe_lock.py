"""A lock that a fork waits for, so that the child finds it free and what it guards whole."""

import os
import threading
import weakref

_every_lock: weakref.WeakSet["ForkSafeLock"] = weakref.WeakSet()
_forking = threading.Lock()  # no lock is made meanwhile
_held: list["ForkSafeLock"] = []


class ForkSafeLock:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        with _forking:
            _every_lock.add(self)

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        self._lock.release()


def _hold_all() -> None:
    _forking.acquire()
    for lock in list(_every_lock):
        lock._lock.acquire()
        _held.append(lock)


def _release_all() -> None:
    while _held:
        _held.pop()._lock.release()
    _forking.release()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_release_all)
