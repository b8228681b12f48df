"""Phrases as JSON, with their text in a reader's language.

A phrase may be a part of another. Kernels cannot call themselves, so each has a level of a stack.
"""

from typing import Any

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.text.characters import BLANK
from shrine_ai._kernels.text.reading import is_among
from shrine_ai._kernels.text.text import Text, byte_at
from shrine_ai._kernels.text.writing import put, put_comma, put_escaped
from shrine_ai._kernels.words.gaps import GAP, Gap, first_gap_of, next_gap, open_sentence
from shrine_ai._kernels.words.letters import capitalise
from shrine_ai._kernels.words.parts import fill_gap, put_lead, put_value, show
from shrine_ai._kernels.words.reader import ENGLISH, OWN, Reader, entry_of
from shrine_ai._kernels.words.speech import Speech, aside_at, part_of

_DEEPEST = 3

_new_stack = stack_record(np.dtype([("gaps", GAP, (_DEEPEST,)), ("phrases", "i8", (_DEEPEST,))]))


@compact
def put_phrases(out: Text, reader: Reader, said: Speech) -> None:
    put(out, "[")
    for index in range(said.count):
        put_comma(out)
        put_phrase(out, reader, said, index)
    put(out, "]")


@compact
def put_text(out: Text, reader: Reader, said: Speech, first: int, end: int) -> None:
    """Of some phrases, with blanks between, as a string."""
    put(out, '"')
    for index in range(first, end):
        put(out, " " if index > first else "")
        _put_sentence(out, reader, said, index, True)
    put(out, '"')


@compact
def put_phrase(out: Text, reader: Reader, said: Speech, index: int) -> None:
    stack, depth = _new_stack(), 0
    _open_phrase(out, reader, said, stack, 0, index)
    while depth >= 0:
        gap, phrase = stack.gaps[depth], said.phrases[stack.phrases[depth]]
        if not next_gap(gap, reader.text):
            put(out, '},"text":"')
            _put_sentence(out, reader, said, stack.phrases[depth], depth == 0)
            put(out, '"}')
            depth -= 1
        elif first_gap_of(reader, phrase.code, gap.name) == gap.open:
            put_comma(out)
            put(out, '"')
            put_escaped(out, reader.text, gap.open + 1, gap.colon)
            put(out, '":')
            if aside_at(phrase, gap.name) and depth + 1 < _DEEPEST:
                depth += 1
                _open_phrase(out, reader, said, stack, depth, aside_at(phrase, gap.name))
            else:
                put_value(out, gap.name, part_of(phrase, gap.name))


@compact
def put_word(out: Text, reader: Reader, text: Text) -> None:
    """A card, a rank or a kind of move, for people, as a string."""
    put(out, '"')
    show(out, reader, OWN, text, 0, min(text.size, text.room))
    put(out, '"')


@compact
def _open_phrase(
    out: Text, reader: Reader, said: Speech, stack: Any, depth: int, index: int
) -> None:
    entry = entry_of(reader, said.phrases[index].code)
    put(out, '{"code":"')
    put_escaped(out, reader.text, entry.key, entry.starts[ENGLISH])
    put(out, '","parts":{')
    stack.phrases[depth] = index
    open_sentence(stack.gaps[depth], reader, entry.code, ENGLISH)


@compact
def _put_sentence(out: Text, reader: Reader, said: Speech, index: int, is_whole: bool) -> None:
    stack, depth, capital = _new_stack(), 0, -1
    _open_text(reader, said, stack, 0, index)
    while depth >= 0:
        gap, phrase = stack.gaps[depth], said.phrases[stack.phrases[depth]]
        has_gap = put_lead(out, reader, gap)
        if 0 <= capital < out.size:
            capitalise(out, capital)
            capital = -1
        if not has_gap:
            depth -= 1
            continue
        if (is_whole and depth == 0) if gap.open == gap.start else _follows_stop(gap, reader.text):
            capital = out.size
        if aside_at(phrase, gap.name) and depth + 1 < _DEEPEST:
            depth += 1
            _open_text(reader, said, stack, depth, aside_at(phrase, gap.name))
        else:
            fill_gap(out, reader, gap, part_of(phrase, gap.name))


@compact
def _open_text(reader: Reader, said: Speech, stack: Any, depth: int, index: int) -> None:
    """A sentence that falls back on English does so with all its parts."""
    code = said.phrases[index].code
    is_own = entry_of(reader, code).ends[OWN] and (depth == 0 or stack.gaps[depth - 1].tongue)
    stack.phrases[depth] = index
    open_sentence(stack.gaps[depth], reader, code, OWN if is_own else ENGLISH)


@compact
def _follows_stop(gap: Gap, text: Text) -> bool:
    is_apart = gap.open - gap.lead >= 2 and byte_at(text, gap.open - 1) == BLANK
    return is_apart and is_among(byte_at(text, gap.open - 2), ".?!")
