"""Marks for the functions that compiled code may call. Marking one imports no compiler."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Mark(Enum):
    INLINE = auto()
    ROUTINE = auto()
    COMPACT = auto()
    PRIMITIVE = auto()


MOST_PARTS = 6

MARKS: dict[Callable[..., Any], Mark] = {}
_observers: list[Callable[[Callable[..., Any]], None]] = []


def inline(function: F) -> F:
    """A helper that is copied into each compiled caller."""
    return _mark(function, Mark.INLINE)


def routine(function: F) -> F:
    """A helper too large or too rare to be worth copying, or the body of an entry point."""
    return _mark(function, Mark.ROUTINE)


def compact(function: F) -> F:
    """A routine that is compiled for size, as suits all that reads and writes text.

    It may end in `*parts`, for up to MOST_PARTS whole numbers. Those that are not given are 0.
    """
    return _mark(function, Mark.COMPACT)


def primitive(function: F) -> F:
    """A function whose instructions `compiler/` gives. Its body, if any, is only its meaning."""
    return _mark(function, Mark.PRIMITIVE)


def for_every_marked(observer: Callable[[Callable[..., Any]], None]) -> None:
    """Calls back with each function that has been marked, or ever is."""
    _observers.append(observer)
    for function in list(MARKS):
        observer(function)


def _mark(function: F, mark: Mark) -> F:
    MARKS[function] = mark
    for observer in _observers:
        observer(function)
    return function
