"""Reading cards, moves and items as people type them.

Each `read_` takes the word that the text stands at, and returns its value or REFUSED.
"""

from typing import Any

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import utf8
from shrine_ai._jit.memory import clear_record, stack_record
from shrine_ai._kernels.core.cards import (
    ACES,
    JOKER,
    KINDS,
    RANK_NAMES,
    RANKS,
    Card,
    Cards,
    copies,
    first,
    one,
)
from shrine_ai._kernels.core.items import chance_item
from shrine_ai._kernels.core.moves import (
    ALLOW,
    BLOCK,
    DAGGER,
    DISCARD,
    PARRY,
    RISE_ATTACK,
    RISE_DAGGER,
    SHRINE,
    STEAL,
    TAKE,
    TOKEN,
    encode,
    run_cards,
)
from shrine_ai._kernels.core.restacking import restack_item
from shrine_ai._kernels.game.spelling import KIND_NAMES, TARGET_NAMES, TOP, USE_NAMES
from shrine_ai._kernels.game.templates import (
    BAD_NOTATION,
    ILLEGAL_MOVE,
    PUNCTUATION,
    REFUSED,
    TOO_LARGE,
    piece_end,
    refuse,
    refuse_word,
)
from shrine_ai._kernels.text.characters import BLANK, character_at, is_blank, is_invisible, lower
from shrine_ai._kernels.text.reading import (
    is_among,
    is_word,
    next_word,
    peek,
    place_of,
    take,
    take_name,
)
from shrine_ai._kernels.text.text import END, Text, byte_at, put_byte
from shrine_ai._kernels.text.writing import put_name, put_span

MOST_BYTES = 64 << 20  # of a text; a game to the highest turn limit has about half as many
COLOUR_MARKS = "b r s h c d ♠ ♥ ♣ ♦ ♤ ♡ ♧ ♢"  # black and red in turn

_COLOURS = utf8(COLOUR_MARKS)
_TEN = RANK_NAMES.index("T")
_COLON = ord(":")
_JOINS_NEXT = PUNCTUATION + "+"
# By kind.
_EXAMPLES = (
    "draw pass allow block:K parry:Ab/6b fizzle:Kr,9b,3r discard:9r take steal attack:5b,4b"
    " heal:9b,9r triplet:7b,7r,7r quad:7b,7b,7r,7r token:Kr/4r dagger:Ar/4r@shrine"
    " resurrect:5b,4r,3r/heal"
)

_new_parts = stack_record(
    np.dtype(
        [
            *((name, "i8") for name in ("kind", "played", "cost", "target")),
            ("unread", "i8"),  # where the first piece that is no card stands, if not 0
            ("third", "i8"),  # Cards: those that are named a third time
        ]
    )
)


@compact
def tidy(out: Text, text: Text) -> int:
    """Rewrites a text in lower case, with one blank between words and nothing invisible.

    Blanks beside a move's punctuation do not split it. Reading then starts from the beginning.
    """
    size, at, is_apart = min(text.size, text.room), 0, False
    if size > MOST_BYTES:
        return refuse(out, TOO_LARGE, "the text is longer than <number> bytes", MOST_BYTES)
    text.size = text.start = text.at = text.end = 0
    while at < size:
        point, after = character_at(text, at, size)
        if is_blank(point):
            is_apart = text.size > 0 and not is_among(text.last, _JOINS_NEXT)
        elif not is_invisible(point):
            if is_apart and not is_among(point, PUNCTUATION):
                put_byte(text, BLANK)
            is_apart = False
            for index in range(at, after):
                put_byte(text, lower(byte_at(text, index)))
        at = after
    return 0


@compact
def only_word(out: Text, text: Text) -> int:
    """Tidies a text that is to be one move, and stands at it."""
    if tidy(out, text) == REFUSED:
        return REFUSED
    if next_word(text) and text.end == text.size:
        return 0
    text.end = text.size
    return refuse_word(out, text, BAD_NOTATION, "<word> is not one move")


@compact
def take_card(text: Text) -> Card:
    """The next piece of the word as a card, X, ? or none; or else -1, and nothing is taken."""
    before, card = text.at, -1
    rank = _TEN if take(text, "10") else place_of(peek(text), RANK_NAMES)
    if rank >= 0:
        text.at += text.at == before
        colour = take_name(text, _COLOURS)
        card = 2 * rank + (colour & 1) if colour >= 0 else -1
    else:
        other = take_name(text, "X ? none")
        card = JOKER + other if other >= 0 else -1
    if card >= 0 and piece_end(text) == text.at:
        return card
    text.at = before
    return -1


@compact
def read_card(out: Text, text: Text) -> Card:
    """One of the pack's cards, which is the rest of the word."""
    text.start = text.at
    card = take_card(text)
    if 0 <= card < KINDS and peek(text) == END:
        return card
    return refuse_word(out, text, BAD_NOTATION, "<word> is not a card, such as 9r or Tb")


@compact
def read_item(out: Text, text: Text) -> int:
    """A move, an outcome of chance, or a card to have on top of the graveyard."""
    if take(text, TOP):
        card = read_card(out, text)
        return REFUSED if card == REFUSED else restack_item(card)
    if not take(text, "+"):
        return read_move(out, text)
    card = take_card(text)
    if card >= 0 and peek(text) == END:
        return chance_item(card)
    return refuse_word(
        out, text, BAD_NOTATION, "<word> is not an outcome of chance: +9r, +?, +X or +none"
    )


