"""A whole row of numbers as one value, so that kernels can use vector instructions.

Numba's own loops vectorize only when LLVM can rule out aliasing, and then go through memory.
A vector has `+`, `-` and `*`, with another of its type or with a number. Compiled code only.
"""

from typing import Any, TypeAlias

from shrine_ai._jit.decorators import primitive

Vector: TypeAlias = Any

PART = 64  # so many numbers of 16 bits fill eight short vectors


@primitive
def has_short_vectors() -> bool:
    """Whether the code is for WebAssembly or ARM, with 128 bits. Each target settles it."""
    return False


@primitive
def load(field: Any, row: int | None = None) -> Vector:
    """A record's one-dimensional field, or a row of a two-dimensional one."""
    raise NotImplementedError


@primitive
def store(vector: Vector, field: Any, row: int | None = None) -> None:
    raise NotImplementedError


@primitive
def load_part(field: Any, start: int) -> Vector:
    """PART numbers of a field, from so many places past its beginning."""
    raise NotImplementedError


@primitive
def store_part(vector: Vector, field: Any, start: int) -> None:
    raise NotImplementedError


@primitive
def where_positive(vector: Vector, gate: Vector) -> Vector:
    """`vector` where `gate` is above zero, and zero elsewhere."""
    raise NotImplementedError


@primitive
def total(vector: Vector) -> Any:
    """The sum of the elements, whose number is a power of two."""
    raise NotImplementedError


@primitive
def differences(some: Vector, others: Vector) -> tuple[int, int]:
    """The places, of 128 in two words of bits, in which two rows differ.

    A row of 256 is taken in pairs.
    """
    raise NotImplementedError


@primitive
def pair_products(vector: Vector, inputs: Any, pair: int) -> Vector:
    """vector[2i] x inputs[2 x pair] + vector[2i + 1] x inputs[2 x pair + 1], from 16 bits to 32."""
    raise NotImplementedError


@primitive
def square_root(vector: Vector) -> Vector:
    raise NotImplementedError


@primitive
def store_bits(bits: int, field: Any) -> None:
    """Fills a record's field of bytes with an integer's bits, lowest first."""
    raise NotImplementedError


@primitive
def store_bit_pairs(bits: int, field: Any) -> None:
    """`store_bits`, with two bits to a byte."""
    raise NotImplementedError
