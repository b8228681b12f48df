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
from shrine_ai._jit.machine_code import IS_ARM, IS_WASM

Shape = Callable[[], Any]  # builds the instructions of a result

_I1, _I8, _I16, _I32, _I64 = map(ir.IntType, (1, 8, 16, 32, 64))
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


def _pieces(builder: Any, vector: Any, count: int) -> list[Any]:
    starts = range(0, vector.type.count, count)
    return [_shuffle(builder, vector, range(start, start + count)) for start in starts]


def _joined(builder: Any, pieces: list[Any]) -> Any:
    """Their number is a power of two."""
    while len(pieces) > 1:
        count = 2 * pieces[0].type.count
        order = ir.VectorType(_I32, count)(list(range(count)))
        pairs = zip(pieces[::2], pieces[1::2], strict=True)
        pieces = [builder.shuffle_vector(*pair, order) for pair in pairs]
    return pieces[0]


def _call(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    kind = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), values)


def _either(builder: Any, test: str, if_so: Shape, otherwise: Shape) -> Any:
    ends = []
    with builder.if_else(_call(builder, test, _I1)) as branches:
        for branch, emit in zip(branches, (if_so, otherwise), strict=True):
            with branch:
                ends.append((emit(), builder.block))
    result = builder.phi(ends[0][0].type)
    for end in ends:
        result.add_incoming(*end)
    return result


def _by_target(builder: Any, for_wasm: Shape, for_arm: Shape, for_x86: Shape) -> Any:
    """Three shapes of one result, since LLVM splits x86's wide ones badly for the others."""
    return _either(builder, IS_WASM, for_wasm, lambda: _either(builder, IS_ARM, for_arm, for_x86))


@_operation(simd.has_short_vectors, lambda: types.boolean)
def _has_short_vectors(context: Any, builder: Any, signature: Any) -> Any:
    return builder.or_(_call(builder, IS_WASM, _I1), _call(builder, IS_ARM, _I1))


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


def _part_address(context: Any, builder: Any, array_type: Any, array: Any, start: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    part = ir.VectorType(data.type.pointee, simd.PART)
    return builder.bitcast(builder.gep(data, [start], inbounds=True), part.as_pointer())


@_operation(simd.load_part, lambda field, start: Vector(field.dtype, simd.PART))
def _load_part(context: Any, builder: Any, signature: Any, field: Any, start: Any) -> Any:
    return builder.load(_part_address(context, builder, signature.args[0], field, start), align=1)


@_operation(simd.store_part, lambda vector, field, start: types.none)
def _store_part(
    context: Any, builder: Any, signature: Any, vector: Any, field: Any, start: Any
) -> None:
    builder.store(vector, _part_address(context, builder, signature.args[1], field, start), align=1)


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
    some, others = builder.bitcast(some, wide), builder.bitcast(others, wide)
    two_words = ir.VectorType(_I64, 2)

    def by_register() -> Any:
        pieces = _pieces(builder, builder.xor(some, others), 128 // wide.element.width)
        while (lanes := pieces[0].type.count) < 16:  # saturating turns nothing into zero
            name = f"llvm.wasm.narrow.signed.v{2 * lanes}i{64 // lanes}.v{lanes}i{128 // lanes}"
            narrow = ir.VectorType(ir.IntType(64 // lanes), 2 * lanes)
            pairs = zip(pieces[::2], pieces[1::2], strict=True)
            pieces = [_call(builder, name, narrow, *pair) for pair in pairs]
        words = [_I64(-1), _I64(-1)]
        for index, piece in enumerate(pieces):
            same = builder.sext(builder.icmp_unsigned("==", piece, piece.type(None)), piece.type)
            mask = builder.zext(_call(builder, "llvm.wasm.bitmask.v16i8", _I32, same), _I64)
            placed = builder.shl(mask, _I64(index % 4 * 16))
            words[index // 4] = builder.xor(words[index // 4], placed)
        low = builder.insert_element(two_words(None), words[0], _I32(0))
        return builder.insert_element(low, words[1], _I32(1))

    def by_pairwise_sums() -> Any:
        """ARM cannot gather a bit from each lane. So each gets its bit's weight, to be added up."""
        weights = ir.VectorType(_I8, 128)([1 << place % 8 for place in range(128)])
        differ, name = builder.icmp_unsigned("!=", some, others), "llvm.aarch64.neon.addp.v16i8"
        pieces = _pieces(builder, builder.select(differ, weights, weights.type(None)), 16)
        while len(pieces) > 1:
            pairs = zip(pieces[::2], pieces[1::2], strict=True)
            pieces = [_call(builder, name, pair[0].type, *pair) for pair in pairs]
        return builder.bitcast(pieces[0], two_words)

    def at_once() -> Any:
        return builder.bitcast(builder.icmp_unsigned("!=", some, others), two_words)

    words = _by_target(builder, by_register, by_pairwise_sums, at_once)
    halves = [builder.extract_element(words, _I32(half)) for half in range(2)]
    return context.make_tuple(builder, signature.return_type, halves)


@_operation(simd.pair_products, lambda vector, inputs, pair: Vector(types.int32, vector.count // 2))
def _pair_products(
    context: Any, builder: Any, signature: Any, vector: Any, inputs: Any, pair: Any
) -> Any:
    count = vector.type.count
    data = context.make_array(signature.args[1])(context, builder, inputs).data
    both = builder.load(builder.gep(builder.bitcast(data, _I32.as_pointer()), [pair]), align=1)

    def by_register() -> Any:
        factors = builder.bitcast(_splat(builder, both, 4), ir.VectorType(_I16, 8))
        sums, pieces = ir.VectorType(_I32, 4), _pieces(builder, vector, 8)
        return _joined(
            builder, [_call(builder, "llvm.wasm.dot", sums, it, factors) for it in pieces]
        )

    def by_input() -> Any:
        """ARM can part the pairs as it loads them, and then multiply and add in one step."""
        inputs = builder.bitcast(both, ir.VectorType(_I16, 2))
        sums, products = ir.VectorType(_I32, count // 2), []
        for which in range(2):
            weights = builder.sext(_shuffle(builder, vector, range(which, count, 2)), sums)
            factor = builder.sext(_shuffle(builder, inputs, [which] * sums.count), sums)
            products.append(builder.mul(weights, factor))
        return builder.add(*products)

    def at_once() -> Any:
        """LLVM recognizes this shape as the processor's multiply-and-add of pairs."""
        factors = builder.bitcast(_splat(builder, both, count // 2), vector.type)
        wide = ir.VectorType(_I32, count)
        products = builder.mul(builder.sext(vector, wide), builder.sext(factors, wide))
        even, odd = range(0, count, 2), range(1, count, 2)
        return builder.add(_shuffle(builder, products, even), _shuffle(builder, products, odd))

    return _by_target(builder, by_register, by_input, at_once)


@_operation(simd.square_root, lambda vector: vector)
def _square_root(context: Any, builder: Any, signature: Any, vector: Any) -> Any:
    return _call(builder, f"llvm.sqrt.v{vector.type.count}f32", vector.type, vector)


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
