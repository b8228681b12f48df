"""The processor's bit instructions, and the other primitives that Numba lacks.

Each function's body is its meaning in plain Python; compiled callers get the instruction.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

from shrine_ai._jit.decorators import inline

F = TypeVar("F", bound=Callable[..., Any])
Emitter = Callable[..., Any]

_I64 = ir.IntType(64)
_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)


def instruction(emit: Emitter, returns: Any = types.int64) -> Callable[[F], F]:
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

        result = emit(builder, *map(convert, values, signature.args))
        return context.get_dummy_value() if result is None else result

    def register(function: F) -> F:
        def typer(*_: Any) -> Any:
            return returns

        typer.__wrapped__ = function  # type: ignore[attr-defined]  # Numba reads its signature
        declare: Any = type_callable
        define: Any = lower_builtin
        declare(function)(lambda _: typer)
        any_number_of: Any = types.VarArg
        define(function, any_number_of(types.Any))(lower)
        return function

    return register


def compile_target() -> tuple[str, list[str]]:
    """The processor for which kernels are compiled, and its features, as LLVM names them."""
    context: Any = cpu_target.target_context
    _, processor, features = context.codegen().magic_tuple()
    return processor, features.split(",")


def _has_quick_pdep() -> bool:
    processor, features = compile_target()
    is_microcoded = processor in ("bdver4", "znver1", "znver2")  # hundreds of cycles there
    return "+bmi2" in features and not is_microcoded


USES_PDEP = _has_quick_pdep()


@instruction(lambda builder, bits: builder.ctpop(bits))
def popcount(bits: int) -> int:
    return int(bits).bit_count()


@instruction(lambda builder, bits: builder.cttz(bits, _ZERO_IS_DEFINED))
def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit, or 64."""
    return int(bits & -bits).bit_length() - 1 if bits else 64


@instruction(lambda builder, bits: builder.sub(_I64(63), builder.ctlz(bits, _ZERO_IS_DEFINED)))
def highest_bit(bits: int) -> int:
    """The index of the highest set bit, or -1."""
    return int(bits).bit_length() - 1


@instruction(lambda builder, bits: builder.bitreverse(bits))
def mirror(bits: int) -> int:
    """Bit n becomes bit 63 - n."""
    return (int(f"{bits % 2**64:064b}"[::-1], 2) + 2**63) % 2**64 - 2**63


@instruction(lambda builder, bits, count: builder.lshr(bits, count))
def shift_down(bits: int, count: int) -> int:
    """A right shift that brings in zeros."""
    return bits % 2**64 >> count


@instruction(lambda builder, bits, factor, term: builder.add(builder.mul(bits, factor), term))
def multiply_add(bits: int, factor: int, term: int) -> int:
    """Wraps at 64 bits. Numba lets LLVM assume that `*` and `+` never overflow, and it does."""
    return (int(bits) * factor + int(term) + 2**63) % 2**64 - 2**63


def _emit_nth_bit(builder: Any, bits: Any, index: Any) -> Any:
    signature = ir.FunctionType(_I64, [_I64, _I64])
    pdep = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=signature)
    return builder.cttz(builder.call(pdep, [builder.shl(_I64(1), index), bits]), _ZERO_IS_DEFINED)


@(instruction(_emit_nth_bit) if USES_PDEP else inline)
def nth_bit(bits: int, index: int) -> int:
    """Where the set bit number `index` is, counting from 0 at the lowest."""
    place = 0
    for width in (32, 16, 8, 4, 2, 1):
        skipped = popcount(bits >> place & (1 << width) - 1)
        is_beyond = -(skipped <= index)  # a mask, since a branch here could not be predicted
        index -= skipped & is_beyond
        place += width & is_beyond
    return place


@inline
def take_lowest(low: int, high: int) -> tuple[int, int, int]:
    """The index of the lowest set bit of two words, and the words without it."""
    is_high = low == 0
    return lowest_bit(low) + is_high * lowest_bit(high), low & low - 1, high & high - is_high
