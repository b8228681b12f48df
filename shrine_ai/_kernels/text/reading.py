"""Reading a text a word at a time. What is taken must come next in the word, in any letter case.

*Names* are a literal that lists them with blanks between, and each stands for its index.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import byte_of, length_of
from shrine_ai._kernels.text.characters import BLANK, ZERO, is_digit, is_letter, lower
from shrine_ai._kernels.text.text import END, Text, byte_at

MOST_DIGITS = 60
HUGE = 10**17  # any number that is larger is read as this
NO_NUMBER = -2 * HUGE


@compact
def next_word(text: Text) -> bool:
    """Goes on to it. At the end of the text there is none, and the word is empty."""
    at = text.end
    while at < text.size and byte_at(text, at) == BLANK:
        at += 1
    text.start = text.at = at
    while at < text.size and byte_at(text, at) != BLANK:
        at += 1
    text.end = at
    return bool(text.start < at)


@compact
def peek(text: Text) -> int:
    """The word's next byte, or END."""
    return byte_at(text, text.at) if text.at < text.end else END


@compact
def take(text: Text, literal: str) -> bool:
    return _take_part(text, literal, 0, length_of(literal))


@compact
def is_word(text: Text, literal: str) -> bool:
    """Whether the rest of the word is just that. It is then taken."""
    return text.end - text.at == length_of(literal) and take(text, literal)


@compact
def take_name(text: Text, names: str) -> int:
    """The index of the name that comes next, with no letter after it; or -1."""
    before, index, start = text.at, 0, 0
    for end in range(length_of(names) + 1):
        if byte_of(names, end) <= BLANK:
            if _take_part(text, names, start, end) and not is_letter(peek(text)):
                return index
            text.at, index, start = before, index + 1, end + 1
    return -1


@compact
def word_among(text: Text, names: str) -> int:
    """The index of the name that the whole word is, or -1."""
    text.at = text.start
    index = take_name(text, names)
    if peek(text) == END:
        return index
    text.at = text.start
    return -1


@compact
def whole_number(text: Text) -> int:
    """The rest of the word as a number, which may have a sign; or NO_NUMBER."""
    sign, number = 1 if take(text, "+") or not take(text, "-") else -1, 0
    if not 0 < text.end - text.at <= MOST_DIGITS:
        return NO_NUMBER
    while is_digit(peek(text)):
        number = min(10 * number + peek(text) - ZERO, HUGE)
        text.at += 1
    return sign * number if peek(text) == END else NO_NUMBER


@compact
def is_among(byte: int, literal: str) -> bool:
    return place_of(byte, literal) >= 0


@compact
def place_of(byte: int, literal: str) -> int:
    """Where a byte stands in a literal, in any letter case; or -1."""
    for index in range(length_of(literal)):
        if lower(byte_of(literal, index)) == lower(byte):
            return index
    return -1


@compact
def _take_part(text: Text, literal: str, start: int, end: int) -> bool:
    if text.at + end - start > text.end:
        return False
    for index in range(start, end):
        if lower(byte_at(text, text.at + index - start)) != lower(byte_of(literal, index)):
            return False
    text.at += end - start
    return True
