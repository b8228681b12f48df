"""The instructions of `bits`, `literals` and `memory`."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable
from numba.np.arrayobj import populate_array

from shrine_ai._jit import bits, literals, memory
from shrine_ai._jit.decorators import for_every_marked
from shrine_ai._jit.machine_code import DEPOSIT, HAS_QUICK_DEPOSIT

_I1, _I8, _I32, _I64 = map(ir.IntType, (1, 8, 32, 64))
_ZERO_IS_DEFINED = _I1(0)
_numba: Any = numba
_populate: Any = populate_array


def _define(function: Callable[..., Any], emit: Any, returns: Any = types.int64) -> None:
    """Compiles calls to a function as the LLVM IR that `emit(builder, *arguments)` builds.

    Integers arrive as 64 bits, records as a pointer, arrays as a pointer to their data, and strings
    with their `data` and `length`. For an array, `emit` gives its start and its size in bytes.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def convert(value: Any, kind: Any) -> Any:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Integer | types.Boolean):
                return context.cast(builder, value, kind, types.int64)
            if isinstance(_numba.types.unliteral(kind), _numba.types.UnicodeType):
                string = context.cast(builder, value, kind, types.unicode_type)
                return context.make_helper(builder, types.unicode_type, string)
            return value

        typed = {"fields": signature.args[0].fields} if emit is _append else {}
        result = emit(builder, *map(convert, values, signature.args), **typed)
        if isinstance(returns, types.Array):
            return _array(context, builder, returns, *result)
        return context.get_dummy_value() if result is None else result

    def typer(*_: Any) -> Any:
        return returns

    typer.__wrapped__ = function  # type: ignore[attr-defined]  # Numba reads its signature
    declare: Any = type_callable
    define: Any = lower_builtin
    declare(function)(lambda _: typer)
    define(function, _numba.types.VarArg(types.Any))(lower)


def _array(context: Any, builder: Any, kind: Any, start: Any, size: Any) -> Any:
    array, stride = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
    stride = _I64(context.get_abi_sizeof(stride))
    data, shape = builder.bitcast(start, array.data.type), [builder.udiv(size, stride)]
    _populate(array, data, shape, [stride], stride, meminfo=None)
    return array._getvalue()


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


def _clear(builder: Any, record: Any) -> None:
    _numba.core.cgutils.memset(builder, record, _I64(record.type.pointee.count), 0)


def _byte_of(builder: Any, literal: Any, index: Any) -> Any:
    return builder.zext(builder.load(builder.gep(literal.data, [index])), _I64)


def _over(builder: Any, record: Any) -> Any:
    return record, _I64(record.type.pointee.count)


def _after(builder: Any, block: Any) -> Any:
    end = builder.bitcast(builder.gep(block, [_I32(1)]), _I64.as_pointer())
    return end, builder.load(builder.gep(end, [_I32(-1)]))


def _define_if_made(function: Callable[..., Any]) -> None:
    """What `stack_record`, `array_over` and `array_after` make."""
    dtype: Any = getattr(function, "dtype", None)

    def on_the_stack(builder: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(ir.ArrayType(_I64, -(-dtype.itemsize // 8)))
        return builder.bitcast(space, ir.ArrayType(_I8, dtype.itemsize).as_pointer())

    if dtype is not None and function.__name__ == "on_the_stack":
        _define(function, on_the_stack, _numba.from_dtype(dtype))
    elif dtype is not None:
        array = _numba.types.Array(_numba.from_dtype(dtype), 1, "C")
        _define(function, _over if function.__name__ == "over" else _after, array)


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
_define(literals.length_of, lambda builder, literal: literal.length)
_define(literals.byte_of, _byte_of)
_define(memory.clear_record, _clear, types.none)
_define(memory.copy_record, _copy, types.none)
_define(memory.prefetch, _prefetch, types.none)
_define(memory.append_to_log, _append, types.none)
for_every_marked(_define_if_made)
