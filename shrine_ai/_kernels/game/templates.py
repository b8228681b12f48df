"""Writing from a template, and refusing with one.

    write(out, '{"card":"<card>","from":"<zone>"}', card, zone)
    return refuse_word(out, text, BAD_NOTATION, "<word> is not a card")

Each gap takes the next part: `<number>`, `<bool>`, `<card>`, `<cards>` with commas between,
`<list>` of cards in JSON, `<item>`, `<kind>` of a move, `<target>` or `<zone>`. Two gaps take no
part, and quote what is being read: the `<word>`, and the `<piece>` of it where reading stopped.
"""

from typing import Any

from shrine_ai._base.errors import ErrorCode
from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import byte_of, length_of
from shrine_ai._kernels.game.spelling import (
    TARGET_NAMES,
    ZONE_NAMES,
    list_cards,
    put_card,
    put_cards,
    put_item,
    put_kind,
)
from shrine_ai._kernels.text.reading import is_among
from shrine_ai._kernels.text.text import Text, byte_at, put_byte
from shrine_ai._kernels.text.writing import put, put_name, put_number, put_quoted

# What a routine returns in place of its result, and no item equals. With REFUSED, `out` holds the
# error's code, a blank and the message. With NO_ROOM, a block that it was given must grow.
REFUSED, NO_ROOM = -1, -2

BAD_REQUEST, BAD_NOTATION = ErrorCode.BAD_REQUEST.value, ErrorCode.BAD_NOTATION.value
BAD_POSITION, BAD_OPTION = ErrorCode.BAD_POSITION.value, ErrorCode.BAD_OPTION.value
BAD_SEARCH, ILLEGAL_MOVE = ErrorCode.BAD_SEARCH.value, ErrorCode.ILLEGAL_MOVE.value
WRONG_TURN, FORBIDDEN = ErrorCode.WRONG_TURN.value, ErrorCode.FORBIDDEN.value
TOO_LARGE, BAD_RECORD = ErrorCode.TOO_LARGE.value, ErrorCode.BAD_RECORD.value

PUNCTUATION = ",:/@"  # of a move
_OPEN, _CLOSE = b"<>"


@compact
def write(out: Text, template: str, *parts: int) -> None:
    _fill(out, out, template, parts)


@compact
def refuse(out: Text, code: str, template: str, *parts: int) -> int:
    """Replaces all that has been written. More of the message may follow."""
    return _refuse(out, out, code, template, parts)


@compact
def refuse_word(out: Text, text: Text, code: str, template: str, *parts: int) -> int:
    return _refuse(out, text, code, template, parts)


@compact
def piece_end(text: Text) -> int:
    """Where the word ends, or its next punctuation stands."""
    end = text.at
    while end < text.end and not is_among(byte_at(text, end), PUNCTUATION):
        end += 1
    return int(end)


@compact
def _refuse(out: Text, text: Text, code: str, template: str, parts: Any) -> int:
    out.size = 0
    put(out, code)
    put(out, " ")
    _fill(out, text, template, parts)
    return REFUSED


@compact
def _fill(out: Text, text: Text, template: str, parts: Any) -> None:
    at = used = 0
    while at < length_of(template):
        if byte_of(template, at) != _OPEN:
            put_byte(out, byte_of(template, at))
        elif _is_at(template, at, "<word>"):
            put_quoted(out, text, text.start, text.end)
        elif _is_at(template, at, "<piece>"):
            put_quoted(out, text, text.at, piece_end(text))
        else:
            _fill_gap(out, template, at, parts[used])
            used += 1
        if byte_of(template, at) == _OPEN:
            while byte_of(template, at) != _CLOSE:
                at += 1
        at += 1


@compact
def _fill_gap(out: Text, template: str, at: int, part: int) -> None:
    if _is_at(template, at, "<number>"):
        put_number(out, part)
    elif _is_at(template, at, "<card>"):
        put_card(out, part)
    elif _is_at(template, at, "<zone>"):
        put_name(out, ZONE_NAMES, part)
    elif _is_at(template, at, "<item>"):
        put_item(out, part)
    elif _is_at(template, at, "<bool>"):
        put(out, "true" if part else "false")
    elif _is_at(template, at, "<cards>"):
        put_cards(out, part)
    elif _is_at(template, at, "<list>"):
        put(out, "[")
        list_cards(out, part)
        put(out, "]")
    elif _is_at(template, at, "<kind>"):
        put_kind(out, part)
    elif _is_at(template, at, "<target>"):
        put_name(out, TARGET_NAMES, part)


@compact
def _is_at(template: str, at: int, gap: str) -> bool:
    index = 0
    while index < length_of(gap) and byte_of(template, at + index) == byte_of(gap, index):
        index += 1
    return index == length_of(gap)
