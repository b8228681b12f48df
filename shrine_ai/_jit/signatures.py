"""How an entry point is declared, and what that means to a caller in C, Python or JavaScript.

An `int` is an int64_t and a `float` a double. A record, given by its dtype, is a pointer.
A `Buffer` is a pointer, and then an int64_t for each dimension. A tuple is its members in turn.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

FAILED = -(2**63)  # what a build that checks bounds returns on an overrun; no result equals it


@dataclass(frozen=True)
class Buffer:
    """A contiguous array."""

    item: Any  # anything that `np.dtype` takes
    dimensions: int = 1


Kind: TypeAlias = type[int] | type[float] | np.dtype[Any] | Buffer | tuple[Any, ...]


@dataclass(frozen=True)
class Signature:
    name: str
    function: Callable[..., Any]  # a `@routine`
    kinds: tuple[Kind, ...]
    returns: type[int] | type[float]  # a function that returns nothing gives 0
    unit: str  # entry points of one unit are compiled together, and share their helpers

    @property
    def symbol(self) -> str:
        return f"shrine_{self.name}"

    def parameters(self) -> list[tuple[str, Kind]]:
        """The name and the kind of each, with tuples spread out."""
        names = self.function.__code__.co_varnames[: self.function.__code__.co_argcount]
        return [it for pair in zip(names, self.kinds, strict=True) for it in _spread(*pair)]

    def c_types(self) -> list[str]:
        """Of the result, and then of each argument."""
        return [name for _, kind in [("", self.returns), *self.parameters()] for name in _c(kind)]


SIGNATURES: dict[str, Signature] = {}  # of the entry points that have been declared, by name


def units(signatures: Iterable[Signature]) -> dict[str, list[Signature]]:
    found: dict[str, list[Signature]] = {}
    for signature in signatures:
        found.setdefault(signature.unit, []).append(signature)
    return found


def _spread(name: str, kind: Kind) -> Iterator[tuple[str, Kind]]:
    if isinstance(kind, tuple):
        for label, member in zip(getattr(kind, "_fields", range(len(kind))), kind, strict=True):
            yield from _spread(f"{name}_{label}", member)
    else:
        yield name, kind


def _c(kind: Kind) -> list[str]:
    if isinstance(kind, Buffer):
        return ["void *", *["int64_t"] * kind.dimensions]
    return ["void *" if isinstance(kind, np.dtype) else "double" if kind is float else "int64_t"]
