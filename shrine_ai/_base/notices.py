"""Telling a user who is kept waiting that it is for the compiler."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_waiting: list[list[Callable[[], None]]] = []
_under_way: list[object] = []


@contextmanager
def when_compiling(callback: Callable[[], None]) -> Iterator[None]:
    """Calls back once if any thread compiles meanwhile, as opposed to loading finished code."""
    pending = [callback]
    _waiting.append(pending)
    try:
        if _under_way:
            _tell(pending)
        yield
    finally:
        pending.clear()
        _waiting.remove([])


@contextmanager
def compiling() -> Iterator[None]:
    _under_way.append(None)
    try:
        for pending in _waiting.copy():
            _tell(pending)
        yield
    finally:
        _under_way.pop()


def _tell(pending: list[Callable[[], None]]) -> None:
    callback = None
    with suppress(IndexError):  # another thread was sooner
        callback = pending.pop()
    if callback:
        callback()
