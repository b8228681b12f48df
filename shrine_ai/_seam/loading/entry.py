"""An entry point as Python calls it: arguments checked, the GIL released, the code loaded once."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import _cffi_backend
import numpy as np

from shrine_ai._jit.signatures import FAILED, SIGNATURES, Buffer, Kind, Signature
from shrine_ai._seam.loading.loader import address_of

F = TypeVar("F", bound=Callable[..., Any])

# What CFFI's own generated modules use. Unlike `cffi.FFI`, it needs no C parser to be imported.
_ffi: Any = _cffi_backend.FFI()
_pointer_to = _ffi.from_buffer


class Block:
    """A record with room after it, as `_jit.memory.array_after` describes."""

    __slots__ = "dtype", "memory", "pointer"

    def __init__(self, dtype: np.dtype[Any], room: int, start: bytes | bytearray = b"") -> None:
        """Its bytes begin with `start`, and are otherwise 0."""
        self.dtype, size = dtype, dtype.itemsize
        self.memory = bytearray(size + room)
        self.memory[: len(start)] = start
        self.memory[size - 8 : size] = room.to_bytes(8, "little")
        self.pointer = _pointer_to(self.memory)

    @property
    def record(self) -> Any:
        return np.frombuffer(self.memory, self.dtype, 1)[0]

    @property
    def room(self) -> int:
        return len(self.memory) - self.dtype.itemsize

    def copy(self, more_room: int = 0) -> "Block":
        return Block(self.dtype, self.room + more_room, self.memory)

    def __reduce__(self) -> tuple[Any, ...]:
        return Block, (self.dtype, self.room, self.memory)


def entry(function: F, *kinds: Kind, returns: type[int] | type[float] = int, unit: str = "") -> F:
    """Declares a routine as an entry point of the same name. A unit's all stand on one page."""
    signature = Signature(function.__name__, function, kinds, returns, unit or function.__name__)
    if SIGNATURES.setdefault(signature.name, signature) is not signature:
        raise ValueError(f"two entry points are named {signature.name}")
    compiled: Any = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            result, *takes = signature.c_types()
            compiled = _ffi.cast(f"{result}(*)({', '.join(takes)})", address_of(signature))
        flat: list[Any] = []
        _flatten(kinds, arguments, flat)
        if (result := compiled(*flat)) == FAILED:
            raise IndexError(f"{signature.name} overran an array")
        return result

    vars(call).update(signature=signature)
    return cast(F, call)


def load(*entries: Callable[..., Any]) -> None:
    """Has entry points ready, so that their first calls do not wait."""
    for each in entries:
        address_of(vars(each)["signature"])


def _flatten(kinds: Sequence[Any], values: Sequence[Any], flat: list[Any]) -> None:
    """Compiled code trusts its pointers, so each is checked here."""
    for kind, value in zip(kinds, values, strict=True):
        if kind is int or kind is float:
            flat.append(value)
        elif type(value) is Block:
            if value.dtype is not kind and value.dtype != kind:
                raise TypeError(f"a kernel needs a block of {kind!s:.80}")
            flat.append(value.pointer)
        elif isinstance(kind, tuple):
            _flatten(kind, value, flat)
        else:
            is_buffer = type(kind) is Buffer
            dtype, dimensions = (kind.item, kind.dimensions) if is_buffer else (kind, 0)
            fits = (value.dtype is dtype or value.dtype == dtype) and value.ndim == dimensions
            if not fits or not value.flags.writeable:
                raise TypeError(f"a kernel needs writable memory of {np.dtype(dtype)!s:.80}")
            flat.append(_pointer_to(value))
            flat += value.shape
