"""Cards as text, and the words of a line as people type them."""

from collections.abc import Iterable
from functools import lru_cache

from shrine_ai._seam import playing
from shrine_ai._seam.playing import CARD_NAMES as CARD_NAMES
from shrine_ai._seam.playing import COLOUR_MARKS, Card, Cards
from shrine_ai._seam.playing import RANK_NAMES as RANK_NAMES
from shrine_ai._seam.texts import ask, run

# For the forms that look ahead at what is being typed.
CARD_SPELLINGS = {name.lower(): card for card, name in enumerate(CARD_NAMES)} | {
    name + mark: 2 * rank + place % 2
    for rank, name in [*enumerate(RANK_NAMES.lower()), (RANK_NAMES.index("T"), "10")]
    for place, mark in enumerate(COLOUR_MARKS.split())
}


def check_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text is needed here, not a {type(text).__name__}")
    return text


def split_words(text: str) -> list[str]:
    """The lower-case words of `text`. Blanks beside a move's punctuation do not split it."""
    return ask(playing.put_tidied, check_text(text)).split()


def read_card(word: str) -> Card:
    """One of the pack's cards."""
    return run(playing.parse_card, word)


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
