"""Entry points as C functions, in IR that names no processor."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.np.arrayobj import populate_array

from shrine_ai._jit.compiler import instructions, vectors  # noqa: F401  # they register themselves
from shrine_ai._jit.compiler.helpers import OPTIONS, RawLibrary, compiler_context, lowered
from shrine_ai._jit.signatures import FAILED, Buffer, Kind, Signature

_I64 = ir.IntType(64)
_C_TYPES = {"int64_t": _I64, "double": ir.DoubleType(), "void *": ir.IntType(8).as_pointer()}
_numba: Any = numba
_populate: Any = populate_array


def neutral_module(signatures: Iterable[Signature]) -> Any:
    """An unoptimised LLVM module that defines each one's symbol, for `machine_code.optimised`."""
    with compiler_context() as context:
        library = RawLibrary("entries")
        module = library.create_ir_module("entries")
        for signature in signatures:
            callee = lowered(signature.function, tuple(map(_numba_type, signature.kinds)))  # type: ignore[arg-type]
            for needed in callee.library.with_callees():
                library.add_linking_library(needed)
            _add_c_function(context, module, signature, callee)
        library.add_ir_module(module)
        return library.linked()


def kernel(function: Callable[..., Any]) -> Any:
    """For tests and benchmarks: a function of any arguments that calls helpers, compiled by Numba
    on first use. The package itself calls compiled code only through `_seam`.
    """
    return _numba.njit(**OPTIONS, nogil=True, no_cfunc_wrapper=True)(function)


def _add_c_function(context: Any, module: Any, signature: Signature, callee: Any) -> None:
    returns, *takes = (_C_TYPES[name] for name in signature.c_types())
    function = ir.Function(module, ir.FunctionType(returns, takes), signature.symbol)
    builder, given = ir.IRBuilder(function.append_basic_block()), iter(function.args)
    values = [_numba_value(context, builder, kind, given) for kind in signature.kinds]
    status, result = callee.call(context, builder, values)
    if (found := callee.returns) == types.none:
        result = returns(0)
    else:
        result = context.cast(builder, result, found, _numba_type(signature.returns))  # type: ignore[arg-type]
    builder.ret(builder.select(status.is_error, returns(FAILED), result))


@cache  # a large record takes long
def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, tuple):
        return _numba.types.BaseTuple.from_types(list(map(_numba_type, kind)), type(kind))
    if isinstance(kind, Buffer):
        return _numba.types.Array(_numba.from_dtype(np.dtype(kind.item)), kind.dimensions, "C")
    return _numba.from_dtype(np.dtype(np.int64 if kind is int else kind))


def _numba_value(context: Any, builder: Any, kind: Kind, given: Iterator[Any]) -> Any:
    wanted = _numba_type(kind)  # type: ignore[arg-type]
    if isinstance(kind, tuple):
        members = [_numba_value(context, builder, member, given) for member in kind]
        return context.make_tuple(builder, wanted, members)
    if not isinstance(kind, Buffer):
        return builder.bitcast(next(given), context.get_value_type(wanted))
    array = context.make_array(wanted)(context, builder)
    data = builder.bitcast(next(given), array.data.type)
    shape = [next(given) for _ in range(kind.dimensions)]
    strides = [_I64(np.dtype(kind.item).itemsize)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    _populate(array, data, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()
