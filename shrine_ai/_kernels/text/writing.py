"""Writing literals, numbers and other texts, plainly or as JSON."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import byte_of, length_of
from shrine_ai._kernels.text.characters import (
    BACKSLASH,
    BLANK,
    COMMA,
    DAMAGED,
    QUOTE,
    ZERO,
    character_at,
    is_digit,
    is_printable,
)
from shrine_ai._kernels.text.reading import is_among
from shrine_ai._kernels.text.text import Text, byte_at, put_byte

_QUOTED_LENGTH = 48
_LIMB = 1 << 59  # ten times this fits a number


@compact
def put(out: Text, literal: str) -> None:
    for index in range(length_of(literal)):
        put_byte(out, byte_of(literal, index))


@compact
def put_name(out: Text, names: str, index: int) -> None:
    """One of a literal's names, as `reading` describes them."""
    put_entry(out, names, index, BLANK)


@compact
def put_entry(out: Text, entries: str, index: int, separator: int) -> None:
    for place in range(length_of(entries)):
        if byte_of(entries, place) == separator:
            index -= 1
            if index < 0:
                return
        elif index == 0:
            put_byte(out, byte_of(entries, place))


@compact
def put_comma(out: Text) -> None:
    """Before a member of a list or an object in JSON, where the first gets none."""
    if out.size and not is_among(out.last, "[{:,"):
        put_byte(out, COMMA)


@compact
def put_number(out: Text, number: int) -> None:
    put(out, "-" if number < 0 else "")
    unit, number = 1, abs(number)
    while unit <= number // 10:
        unit *= 10
    _put_digits(out, number, unit)


@compact
def put_decimal(out: Text, number: float, places: int) -> None:
    """Rounded to so many places, from 1 to 9. The number is below a billion."""
    unit = 1
    for _ in range(places):
        unit *= 10
    scaled = int(abs(number) * unit + 0.5)
    put(out, "-" if number < 0 and scaled else "")
    put_number(out, scaled // unit)
    put(out, ".")
    _put_digits(out, scaled % unit, unit // 10)


@compact
def put_exact(out: Text, number: float) -> None:
    """With digits enough to be read back as the same number, if that is from 1e-19 to 1e18."""
    put(out, "-" if number < 0 else "")
    whole = int(abs(number))
    put_number(out, whole)
    put(out, ".")
    fraction = (abs(number) - whole) * _LIMB
    high, digits = int(fraction), 0
    low = int((fraction - high) * _LIMB)
    while digits < 18:
        high, low = 10 * high + 10 * low // _LIMB, 10 * low % _LIMB
        put_byte(out, ZERO + high // _LIMB)
        digits += digits > 0 or high >= _LIMB
        high %= _LIMB
        if not high and not low:
            return


@compact
def put_span(out: Text, text: Text, start: int, end: int) -> None:
    for index in range(start, end):
        put_byte(out, byte_at(text, index))


@compact
def put_escaped(out: Text, text: Text, start: int, end: int) -> None:
    """As the inside of a string in JSON, whatever its bytes are."""
    while start < end:
        point, after = character_at(text, start, end)
        if point < BLANK or point == QUOTE or point == BACKSLASH or point == DAMAGED:
            put(out, "\\u")
            for shift in range(12, -1, -4):
                put_byte(out, byte_of("0123456789abcdef", point >> shift & 15))
        else:
            put_span(out, text, start, after)
        start = after


@compact
def put_quoted(out: Text, text: Text, start: int, end: int) -> None:
    """A short, printable piece of some input, for a refusal.

    It ends with its first word, or where that turns into a long number, as no notation does. So
    it cannot show a seed.
    """
    put(out, "'")
    digits = 0
    for _ in range(_QUOTED_LENGTH):
        point, after = character_at(text, start, end)
        digits = digits + 1 if is_digit(point) else 0
        if start >= end or point == BLANK or digits > 2:
            break
        if is_printable(point):
            put_span(out, text, start, after)
        else:
            put(out, "?")
        start = after
    put(out, "...'" if start < end else "'")


@compact
def _put_digits(out: Text, number: int, unit: int) -> None:
    while unit:
        put_byte(out, ZERO + number // unit % 10)
        unit //= 10
