"""ITEMS: the moves and the outcomes of chance that make up a history."""

from functools import lru_cache
from typing import NamedTuple

from shrine_ai._base.errors import NotationError, quote
from shrine_ai._belief.knowledge import chance_item
from shrine_ai._game.cards import CARD_NAMES, CARD_SPELLINGS
from shrine_ai._game.move import MEMO_SIZE, read_move


class Item(NamedTuple):
    text: str  # the canonical spelling
    code: int  # as `follow` takes it


OUTCOMES = tuple(Item(f"+{name}", chance_item(card)) for card, name in enumerate(CARD_NAMES))


@lru_cache(MEMO_SIZE)
def read_item(word: str) -> Item:
    """Reads one of `split_words`."""
    if not word.startswith("+"):
        move = read_move(word)
        return Item(str(move), move._code)
    if word[1:] not in CARD_SPELLINGS:
        raise NotationError(f"{quote(word)} is not an outcome of chance: +9r, +?, +X or +none")
    return OUTCOMES[CARD_SPELLINGS[word[1:]]]
