"""A phrase's parts: in a reader's words, and as JSON."""

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.game.spelling import TARGET_NAMES, list_card, put_card, put_kind
from shrine_ai._kernels.text.text import Text, open_text, text_field
from shrine_ai._kernels.text.writing import put, put_escaped, put_name, put_number
from shrine_ai._kernels.words.codes import VOICES, WORDS, coded, extended, with_span
from shrine_ai._kernels.words.gaps import Gap, new_gap, next_gap, open_sentence
from shrine_ai._kernels.words.reader import Reader, name_code, span_of
from shrine_ai._kernels.words.speech import FIGURE, NO_PART, card_at, count_of

_NUMBER, _PLAYER, _CARDS, _CARD, _TARGET, _ACTION, _COLOUR = range(7)
_KINDS = {
    **{"player": _PLAYER, "opponent": _PLAYER, "cards": _CARDS, "cost": _CARDS, "card": _CARD},
    **{"aim": _CARD, "target": _TARGET, "action": _ACTION, "colour": _COLOUR},
}
_KIND_BY_NAME = np.array([(coded(name), kind) for name, kind in _KINDS.items()])

_new_scrap = stack_record(np.dtype(text_field("text", 24)))


@compact
def put_value(out: Text, name: int, value: int) -> None:
    """As JSON."""
    kind = _kind_of(name)
    if value == NO_PART:
        put(out, "null")
    elif kind == _CARDS:
        put(out, "[")
        for index in range(count_of(value)):
            list_card(out, card_at(value, index))
        put(out, "]")
    else:
        put(out, '"' if kind >= _CARD else "")
        _spell(out, kind, value)
        put(out, '"' if kind >= _CARD else "")


@compact
def fill_gap(out: Text, reader: Reader, gap: Gap, value: int) -> None:
    kind, has_form = _kind_of(gap.name), gap.colon + 1 < gap.close
    if value == NO_PART:
        put(out, "?")
    elif gap.slash < gap.close:
        if _takes_first_form(reader, kind, value):
            put_escaped(out, reader.text, gap.colon + 1, gap.slash)
        else:
            put_escaped(out, reader.text, gap.slash + 1, gap.close)
    elif kind == _PLAYER:
        _put_player(out, reader, gap.tongue, value, has_form)
    elif kind == _CARDS:
        for index in range(count_of(value)):
            if index:
                put(out, " ")
                put_escaped(out, reader.text, gap.colon + 1, gap.close)
                put(out, " " if has_form else "")
            _put_thing(out, reader, gap.tongue, _CARD, card_at(value, index))
    else:
        _put_thing(out, reader, gap.tongue, kind, value)


@compact
def show(out: Text, reader: Reader, tongue: int, text: Text, start: int, end: int) -> None:
    """As the language's `words` have it, or else as it is."""
    first, last = span_of(reader, with_span(WORDS, text, start, end), tongue)
    if last:
        put_escaped(out, reader.text, first, last)
    else:
        put_escaped(out, text, start, end)


@compact
def _kind_of(name: int) -> int:
    for index in range(len(_KIND_BY_NAME)):
        if _KIND_BY_NAME[index, 0] == name:
            return int(_KIND_BY_NAME[index, 1])
    return _NUMBER


@compact
def _takes_first_form(reader: Reader, kind: int, value: int) -> bool:
    if kind == _PLAYER:
        return bool(value != reader.player)
    return count_of(value) == 1 if kind == _CARDS else value == 1 or value == FIGURE + 10


@compact
def _spell(out: Text, kind: int, value: int) -> None:
    if kind == _CARD:
        put_card(out, value)
    elif kind == _TARGET:
        put_name(out, TARGET_NAMES, value)
    elif kind == _ACTION:
        put_kind(out, value)
    elif kind == _COLOUR:
        put_name(out, "black red", value & 1)
    elif value > FIGURE // 2:
        tenths = abs(value - FIGURE)
        put(out, "-" if value < FIGURE else "")
        put_number(out, tenths // 10)
        if tenths % 10:
            put(out, ".")
            put_number(out, tenths % 10)
    else:
        put_number(out, value)


@compact
def _put_thing(out: Text, reader: Reader, tongue: int, kind: int, value: int) -> None:
    """A number goes a digit at a time, since a language may have its own."""
    scrap = _new_scrap().text
    open_text(scrap, 24)
    _spell(scrap, kind, value)
    length = 1 if kind == _NUMBER else max(scrap.size, 1)
    for index in range(scrap.size // length):
        show(out, reader, tongue, scrap, index, index + length)


@compact
def _put_player(out: Text, reader: Reader, tongue: int, player: int, is_owner: bool) -> None:
    if player == reader.player:
        _put_voice(out, reader, tongue, "your" if is_owner else "you", player)
    elif not is_owner:
        _put_name_of(out, reader, tongue, player)
    else:
        gap = new_gap()
        open_sentence(gap, reader, extended(VOICES, "possessive"), tongue)
        while put_lead(out, reader, gap):
            _put_name_of(out, reader, tongue, player)


@compact
def _put_name_of(out: Text, reader: Reader, tongue: int, player: int) -> None:
    is_opponent = 1 <= reader.player <= 2
    start, end = span_of(reader, name_code(player), tongue)
    if is_opponent and not end:
        start, end = span_of(reader, name_code(0), tongue)
    if end:
        put_escaped(out, reader.text, start, end)
    else:
        _put_voice(out, reader, tongue, "opponent" if is_opponent else "numbered", player)


@compact
def _put_voice(out: Text, reader: Reader, tongue: int, voice: str, player: int) -> None:
    gap = new_gap()
    open_sentence(gap, reader, extended(VOICES, voice), tongue)
    while put_lead(out, reader, gap):
        _put_thing(out, reader, tongue, _NUMBER, player)


@compact
def put_lead(out: Text, reader: Reader, gap: Gap) -> bool:
    """Writes a sentence on, up to its next gap. False at its end."""
    has_gap = next_gap(gap, reader.text)
    put_escaped(out, reader.text, gap.lead, gap.open)
    return has_gap
