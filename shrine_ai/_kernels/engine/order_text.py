"""Orders as text, such as "level 4 movetime 300": names with their values, in any order.

A name is that of an option, or of a limit of `Engine.search`. `searchmoves` and its moves are last.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.engine.memory import room_for
from shrine_ai._kernels.engine.orders import Limits, Orders, read_moves, reset_orders
from shrine_ai._kernels.engine.settings import MOST, SEED, SETTING_NAMES, read_bits, read_setting
from shrine_ai._kernels.game.notation import tidy
from shrine_ai._kernels.game.templates import (
    BAD_OPTION,
    BAD_SEARCH,
    REFUSED,
    TOO_LARGE,
    refuse,
    refuse_word,
)
from shrine_ai._kernels.text.characters import ZERO, is_digit
from shrine_ai._kernels.text.reading import (
    MOST_DIGITS,
    is_word,
    next_word,
    peek,
    take,
    whole_number,
    word_among,
)
from shrine_ai._kernels.text.text import END, Text
from shrine_ai._kernels.text.writing import put, put_name, put_quoted

MOST_ORDER_BYTES = 1 << 16

_LIMIT_NAMES = "nodes depth movetime clock increment"
_NODES, _DEPTH, _MOVETIME, _CLOCK, _INCREMENT = range(5)


@compact
def parse_orders(out: Text, orders: Orders, text: Text) -> int:
    """Returns the room that an engine needs for them. What is left out takes its default."""
    if text.size > MOST_ORDER_BYTES:
        return refuse(out, TOO_LARGE, "the orders are longer than <number> bytes", MOST_ORDER_BYTES)
    reset_orders(orders)
    tidy(out, text)
    while next_word(text):
        if _read_order(out, text, orders) == REFUSED:
            return REFUSED
    return room_for(orders.settings.threads, orders.settings.hash_mb)


@compact
def _read_order(out: Text, text: Text, orders: Orders) -> int:
    if is_word(text, "searchmoves"):
        return read_moves(out, text, orders.limits)
    if is_word(text, "infinite"):
        orders.limits.infinite = 1
        return 0
    limit, setting = word_among(text, _LIMIT_NAMES), word_among(text, SETTING_NAMES)
    if limit < 0 and setting < 0:
        return refuse_word(out, text, BAD_OPTION, "<word> is not an option or a limit")
    next_word(text)
    if setting == SEED:  # unlike the protocol's, it has all 64 bits
        is_number, orders.settings.seed = read_bits(text)
        cause = "Seed must be a whole number from 0 to 2^64 - 1"
        return 0 if is_number else refuse(out, BAD_OPTION, cause)
    if setting >= 0:
        return read_setting(out, text, orders.settings, setting, MOST[setting])
    return _read_limit(out, text, orders.limits, limit)


@compact
def _read_limit(out: Text, text: Text, limits: Limits, limit: int) -> int:
    count, time = whole_number(text), _read_time(text)
    if count < 0 if limit < _MOVETIME else time < 0:
        refuse(out, BAD_SEARCH, "")
        put_name(out, _LIMIT_NAMES, limit)
        is_count = limit < _MOVETIME
        put(out, " must be a ")
        put(out, "whole number, 0 or more, not " if is_count else "number of milliseconds, not ")
        put_quoted(out, text, text.start, text.end)
        return REFUSED
    if limit == _NODES:
        limits.nodes = count
    elif limit == _DEPTH:
        limits.depth = count
    elif limit == _MOVETIME:
        limits.movetime = time
    elif limit == _CLOCK:
        limits.clock = time
    else:
        limits.increment = time
    return 0


@compact
def _read_time(text: Text) -> float:
    """The word, such as 2.5; or -1. A time that has run out is no error, and reads as 0."""
    text.at = text.start
    has_run_out = not take(text, "+") and take(text, "-")
    number, unit, digits, is_fraction = 0.0, 1.0, 0, False
    while digits < MOST_DIGITS:
        is_fraction = is_fraction or take(text, ".")
        if not is_digit(peek(text)):
            break
        number, unit = 10 * number + peek(text) - ZERO, 10 * unit if is_fraction else unit
        text.at, digits = text.at + 1, digits + 1
    if not digits or peek(text) != END:
        return -1.0
    return 0.0 if has_run_out else number / unit
