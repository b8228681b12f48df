"""The instructions of `simd`.

A `Vector` value is an LLVM vector, which stays in registers and is split to suit any processor.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from shrine_ai._jit import simd

_I32 = ir.IntType(32)
_numba: Any = types
_declare: Any = type_callable
_define: Any = lower_builtin
_model: Any = register_model


class Vector(types.Type):
    def __init__(self, item: Any, count: int) -> None:
        self.item, self.count = item, count
        self.is_float = isinstance(item, types.Float)
        super().__init__(f"Vector({item}, {count})")


@_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        llvm_type = ir.VectorType(manager.lookup(kind.item).get_value_type(), kind.count)
        super().__init__(manager, kind, llvm_type)  # type: ignore[no-untyped-call]


def _operation(name: Callable[..., Any], result_type: Callable[..., Any]) -> Callable[[Any], None]:
    """Compiles calls to `name` as what `emit(context, builder, signature, *values)` builds."""

    def register(emit: Any) -> None:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            result = emit(context, builder, signature, *values)
            return context.get_dummy_value() if result is None else result

        _declare(name)(lambda _: result_type)
        _define(name, _numba.VarArg(types.Any))(lower)

    return register


def _shuffle(builder: Any, vector: Any, order: Any) -> Any:
    order = list(order)
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(order))(order))


def _splat(builder: Any, number: Any, count: int) -> Any:
    single = builder.insert_element(ir.VectorType(number.type, 1)(None), number, _I32(0))
    return _shuffle(builder, single, [0] * count)


def _row_type(array: Any) -> Vector:
    return Vector(array.dtype, array.shape[-1])


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any = None) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    if row is not None:
        data = builder.gep(data, [builder.mul(row, row.type(array_type.shape[-1]))])
    return builder.bitcast(data, context.get_value_type(_row_type(array_type)).as_pointer())


@_operation(simd.load, lambda array, row=None: _row_type(array))
def _load(context: Any, builder: Any, signature: Any, array: Any, row: Any = None) -> Any:
    return builder.load(_address(context, builder, signature.args[0], array, row), align=1)


@_operation(
    simd.store, lambda vector, array, row=None: types.none if vector == _row_type(array) else None
)
def _store(
    context: Any, builder: Any, signature: Any, vector: Any, array: Any, row: Any = None
) -> None:
    builder.store(vector, _address(context, builder, signature.args[1], array, row), align=1)


@_operation(simd.where_positive, lambda vector, gate: vector)
def _where_positive(context: Any, builder: Any, signature: Any, vector: Any, gate: Any) -> Any:
    compare = builder.fcmp_ordered if signature.args[1].is_float else builder.icmp_signed
    return builder.select(compare(">", gate, gate.type(None)), vector, vector.type(None))


@_operation(simd.total, lambda vector: vector.item)
def _total(context: Any, builder: Any, signature: Any, vector: Any) -> Any:
    add = builder.fadd if signature.args[0].is_float else builder.add
    while (half := vector.type.count // 2) > 0:
        low, high = range(half), range(half, 2 * half)
        vector = add(_shuffle(builder, vector, low), _shuffle(builder, vector, high))
    return builder.extract_element(vector, _I32(0))


@_operation(simd.differences, lambda some, others: _numba.UniTuple(types.int64, 2))
def _differences(context: Any, builder: Any, signature: Any, some: Any, others: Any) -> Any:
    wide = ir.VectorType(ir.IntType(some.type.element.width * some.type.count // 128), 128)
    differ = builder.icmp_unsigned("!=", builder.bitcast(some, wide), builder.bitcast(others, wide))
    words = builder.bitcast(differ, ir.VectorType(ir.IntType(64), 2))
    halves = [builder.extract_element(words, _I32(half)) for half in range(2)]
    return context.make_tuple(builder, signature.return_type, halves)


@_operation(simd.pair_products, lambda vector, inputs, pair: Vector(types.int32, vector.count // 2))
def _pair_products(
    context: Any, builder: Any, signature: Any, vector: Any, inputs: Any, pair: Any
) -> Any:
    """LLVM recognizes this shape as the processor's multiply-and-add of pairs."""
    count = vector.type.count
    data = context.make_array(signature.args[1])(context, builder, inputs).data
    both = builder.load(builder.gep(builder.bitcast(data, _I32.as_pointer()), [pair]), align=1)
    factors = builder.bitcast(_splat(builder, both, count // 2), vector.type)
    wide = ir.VectorType(_I32, count)
    products = builder.mul(builder.sext(vector, wide), builder.sext(factors, wide))
    even, odd = range(0, count, 2), range(1, count, 2)
    return builder.add(_shuffle(builder, products, even), _shuffle(builder, products, odd))


@_operation(simd.square_root, lambda vector: vector)
def _square_root(context: Any, builder: Any, signature: Any, vector: Any) -> Any:
    name, kind = f"llvm.sqrt.v{vector.type.count}f32", ir.FunctionType(vector.type, [vector.type])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), [vector])


def _add_unpacker(name: Callable[..., Any], width: int) -> None:
    def unpack(context: Any, builder: Any, signature: Any, bits: Any, array: Any) -> None:
        kind = context.get_value_type(_row_type(signature.args[1]))
        starts = range(0, width * kind.count, width)
        bits = context.cast(builder, bits, signature.args[0], types.int64)
        packed = builder.bitcast(bits, ir.VectorType(kind.element, 8))
        lanes, digits = _shuffle(builder, packed, [start // 8 for start in starts]), kind(None)
        for place in range(width):
            picked = builder.and_(lanes, kind([1 << start % 8 + place for start in starts]))
            is_set = builder.icmp_unsigned("!=", picked, kind(None))
            digits = builder.or_(digits, builder.select(is_set, kind(1 << place), kind(None)))
        builder.store(digits, _address(context, builder, signature.args[1], array), align=1)

    def result_type(bits: Any, array: Any) -> Any:
        return types.none if array.dtype == types.uint8 and width * array.shape[0] <= 64 else None

    _operation(name, result_type)(unpack)


_add_unpacker(simd.store_bits, 1)
_add_unpacker(simd.store_bit_pairs, 2)


def _add_operator(symbols: tuple[Any, ...], on_integers: str, on_floats: str) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (kind, right_type), (left, right) = signature.args, values
        if not isinstance(right_type, Vector):
            right = _splat(builder, context.cast(builder, right, right_type, kind.item), kind.count)
        if kind.is_float:
            return getattr(builder, on_floats)(left, right, flags=["contract"])
        return getattr(builder, on_integers)(left, right)

    def result_type(left: Any, right: Any) -> Any:
        fits = isinstance(left, Vector) and (right == left or isinstance(right, types.Number))
        return left if fits else None

    for symbol in symbols:
        _declare(symbol)(lambda _: result_type)
        _define(symbol, Vector, types.Any)(lower)


_add_operator((operator.add, operator.iadd), "add", "fadd")
_add_operator((operator.sub, operator.isub), "sub", "fsub")
_add_operator((operator.mul,), "mul", "fmul")
_add_operator((operator.truediv,), "sdiv", "fdiv")
_add_operator((operator.rshift,), "ashr", "")
