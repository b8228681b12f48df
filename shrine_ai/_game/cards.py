"""Cards as text, and the words of a line as people type them."""

from collections.abc import Iterable
from functools import lru_cache

from shrine_ai._base.errors import NotationError, quote
from shrine_ai._seam.playing import CARD_NAMES as CARD_NAMES
from shrine_ai._seam.playing import KINDS, Card, Cards
from shrine_ai._seam.playing import RANK_NAMES as RANK_NAMES

_COLOUR_SPELLINGS = ("bsc♠♣♤♧", "rhd♥♦♡♢")
_RANK_SPELLINGS = {name.lower(): rank for rank, name in enumerate(RANK_NAMES)} | {"10": 4}
CARD_SPELLINGS = {name.lower(): card for card, name in enumerate(CARD_NAMES)} | {
    name + mark: 2 * rank + colour
    for name, rank in _RANK_SPELLINGS.items()
    for colour, marks in enumerate(_COLOUR_SPELLINGS)
    for mark in marks
}

# A byte-order mark, and the selectors that follow a suit pasted as an emoji.
_INVISIBLE = "\ufeff\ufe0e\ufe0f"


def split_words(text: str) -> list[str]:
    """The lower-case words of `text`. Blanks beside a move's punctuation do not split it."""
    if not isinstance(text, str):
        raise TypeError(f"text is needed here, not a {type(text).__name__}")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    text = " ".join(text.lower().split()).replace("+ ", "+")
    for mark in ",:/@":
        text = text.replace(mark + " ", mark).replace(" " + mark, mark)
    return text.split()


def read_card(word: str) -> Card:
    """One of the pack's cards, from lower-case text."""
    card = CARD_SPELLINGS.get(word, KINDS)
    if card >= KINDS:
        raise NotationError(f"{quote(word)} is not a card, such as 9r or Tb")
    return card


def as_group(cards: Iterable[Card]) -> Cards:
    return sum(1 << 2 * card for card in cards)


def group_of(names: Iterable[str]) -> Cards:
    """The inverse of `names_of`."""
    return as_group(map(CARD_NAMES.index, names))


def cards_in(group: Cards) -> tuple[Card, ...]:
    """The inverse of `as_group`."""
    return tuple(map(CARD_NAMES.index, names_of(group)))


@lru_cache(1 << 12)
def names_of(group: Cards) -> tuple[str, ...]:
    """A group's cards, in card order."""
    names = []
    while group:
        card = (group & -group).bit_length() - 1 >> 1
        names.append(CARD_NAMES[card])
        group -= 1 << 2 * card
    return tuple(names)
