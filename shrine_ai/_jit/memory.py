"""The NumPy records that kernels work on. Kernels cannot allocate."""

from collections.abc import Callable
from typing import Any

import numpy as np

from shrine_ai._jit.decorators import primitive


def allocate(dtype: np.dtype[Any], count: int) -> np.ndarray[Any, Any]:
    """Zeroed records that start on a cache line. Python owns every buffer that kernels use."""
    raw = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + count * dtype.itemsize].view(dtype)


def new_record(dtype: np.dtype[Any]) -> Any:
    """One zeroed record. Kernels receive it as a pointer and change it in place."""
    return allocate(dtype, 1)[0]


def clone_record(record: Any) -> Any:
    """A new record with the same bytes."""
    return record_from_bytes(record.dtype, record.tobytes())


def record_from_bytes(dtype: np.dtype[Any], data: bytes) -> Any:
    record = allocate(dtype, 1)
    record.view(np.uint8)[:] = np.frombuffer(data, np.uint8)
    return record[0]


@primitive
def copy_record(target: Any, source: Any) -> None:
    """Overwrites one record with another, as far as both reach."""
    target[...] = source


@primitive
def clear_record(record: Any) -> None:
    """Sets every byte to 0."""


@primitive
def prefetch(memory: Any, offset: int) -> None:
    """Asks for the cache line so many bytes into a record or an array. Any offset is safe."""


@primitive
def append_to_log(record: Any, word: int) -> None:
    """Adds to a record's `log` and counts it in `logged`. For a record without them, nothing."""


def stack_record(dtype: np.dtype[Any]) -> Callable[[], Any]:
    """A function that gives its caller an uninitialised record, which dies when that returns."""

    def on_the_stack() -> Any:
        return new_record(dtype)

    vars(on_the_stack)["dtype"] = dtype
    return primitive(on_the_stack)


def array_over(item: Any) -> Callable[[Any], Any]:
    """A function that gives a record's own bytes as an array of such items."""

    def over(record: Any) -> Any: ...

    vars(over)["dtype"] = np.dtype(item)
    return primitive(over)


def array_after(item: Any) -> Callable[[Any], Any]:
    """A function that gives a *block's* room as an array of such items.

    A block is a record whose last field is `room`, and so many bytes that follow it. It holds no
    address, so a host may copy it, or move it to more room. It may be the last field of another.
    """

    def after(block: Any) -> Any: ...

    vars(after)["dtype"] = np.dtype(item)
    return primitive(after)
