"""Reading a language's file, as docs/words.md describes it.

The first fault is written to `out`, and all reading stops once that holds something.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import byte_of, utf8
from shrine_ai._kernels.game.templates import BAD_OPTION, NO_ROOM, REFUSED, refuse, write
from shrine_ai._kernels.text.characters import BLANK, DAMAGED, character_at
from shrine_ai._kernels.text.reading import is_among, peek, place_of, take, take_name
from shrine_ai._kernels.text.text import END, Text, byte_at
from shrine_ai._kernels.text.writing import put_quoted
from shrine_ai._kernels.words.codes import OFFER_ORDER, PHRASES, VOICES, WORDS, coded, with_span
from shrine_ai._kernels.words.gaps import (
    CLOSE,
    SLASH,
    find,
    first_gap_of,
    new_gap,
    next_gap,
    open_sentence,
)
from shrine_ai._kernels.words.letters import put_character
from shrine_ai._kernels.words.reader import ENGLISH, MOST_ENTRIES, OWN, Reader, entry_of, keep

MOST_LANGUAGE_BYTES = 256_000
_LONGEST_TEXT, _LONGEST_WORD, _MOST_GAPS = 1000, 100, 16

_BYTE_ORDER_MARK = utf8("\ufeff")
_SECTIONS = tuple(map(coded, ("version", "phrases", "words", "voices", "offer_order")))
_VERSION, _OTHER = 0, len(_SECTIONS)
_NEW_LINE = ord("\n")


@compact
def add_language(out: Text, reader: Reader, text: Text) -> int:
    """The first is the English. A refusal leaves the reader unfit for use."""
    out.size, text.at, text.end = 0, 0, min(text.size, text.room)
    if text.end > MOST_LANGUAGE_BYTES:
        cause = "a language may have up to <number> bytes"
        return refuse(out, BAD_OPTION, cause, MOST_LANGUAGE_BYTES)
    if reader.text.size + text.end > reader.text.room:
        return NO_ROOM
    take(text, _BYTE_ORDER_MARK)
    if not _take_mark(text, "{"):
        _fail(out, text, "it must be a JSON object, in UTF-8")
    found = 0
    while _has_member(out, text, "}", found):
        found |= 1 << _read_section(out, reader, text)
    if _skip_blanks(text) != END:
        _fail(out, text, "more follows its closing brace")
    if ~found & (1 << _VERSION | 1 << PHRASES):
        _fail(out, text, 'it needs a "version" and "phrases"')
    reader.tongue = OWN
    return REFUSED if out.size else 0


@compact
def _read_section(out: Text, reader: Reader, text: Text) -> int:
    store, section, count = reader.text, 0, 0
    key = store.size
    _read_key(out, text, store)
    while section < _OTHER and _SECTIONS[section] != with_span(PHRASES, store, key, store.size):
        section += 1
    if section == _VERSION:
        if take_name(text, "1.0 1") < 0 or is_among(peek(text), ".0123456789"):
            _fail(out, text, 'this release reads "version": 1 alone')
    elif section <= VOICES or is_among(peek(text), "{"):
        if not _take_mark(text, "{"):
            _fail(out, text, "an object of texts is expected")
        while _has_member(out, text, "}", count):
            _read_entry(out, reader, text, section)
            count += 1
    elif _take_mark(text, "["):
        while _has_member(out, text, "]", count):
            key, count = store.size, count + 1
            _read_string(out, text, store)
            if section == OFFER_ORDER and reader.tongue == ENGLISH:
                _keep(out, reader, text, with_span(section, store, key, store.size), key, key)
    else:
        _read_string(out, text, store)
    return section


@compact
def _read_entry(out: Text, reader: Reader, text: Text, section: int) -> None:
    """An empty text is none, and what English lacks may be another release's."""
    store = reader.text
    key = store.size
    _read_key(out, text, store)
    start, code = store.size, with_span(section, store, key, store.size)
    _read_string(out, text, store)
    is_known = reader.tongue == ENGLISH or section == WORDS or entry_of(reader, code).code != 0
    if section > VOICES or not is_known or store.size == start:
        return
    if section != PHRASES and store.size - start > _LONGEST_WORD:
        _fail(out, text, "a word or a voice may have up to <number> bytes", _LONGEST_WORD)
    _keep(out, reader, text, code, key, start)
    if section != WORDS and not out.size:
        _check_gaps(out, reader, text, code)


