"""The processor's bit instructions, and the other primitives that Numba lacks.

Each function's body is its meaning in plain Python; compiled callers get the instruction.
"""

from shrine_ai._jit.decorators import inline, primitive


@primitive
def popcount(bits: int) -> int:
    return int(bits).bit_count()


@primitive
def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit, or 64."""
    return int(bits & -bits).bit_length() - 1 if bits else 64


@primitive
def highest_bit(bits: int) -> int:
    """The index of the highest set bit, or -1."""
    return int(bits).bit_length() - 1


@primitive
def mirror(bits: int) -> int:
    """Bit n becomes bit 63 - n."""
    return (int(f"{bits % 2**64:064b}"[::-1], 2) + 2**63) % 2**64 - 2**63


@primitive
def shift_down(bits: int, count: int) -> int:
    """A right shift that brings in zeros."""
    return bits % 2**64 >> count


@primitive
def multiply_add(bits: int, factor: int, term: int) -> int:
    """Wraps at 64 bits. Numba lets LLVM assume that `*` and `+` never overflow, and it does."""
    return (int(bits) * factor + int(term) + 2**63) % 2**64 - 2**63


@primitive
def has_quick_deposit() -> bool:
    """Whether the processor has x86's `pdep`, at full speed. It is settled for each target."""
    return False


@primitive
def deposit(bits: int, mask: int) -> int:
    """The lowest of `bits`, moved to the places of the mask's. Only if `has_quick_deposit`."""
    places = [place for place in range(64) if mask >> place & 1]
    return sum((bits >> index & 1) << place for index, place in enumerate(places))


@inline
def nth_bit(bits: int, index: int) -> int:
    """Where the set bit number `index` is, counting from 0 at the lowest."""
    if has_quick_deposit():
        return lowest_bit(deposit(1 << index, bits))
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
