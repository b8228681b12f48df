"""The NumPy records that kernels work on. Kernels cannot allocate."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types

from shrine_ai._jit.bits import instruction

_I64 = ir.IntType(64)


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
    twin = allocate(record.dtype, 1)
    twin.view(np.uint8)[:] = np.frombuffer(record.tobytes(), np.uint8)
    return twin[0]


def _emit_copy(builder: Any, target: Any, source: Any) -> None:
    size = _I64(target.type.pointee.count)
    byte_pointer = ir.IntType(8).as_pointer()
    pointers = [builder.bitcast(record, byte_pointer) for record in (target, source)]
    memcpy = builder.module.declare_intrinsic("llvm.memcpy", [byte_pointer, byte_pointer, _I64])
    builder.call(memcpy, [*pointers, size, ir.Constant(ir.IntType(1), 0)])


@instruction(_emit_copy, types.none)
def copy_record(target: Any, source: Any) -> None:
    """Overwrites one record with another of its type."""
    target[...] = source


def _emit_prefetch(builder: Any, memory: Any, offset: Any) -> None:
    word = ir.IntType(32)
    address = builder.gep(builder.bitcast(memory, ir.IntType(8).as_pointer()), [offset])
    signature = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature)
    builder.call(hint, [address, word(0), word(3), word(1)])  # to read; into every cache; as data


@instruction(_emit_prefetch, types.none)
def prefetch(memory: Any, offset: int) -> None:
    """Asks for the cache line so many bytes into a record or an array. Any offset is safe."""


def stack_record(dtype: np.dtype[Any]) -> Callable[[], Any]:
    """A function that gives its caller an uninitialised record, which dies when that returns."""

    def emit(builder: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(ir.ArrayType(ir.IntType(64), -(-dtype.itemsize // 8)))
        return builder.bitcast(space, ir.ArrayType(ir.IntType(8), dtype.itemsize).as_pointer())

    record_type: Any = numba.from_dtype
    return instruction(emit, record_type(dtype))(lambda: new_record(dtype))


def boxed(record: Any) -> Any:
    """The array of one that holds a record from `new_record`.

    A kernel takes it far sooner than a large record, whose every field NumPy describes each time.
    """
    assert record.base.shape == (1,)
    return record.base