@compact
def next_item(text: Text) -> bool:
    """`next_word` in a list of items, where the word `moves` means nothing."""
    while next_word(text):
        if not is_word(text, "moves"):
            return True
    return False


@compact
def read_move(out: Text, text: Text) -> int:
    """It is refused as illegal if no table could allow it."""
    parts = _new_parts()
    clear_record(parts)
    parts.kind = named = take_name(text, KIND_NAMES)
    if named < 0 or (peek(text) != END and peek(text) != _COLON):
        return refuse_word(out, text, BAD_NOTATION, "<word> is not a move")
    if not _take_parts(text, parts) or peek(text) != END:
        refuse_word(out, text, BAD_NOTATION, "cannot read <word>: write it like ")
        put_name(out, _EXAMPLES, named)
        return REFUSED
    if parts.unread:
        text.at = parts.unread
        cause = "cannot read <word>: <piece> is not a card, such as 9r or Tb"
        return refuse_word(out, text, BAD_NOTATION, cause)
    return _as_move(out, text, parts)


@compact
def _take_parts(text: Text, parts: Any) -> bool:
    """What follows the name of a move's kind."""
    kind = parts.kind
    if kind <= ALLOW or kind == TAKE or kind == STEAL:
        return True
    if not take(text, ":"):
        return False
    if kind == BLOCK:
        return _take_target(text, parts) and parts.target != SHRINE
    if kind == RISE_ATTACK:
        return _take_resurrection(text, parts)
    if kind == TOKEN or kind == PARRY or kind == DAGGER:
        is_paid = _add_card(text, parts, False) and take(text, "/") and _add_card(text, parts, True)
        return is_paid and (kind != DAGGER or (take(text, "@") and _take_target(text, parts)))
    return _add_card(text, parts, False) if kind == DISCARD else _add_cards(text, parts, False)


@compact
def _take_resurrection(text: Text, parts: Any) -> bool:
    if not (_add_cards(text, parts, True) and take(text, "/")):
        return False
    use = take_name(text, USE_NAMES)
    parts.kind = RISE_ATTACK + use
    if parts.kind == RISE_DAGGER:
        return take(text, "@") and _take_target(text, parts)
    if parts.kind == RISE_ATTACK and take(text, ":"):
        return _add_cards(text, parts, False)
    return use >= 0


@compact
def _take_target(text: Text, parts: Any) -> bool:
    parts.target = take_name(text, TARGET_NAMES)
    return bool(parts.target >= 0)


@compact
def _add_cards(text: Text, parts: Any, are_cost: bool) -> bool:
    while _add_card(text, parts, are_cost):
        if not take(text, ","):
            return True
    return False


@compact
def _add_card(text: Text, parts: Any, is_cost: bool) -> bool:
    """Whether a piece stands there. One that is no card is only noted: the form comes first."""
    start, card = text.at, take_card(text)
    if not 0 <= card < KINDS:
        parts.unread = parts.unread or start
        text.at = piece_end(text)
    elif copies(parts.played + parts.cost, card) == 2:
        parts.third |= one(card)
    elif is_cost:
        parts.cost += one(card)
    else:
        parts.played += one(card)
    return bool(text.at > start)


@compact
def _as_move(out: Text, text: Text, parts: Any) -> int:
    """A move does not keep its parts apart, so a wrong split could pass for a right one."""
    kind, played, cost = parts.kind, parts.played, parts.cost
    run = _run_of(cost) if kind >= RISE_ATTACK else 0
    argument = first(played) if kind == TOKEN else run if kind == RISE_ATTACK else parts.target
    move, part = encode(kind, argument, played + cost), first(parts.third)
    if parts.third:
        cause = "<word> is illegal: there are only two of <card>"
    elif (kind == DAGGER or kind == PARRY) and not played & ACES:
        cause, part = "<word> is illegal: a <kind> needs an Ace", move
    elif cost and kind < RISE_ATTACK and (first(played) ^ first(cost)) & 1:
        cause = "<word> is illegal: the cost must have the played card's colour"
    elif run < 0:
        cause = "<word> is illegal: a resurrection needs three cards of consecutive ranks"
    else:
        return move
    return refuse_word(out, text, ILLEGAL_MOVE, cause, part)


@compact
def _run_of(cards: Cards) -> int:
    for run in range(8 * RANKS):
        if run_cards(run) == cards:
            return run
    return -1


# Whole texts, for hosts.


@compact
def parse_card(out: Text, text: Text) -> Card:
    text.end = text.size
    return read_card(out, text)


@compact
def parse_move(out: Text, text: Text) -> int:
    return REFUSED if only_word(out, text) == REFUSED else read_move(out, text)


@compact
def parse_item(out: Text, text: Text) -> int:
    return REFUSED if only_word(out, text) == REFUSED else read_item(out, text)


@compact
def put_tidied(out: Text, text: Text) -> int:
    if tidy(out, text) == REFUSED:
        return REFUSED
    put_span(out, text, 0, text.size)
    return 0
