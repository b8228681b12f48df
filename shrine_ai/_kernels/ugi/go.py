"""`go`: its limits, and the search that they begin."""

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.engine.budget import NOT_GIVEN, USUAL_MOVETIME
from shrine_ai._kernels.engine.memory import Engine
from shrine_ai._kernels.engine.orders import (
    Limits,
    has_limit,
    list_choices,
    read_moves,
    reset_limits,
)
from shrine_ai._kernels.engine.searches import begin_search
from shrine_ai._kernels.game.game import mover_of, table_of
from shrine_ai._kernels.game.templates import BAD_SEARCH, REFUSED, refuse, refuse_word
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.text.reading import NO_NUMBER, is_word, next_word, whole_number, word_among
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_name, put_quoted
from shrine_ai._kernels.ugi.position import game_of, show, shown_game
from shrine_ai._kernels.ugi.talk import BOT, Talk

# A move takes so small a share of the clock that any refill is in time, so `movestogo` is ignored.
_NAMES = "nodes depth movestogo movetime p1time p2time p1inc p2inc"
_NODES, _DEPTH, _MOVESTOGO, _MOVETIME, _P1TIME, _P2TIME, _P1INC, _P2INC = range(8)
_LARGEST = 10**12  # more than any search reaches, and safe in all arithmetic

_new_move_list = stack_record(MOVE_LIST)
_new_numbers = stack_record(np.dtype([("given", "i8", (_P2INC + 1,))]))


@compact
def read_go(out: Text, talk: Talk) -> int:
    """All refusals come from here, before a search begins."""
    game, limits, found = game_of(talk), talk.orders.limits, _new_move_list()
    mover = mover_of(table_of(game))
    reset_limits(limits)
    if (
        list_choices(out, game, limits, found) == REFUSED
        or _read_limits(out, talk.words, limits, mover) == REFUSED
        or list_choices(out, game, limits, found) == REFUSED
    ):
        return REFUSED
    return show(out, talk, mover if game.is_dealt or talk.speaker == BOT else 0)


@compact
def begin_go(out: Text, talk: Talk, engine: Engine, nets: Nets, now: float) -> int:
    """`begin_search`, after `obey` has said SEARCH."""
    return begin_search(out, engine, nets, talk.orders, shown_game(talk), now)


@compact
def _read_limits(out: Text, words: Text, limits: Limits, mover: int) -> int:
    given, is_bare = _new_numbers().given, True
    for name in range(len(given)):
        given[name] = NOT_GIVEN
    while next_word(words):
        name = word_among(words, _NAMES)
        if name >= 0:
            given[name], is_bare = _read_number(out, words, name), is_bare and name == _MOVESTOGO
            if given[name] == REFUSED:
                return REFUSED
        elif is_word(words, "infinite"):
            limits.infinite = 1
        elif not is_word(words, "searchmoves"):
            return refuse_word(out, words, BAD_SEARCH, "<word> is not a limit of go")
        elif read_moves(out, words, limits) == REFUSED:
            return REFUSED

    if is_bare:
        limits.movetime = NOT_GIVEN if limits.infinite else USUAL_MOVETIME
        return 0
    limits.nodes, limits.depth, limits.movetime = given[_NODES], given[_DEPTH], given[_MOVETIME]
    limits.clock, limits.infinite = given[_P1TIME + mover - 1], 0  # beside a limit, it is void
    limits.increment = max(given[_P1INC + mover - 1], 0) if limits.clock >= 0 else 0
    if has_limit(limits):
        return 0
    cause = "p<number> is to move, but go has no p<number>time"
    return refuse(out, BAD_SEARCH, cause, mover, mover)


@compact
def _read_number(out: Text, words: Text, name: int) -> int:
    """A count is at least 1, and a time that has run out is 0."""
    next_word(words)
    number, is_count = whole_number(words), name < _MOVETIME
    if number != NO_NUMBER and (number >= 0 or not is_count):
        return min(max(number, int(is_count)), _LARGEST)
    refuse(out, BAD_SEARCH, "")
    put_name(out, _NAMES, name)
    put(out, " needs a whole number, not ")
    put_quoted(out, words, words.start, words.end)
    return REFUSED
