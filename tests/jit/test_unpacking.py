import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._jit.simd import store_bit_pairs, store_bits

BYTES = np.dtype(
    [("pairs", "u1", (26,)), ("bits", "u1", (64,)), ("few", "u1", (3,)), ("end", "u1")]
)


@kernel
def unpack(out, number):
    store_bits(number, out.few)
    store_bits(number, out.bits)
    store_bit_pairs(number, out.pairs)


@given(st.integers(-(2**63), 2**63 - 1))
def test_each_field_gets_its_digits_and_its_neighbours_none(number):
    out, bits = new_record(BYTES), [number >> place & 1 for place in range(64)]
    unpack(out, number)
    pairs = [number >> 2 * place & 3 for place in range(26)]
    assert list(out.tobytes()) == [*pairs, *bits, *bits[:3], 0]
