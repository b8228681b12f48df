"""ITEMS as text: the moves and the outcomes of chance that make up a history."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shrine_ai._base.errors import NotationError, quote
from shrine_ai._game.cards import CARD_NAMES, CARD_SPELLINGS, read_card
from shrine_ai._game.move import MEMO_SIZE, code_of, move_of, read_move
from shrine_ai._seam.playing import card_of, chance_item, is_chance, is_restack, restack_item

Codes: TypeAlias = NDArray[np.int64]  # items as the core writes them


class Item(NamedTuple):
    text: str  # the canonical spelling
    code: int


TOP = "top:"  # and a card of the graveyard, which a told game then has on top
OUTCOMES = tuple(Item(f"+{name}", chance_item(card)) for card, name in enumerate(CARD_NAMES))


@lru_cache(MEMO_SIZE)
def read_item(word: str) -> Item:
    """Reads one of `split_words`."""
    if word.startswith(TOP):
        code = restack_item(read_card(word.removeprefix(TOP)))
        return Item(spell_item(code), code)
    if not word.startswith("+"):
        move = read_move(word)
        return Item(str(move), code_of(move))
    if word[1:] not in CARD_SPELLINGS:
        raise NotationError(f"{quote(word)} is not an outcome of chance: +9r, +?, +X or +none")
    return OUTCOMES[CARD_SPELLINGS[word[1:]]]


@lru_cache(MEMO_SIZE)
def spell_item(code: int) -> str:
    if is_restack(code):
        return TOP + CARD_NAMES[card_of(code)]
    return OUTCOMES[card_of(code)].text if is_chance(code) else str(move_of(code))


def as_codes(codes: Iterable[int]) -> Codes:
    return np.array(list(codes), np.int64)


def moves_among(items: Codes) -> Codes:
    return as_codes(code for code in items.tolist() if not is_chance(code))
