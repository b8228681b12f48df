"""ITEMS as text: the moves and the outcomes of chance that make up a history."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._seam import playing
from shrine_ai._seam.playing import TOP as TOP
from shrine_ai._seam.playing import chance_item
from shrine_ai._seam.texts import ask, run

MEMO_SIZE = 1 << 15

Codes: TypeAlias = NDArray[np.int64]  # items as the core writes them


class Item(NamedTuple):
    text: str  # the canonical spelling
    code: int


OUTCOMES = tuple(Item(f"+{name}", chance_item(card)) for card, name in enumerate(CARD_NAMES))


@lru_cache(MEMO_SIZE)
def read_item(text: str) -> Item:
    code = run(playing.parse_item, text)
    return Item(spell_item(code), code)


@lru_cache(MEMO_SIZE)
def spell_item(code: int) -> str:
    return ask(playing.put_item, code)


def as_codes(codes: Iterable[int]) -> Codes:
    return np.array(list(codes), np.int64)
