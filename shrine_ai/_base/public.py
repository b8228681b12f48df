"""Marking the classes that users import."""

from inspect import isfunction
from typing import TypeVar

T = TypeVar("T", bound=type)


def public(cls: T) -> T:
    """Pickles and tracebacks then name the class as `shrine_ai.Name`, wherever it is defined."""
    for each in (cls, *filter(isfunction, vars(cls).values())):
        each.__module__ = "shrine_ai"
    return cls
