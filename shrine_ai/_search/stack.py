"""Scratch records on a compiled function's stack, since kernels cannot allocate."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir

from shrine_ai._core.bits import instruction
from shrine_ai._core.jit import new_record


def stack_record(dtype: np.dtype[Any]) -> Callable[[], Any]:
    """A function that gives its caller an uninitialised record, which dies when that returns."""

    def emit(builder: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(ir.ArrayType(ir.IntType(64), -(-dtype.itemsize // 8)))
        return builder.bitcast(space, ir.ArrayType(ir.IntType(8), dtype.itemsize).as_pointer())

    record_type: Any = numba.from_dtype
    return instruction(emit, record_type(dtype))(lambda: new_record(dtype))
