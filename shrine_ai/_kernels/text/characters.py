"""Characters: UTF-8, and those that a person cannot see."""

from shrine_ai._jit.bits import highest_bit
from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.text.text import Text, byte_at

BLANK, COMMA, QUOTE, BACKSLASH, ZERO = b' ,"\\0'
DAMAGED = 0xFFFD  # stands for a byte that is no UTF-8


@compact
def character_at(text: Text, index: int, end: int) -> tuple[int, int]:
    """Its code point, and the index of the next."""
    lead = byte_at(text, index)
    if lead < 0x80:
        return lead, index + 1
    length = 7 - highest_bit(~lead & 0xFF)
    if not 2 <= length <= 4 or index + length > end:
        return DAMAGED, index + 1
    point = lead & 0x7F >> length
    for place in range(index + 1, index + length):
        if byte_at(text, place) >> 6 != 2:
            return DAMAGED, index + 1
        point = point << 6 | byte_at(text, place) & 0x3F
    least = 0x80 if length == 2 else 1 << 5 * length - 4  # a smaller one has a shorter form
    if not least <= point <= 0x10FFFF or 0xD800 <= point <= 0xDFFF:
        return DAMAGED, index + 1
    return point, index + length


@compact
def lower(byte: int) -> int:
    return byte + 32 if 0x41 <= byte <= 0x5A else byte


@compact
def is_letter(byte: int) -> bool:
    return 0x61 <= lower(byte) <= 0x7A


@compact
def is_digit(byte: int) -> bool:
    return 0 <= byte - ZERO <= 9


@compact
def is_blank(point: int) -> bool:
    """White space, as Python has it."""
    if point < 0x80:
        return 9 <= point <= 13 or 0x1C <= point <= BLANK
    is_wide = 0x2000 <= point <= 0x200A or point == 0x202F or point == 0x205F or point == 0x3000
    return is_wide or point == 0x85 or point == 0xA0 or point == 0x1680 or point >> 1 == 0x1014


@compact
def is_invisible(point: int) -> bool:
    """What pasting brings: soft hyphens, and marks of width, direction, byte order and emoji."""
    if 0x200B <= point <= 0x200F or 0x202A <= point <= 0x202E or 0x2060 <= point <= 0x206F:
        return True
    return point == 0xAD or point == 0x61C or point == 0xFEFF or point >> 4 == 0xFE0


@compact
def is_printable(point: int) -> bool:
    if point < 0xA0:
        return BLANK <= point < 0x7F
    return not (is_blank(point) or is_invisible(point) or point == DAMAGED or point >> 16 >= 14)
