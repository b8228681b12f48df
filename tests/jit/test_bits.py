from hypothesis import given
from hypothesis import strategies as st

from shrine_ai._jit.bits import nth_bit
from shrine_ai._jit.compiler.entries import kernel


@kernel
def compiled_nth_bit(bits, index):
    return nth_bit(bits, index)


@given(st.sets(st.integers(0, 62), min_size=1))
def test_every_set_bit_is_found_by_its_number(places):
    bits = sum(1 << place for place in places)
    for find in (nth_bit, compiled_nth_bit):
        assert [find(bits, index) for index in range(len(places))] == sorted(places)
