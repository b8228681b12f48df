"""The cards that a player has picked, in the order of picking."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.cards import Cards, copies, one, size, without
from shrine_ai._kernels.game.notation import read_card, tidy
from shrine_ai._kernels.game.templates import REFUSED
from shrine_ai._kernels.text.characters import BLANK, COMMA
from shrine_ai._kernels.text.reading import next_word
from shrine_ai._kernels.text.text import Text, byte_at, put_byte
from shrine_ai._kernels.words.speech import appended

Picks: TypeAlias = Any

# A card that is named a third time is only counted, so that no group holds them all.
new_picks = stack_record(np.dtype([("count", "i8"), ("group", "i8"), ("cards", "i8", (52,))]))


@compact
def read_picks(out: Text, picks: Picks, text: Text) -> int:
    """With blanks or commas between."""
    length, text.size = min(text.size, text.room), 0
    for index in range(length):
        put_byte(text, BLANK if byte_at(text, index) == COMMA else byte_at(text, index))
    picks.count = picks.group = 0
    if tidy(out, text) == REFUSED:
        return REFUSED
    while next_word(text):
        card = read_card(out, text)
        if card == REFUSED:
            return REFUSED
        if copies(picks.group, card) < 2:
            picks.cards[size(picks.group)] = card
            picks.group += one(card)
        picks.count += 1
    return 0


@compact
def are_among(picks: Picks, cards: Cards) -> bool:
    return bool(picks.count == size(picks.group) and not without(picks.group, cards))


@compact
def in_picked_order(picks: Picks, cards: Cards, row: int) -> int:
    """Adds some of them to a row, with two of a kind side by side."""
    for index in range(size(picks.group)):
        while copies(cards, picks.cards[index]):
            row, cards = appended(row, picks.cards[index]), cards - one(picks.cards[index])
    return row
