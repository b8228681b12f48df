"""What is said, in no language: phrases, each a code with its parts.

    say(said, "why.attack_ace", "card player", top, opponent)

`player` and `opponent` are 1 or 2, `card` and `aim` a Card, `cards` and `cost` a group or a *row*,
`target` a rank or SHRINE, `action` a Move, and `colour` a card of that colour. Any other part is a
whole number, a `figure`, or a phrase that has been `set_aside`.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import highest_bit
from shrine_ai._jit.decorators import compact, inline
from shrine_ai._jit.literals import byte_of, length_of
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.cards import Card, nth_card, size
from shrine_ai._kernels.text.characters import BLANK
from shrine_ai._kernels.words.codes import PHRASES, coded, with_byte

_MOST_PARTS = 12
_MOST_PHRASES = 64  # a Balance makes the most: one for each card that is drawn, and a dozen more

PHRASE = np.dtype(
    [
        ("code", "i8"),
        ("count", "i8"),
        ("names", "i8", (_MOST_PARTS,)),
        ("values", "i8", (_MOST_PARTS,)),
    ]
)
Phrase: TypeAlias = Any
# Those that are set aside lie at the far end.
SPEECH = np.dtype([("count", "i8"), ("aside", "i8"), ("phrases", PHRASE, (_MOST_PHRASES,))])
Speech: TypeAlias = Any

new_speech = stack_record(SPEECH)  # to be hushed before use

# Added to a value, to mark its kind.
FIGURE, _ASIDE = 1 << 50, (1 << 63) - 128
# A row has up to twelve cards in any order, five bits each from the lowest, and this mark.
NO_CARDS = 1 << 62
NO_PART = -(1 << 50)


@compact
def hush(said: Speech) -> None:
    said.count = said.aside = 0


@compact
def say(said: Speech, code: str, names: str, *parts: int) -> None:
    """A phrase keeps those of its parts that its English speaks of."""
    next_phrase(said).code = coded(code)
    _add(said, names, parts)


@compact
def say_code(said: Speech, code: int, names: str, *parts: int) -> None:
    next_phrase(said).code = code
    _add(said, names, parts)


@compact
def add(said: Speech, names: str, *parts: int) -> None:
    """More parts for the phrase that was last said."""
    _add(said, names, parts)


@compact
def figure(number: float) -> int:
    """As a part, rounded to one decimal."""
    return FIGURE + int(10 * number + (0.5 if number > 0 else -0.5))


@compact
def set_aside(said: Speech) -> int:
    """Takes back the phrase that was last said, to be a part of later ones."""
    said.count -= 1
    said.aside = min(said.aside + 1, _MOST_PHRASES // 2)
    copy_record(said.phrases[_MOST_PHRASES - said.aside], said.phrases[said.count])
    return int(_ASIDE + _MOST_PHRASES - said.aside)


@inline
def next_phrase(said: Speech) -> Phrase:
    said.count = min(said.count + 1, _MOST_PHRASES - said.aside)
    phrase = said.phrases[said.count - 1]
    phrase.count = 0
    return phrase


@compact
def part_of(phrase: Phrase, name: int) -> int:
    """Or NO_PART."""
    for index in range(phrase.count):
        if phrase["names"][index] == name:
            return int(phrase["values"][index])
    return NO_PART


@compact
def aside_at(phrase: Phrase, name: int) -> int:
    """The index in the speech of a part that is a phrase; or 0."""
    value = part_of(phrase, name)
    return value - _ASIDE if _ASIDE < value < _ASIDE + _MOST_PHRASES else 0


@compact
def appended(row: int, card: Card) -> int:
    return row + (card + 1 << 5 * count_of(row)) if count_of(row) < 12 else row


@compact
def chained(row: int, cards: int, start: int, end: int) -> int:
    """With those of a group or a row that lie from `start` to `end`."""
    for index in range(start, min(end, count_of(cards))):
        row = appended(row, card_at(cards, index))
    return row


@compact
def count_of(cards: int) -> int:
    """Of a group or a row."""
    if cards < NO_CARDS:
        return size(cards)
    return highest_bit(cards - NO_CARDS) // 5 + 1 if cards > NO_CARDS else 0


@compact
def card_at(cards: int, index: int) -> Card:
    return nth_card(cards, index) if cards < NO_CARDS else (cards >> 5 * index & 31) - 1


@compact
def _add(said: Speech, names: str, parts: Any) -> None:
    phrase, name, used = said.phrases[said.count - 1], PHRASES, 0
    for at in range(length_of(names) + 1):
        if byte_of(names, at) > BLANK:
            name = with_byte(name, byte_of(names, at))
        elif name != PHRASES and phrase.count < _MOST_PARTS:
            phrase["names"][phrase.count], phrase["values"][phrase.count] = name, parts[used]
            phrase.count += 1
            name, used = PHRASES, used + 1