@compact
def _keep(out: Text, reader: Reader, text: Text, code: int, key: int, start: int) -> None:
    if reader.count < MOST_ENTRIES:
        keep(reader, code, reader.tongue, key, start)
    else:
        _fail(out, text, "with the English, it has over <number> phrases and words", MOST_ENTRIES)


@compact
def _check_gaps(out: Text, reader: Reader, text: Text, code: int) -> None:
    gap, store = new_gap(), reader.text
    open_sentence(gap, reader, code, reader.tongue)
    for _ in range(_MOST_GAPS + 1):
        has_gap = next_gap(gap, store)
        if find(store, CLOSE, gap.lead, gap.open) < gap.open or (has_gap and gap.close == gap.end):
            _fail(out, text, "a brace has no partner")
        elif find(store, SLASH, gap.slash + 1, gap.close) < gap.close:
            _fail(out, text, "a part has two forms at most")
        elif has_gap and first_gap_of(reader, code, gap.name) < 0:
            _fail(out, text, "the English has no part ")
            put_quoted(out, store, gap.open + 1, gap.colon)
        if out.size or not has_gap:
            return
    _fail(out, text, "a text may name parts up to <number> times", _MOST_GAPS)


# JSON, as far as a language needs it.


@compact
def _has_member(out: Text, text: Text, closer: str, earlier: int) -> bool:
    if out.size or _take_mark(text, closer):
        return False
    if earlier and not _take_mark(text, ","):
        _fail(out, text, "a comma or a closing bracket is missing before this")
    elif _take_mark(text, closer):
        _fail(out, text, "a comma may not come before a closing bracket")
    return not out.size


@compact
def _read_key(out: Text, text: Text, store: Text) -> None:
    _read_string(out, text, store)
    if not _take_mark(text, ":"):
        _fail(out, text, "a colon is missing")
    _skip_blanks(text)


@compact
def _read_string(out: Text, text: Text, store: Text) -> None:
    """It is added to the store."""
    start = store.size
    if not _take_mark(text, '"'):
        _fail(out, text, "text in straight double quotes is expected")
    while not out.size and not take(text, '"'):
        point, after = character_at(text, text.at, text.end)
        if peek(text) < BLANK:
            _fail(out, text, "a closing quote is missing")
        elif point == DAMAGED and after == text.at + 1:
            _fail(out, text, "it is not in UTF-8")
        elif take(text, "\\"):
            put_character(store, _read_escape(out, text))
        else:
            put_character(store, point)
            text.at = after
    if store.size - start > _LONGEST_TEXT:
        _fail(out, text, "a text may have up to <number> bytes", _LONGEST_TEXT)


@compact
def _read_escape(out: Text, text: Text) -> int:
    place = place_of(peek(text), '"\\/bfnrt')
    text.at += place >= 0
    point = byte_of('"\\/\b\f\n\r\t', place) if place >= 0 else _take_unit(text)
    if point >> 10 == 0x36:  # the first half of a pair
        low = _take_unit(text) if take(text, "\\") else -1
        point = 0x10000 + (point - 0xD800 << 10) + low - 0xDC00 if low >> 10 == 0x37 else -1
    if point < 0 or point >> 10 == 0x37:
        _fail(out, text, "what follows a backslash is no character")
    return max(point, 0)


@compact
def _take_unit(text: Text) -> int:
    """Such as u2665; or a number below 0."""
    unit = 0 if take(text, "u") else -1
    for _ in range(4):
        digit = place_of(peek(text), "0123456789abcdef")
        unit = unit << 4 | digit
        text.at += digit >= 0
    return unit


@compact
def _take_mark(text: Text, mark: str) -> bool:
    _skip_blanks(text)
    return take(text, mark)


@compact
def _skip_blanks(text: Text) -> int:
    """The next byte."""
    while is_among(peek(text), " \t\r\n"):
        text.at += 1
    return peek(text)


@compact
def _fail(out: Text, text: Text, cause: str, *parts: int) -> None:
    if not out.size:
        line = 1
        for index in range(text.at):
            line += byte_at(text, index) == _NEW_LINE
        refuse(out, BAD_OPTION, "line <number> of the language: ", line)
        write(out, cause, parts[0])
