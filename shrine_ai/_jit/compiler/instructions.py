"""The instructions of `bits` and `memory`."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from shrine_ai._jit import bits, memory
from shrine_ai._jit.decorators import for_every_marked
from shrine_ai._jit.machine_code import DEPOSIT, HAS_QUICK_DEPOSIT

_I1, _I8, _I32, _I64 = map(ir.IntType, (1, 8, 32, 64))
_ZERO_IS_DEFINED = _I1(0)
_numba: Any = numba


def _define(function: Callable[..., Any], emit: Any, returns: Any = types.int64) -> None:
    """Compiles calls to a function as the LLVM IR that `emit(builder, *arguments)` builds.

    Integers arrive as 64 bits, records as a pointer, and arrays as a pointer to their data.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def convert(value: Any, kind: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Integer | types.Boolean):
                return context.cast(builder, value, kind, types.int64)
            return value

        typed = {"fields": signature.args[0].fields} if emit is _append else {}
        result = emit(builder, *map(convert, values, signature.args), **typed)
        return context.get_dummy_value() if result is None else result

    def typer(*_: Any) -> Any:
        return returns

    typer.__wrapped__ = function  # type: ignore[attr-defined]  # Numba reads its signature
    declare: Any = type_callable
    define: Any = lower_builtin
    declare(function)(lambda _: typer)
    define(function, _numba.types.VarArg(types.Any))(lower)


def _call(name: str, returns: Any) -> Any:
    """Of a function that each target defines."""

    def emit(builder: Any, *values: Any) -> Any:
        signature = ir.FunctionType(returns, [value.type for value in values])
        return builder.call(builder.module.declare_intrinsic(name, fnty=signature), values)

    return emit


def _copy(builder: Any, target: Any, source: Any) -> None:
    size = _I64(min(target.type.pointee.count, source.type.pointee.count))
    byte_pointer = _I8.as_pointer()
    pointers = [builder.bitcast(record, byte_pointer) for record in (target, source)]
    memcpy = builder.module.declare_intrinsic("llvm.memcpy", [byte_pointer, byte_pointer, _I64])
    builder.call(memcpy, [*pointers, size, _I1(0)])


def _prefetch(builder: Any, start: Any, offset: Any) -> None:
    address = builder.gep(builder.bitcast(start, _I8.as_pointer()), [offset])
    signature = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
    hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature)
    builder.call(hint, [address, _I32(0), _I32(3), _I32(1)])  # to read; into every cache; as data


def _append(builder: Any, record: Any, word: Any, *, fields: Any) -> None:
    def address(field: str, index: Any) -> Any:
        start = builder.gep(record, [_I32(0), _I32(fields[field].offset)])
        return builder.gep(builder.bitcast(start, _I64.as_pointer()), [index])

    if "log" in fields:
        count = builder.load(address("logged", _I64(0)))
        builder.store(word, address("log", count))
        builder.store(builder.add(count, _I64(1)), address("logged", _I64(0)))


def _define_if_stack_record(function: Callable[..., Any]) -> None:
    dtype: Any = getattr(function, "dtype", None)

    def emit(builder: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(ir.ArrayType(_I64, -(-dtype.itemsize // 8)))
        return builder.bitcast(space, ir.ArrayType(_I8, dtype.itemsize).as_pointer())

    if dtype is not None:
        _define(function, emit, _numba.from_dtype(dtype))


_define(bits.popcount, lambda builder, word: builder.ctpop(word))
_define(bits.lowest_bit, lambda builder, word: builder.cttz(word, _ZERO_IS_DEFINED))
_define(
    bits.highest_bit,
    lambda builder, word: builder.sub(_I64(63), builder.ctlz(word, _ZERO_IS_DEFINED)),
)
_define(bits.mirror, lambda builder, word: builder.bitreverse(word))
_define(bits.shift_down, lambda builder, word, count: builder.lshr(word, count))
_define(
    bits.multiply_add,
    lambda builder, word, factor, term: builder.add(builder.mul(word, factor), term),
)
_define(bits.has_quick_deposit, _call(HAS_QUICK_DEPOSIT, _I1), types.boolean)
_define(bits.deposit, _call(DEPOSIT, _I64))
_define(memory.copy_record, _copy, types.none)
_define(memory.prefetch, _prefetch, types.none)
_define(memory.append_to_log, _append, types.none)
for_every_marked(_define_if_stack_record)
