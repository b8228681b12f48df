"""Marking the classes that users import."""

from collections.abc import Callable
from inspect import isfunction
from typing import TypeVar

T = TypeVar("T", bound=type)


def public_in(module: str) -> Callable[[T], T]:
    """Pickles and tracebacks then name the class in that module, wherever it is defined."""

    def mark(cls: T) -> T:
        for each in (cls, *filter(isfunction, vars(cls).values())):
            each.__module__ = module
        return cls

    return mark


def public(cls: T) -> T:
    """For a class that is imported from `shrine_ai` itself."""
    return public_in("shrine_ai")(cls)
