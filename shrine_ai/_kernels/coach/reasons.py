"""Why one move is better than another: a plain cause, a counted difference, and an answer."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.coach.answers import likeliest_answer, say_answer
from shrine_ai._kernels.coach.cases import new_case, open_case, worth_telling
from shrine_ai._kernels.coach.causes import find_cause
from shrine_ai._kernels.coach.differences import NO_COUNT, is_of_opponent, say_difference
from shrine_ai._kernels.coach.futures import NO_ANSWER, Futures
from shrine_ai._kernels.coach.prospects import is_same_idea
from shrine_ai._kernels.core.cards import ACES, JACKS
from shrine_ai._kernels.core.moves import FIZZLE, Move, cards_of, cost_of, kind_of
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put
from shrine_ai._kernels.words.phrases import put_phrase, put_phrases
from shrine_ai._kernels.words.reader import Reader
from shrine_ai._kernels.words.speech import (
    PHRASE,
    Speech,
    add,
    hush,
    new_speech,
    next_phrase,
    say,
    set_aside,
)
from shrine_ai._kernels.words.titles import move_code, say_move

REASONS = np.dtype(
    [
        *((name, "i8") for name in ("move", "better", "count")),
        ("told", "i8"),  # the count of the difference, or NO_COUNT
        ("answer", "i8"),  # or NO_ANSWER
        ("phrases", PHRASE, (3,)),  # `count` reasons and then the answer, as yet naming no move
    ]
)
Reasons: TypeAlias = Any


@compact
def find_reasons(reasons: Reasons, futures: Futures) -> None:
    case = new_case()
    open_case(case, futures)
    said, topics = case.said, find_cause(case, futures)
    reasons.move, reasons.better = futures.moves[0], futures.moves[1]
    reasons.told = worth_telling(case, topics)
    if reasons.told != NO_COUNT:
        say_difference(said, futures, reasons.told)
    if not said.count:
        say(said, "count.none", "")
    reasons.count = said.count
    reasons.answer = likeliest_answer(futures, case.this, case.better) if topics else NO_ANSWER
    if reasons.answer != NO_ANSWER:
        say_answer(said, futures, reasons.answer)
    for index in range(said.count):
        copy_record(reasons.phrases[index], said.phrases[index])


@compact
def list_reasons(out: Text, reader: Reader, reasons: Reasons, table: State, is_whole: int) -> None:
    """As the member `reasons` of an object, and if `is_whole`, also `answer`."""
    said = new_speech()
    hush(said)
    move = _name(said, table, reasons.move, reasons.better)
    other = _name(said, table, reasons.better, reasons.move)
    is_theirs = reasons.told != NO_COUNT and is_of_opponent(reasons.told)
    more, less = (move, other) if is_theirs else (other, move)
    for index in range(reasons.count + (reasons.answer != NO_ANSWER)):
        copy_record(next_phrase(said), reasons.phrases[index])
        add(said, "move other more less", move, other, more, less)
    said.count = reasons.count
    put(out, '"reasons":')
    put_phrases(out, reader, said)
    if is_whole:
        put(out, ',"answer":null' if reasons.answer == NO_ANSWER else ',"answer":')
        if reasons.answer != NO_ANSWER:
            put_phrase(out, reader, said, reasons.count)


@compact
def _name(said: Speech, table: State, move: Move, other: Move) -> int:
    """As a part. What it pays is told where that is the point."""
    say_move(said, move_code("name.", table, move), table, move)
    add(said, "action", table.action)
    cost = cards_of(move) if kind_of(move) == FIZZLE else cost_of(move)
    is_dear = cost_of(move) & (ACES | JACKS) != 0 and cost != cost_of(other)
    if is_dear or (cost and is_same_idea(move, other)):
        say(said, "name.paying", "move cost", set_aside(said), cost)
    return set_aside(said)
