"""A *code* is a name such as "step.drew" as one number, so that it can be built up and kept.

These also run as plain Python, for a module's tables.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import byte_of, length_of
from shrine_ai._kernels.text.characters import BLANK
from shrine_ai._kernels.text.text import Text, byte_at

# What a code starts from: the sections of a language's file, and the players' names.
PHRASES, WORDS, VOICES, OFFER_ORDER, NAMES = range(1, 6)


@compact
def coded(literal: str) -> int:
    """Of a phrase, or of one of its parts."""
    return extended(PHRASES, literal)


@compact
def extended(code: int, literal: str) -> int:
    for index in range(length_of(literal)):
        code = with_byte(code, byte_of(literal, index))
    return code


@compact
def with_name(code: int, names: str, index: int) -> int:
    """Extended by one of the names, which have blanks between."""
    for place in range(length_of(names)):
        if byte_of(names, place) == BLANK:
            index -= 1
        elif index == 0:
            code = with_byte(code, byte_of(names, place))
    return code


@compact
def with_span(code: int, text: Text, start: int, end: int) -> int:
    for index in range(start, end):
        code = with_byte(code, byte_at(text, index))
    return code


@compact
def with_byte(code: int, byte: int) -> int:
    """It is never 0, and never overflows."""
    return (code * 1_000_003 + byte) & (1 << 42) - 1 | 1 << 42
