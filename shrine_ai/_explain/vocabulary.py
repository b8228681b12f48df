"""The English of english.json, which the JavaScript package reads too, and how cards are named."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._seam import playing

# docs/words.md describes it. Codes and the names of parts are public: add, but never change one.
ENGLISH: dict[str, Any] = json.loads((files(__package__) / "english.json").read_bytes())


def show(part: object) -> str:
    """A card, a rank or a kind of move, for people. A heart is red and a spade black."""
    return str(ENGLISH["words"].get(part, part))


def listed(cards: Iterable[str], separator: str = " ") -> str:
    return separator.join(map(show, cards))


def sentence(text: str) -> str:
    return text[0].upper() + text[1:] + "."


def value(card: str) -> int:
    return playing.value(CARD_NAMES.index(card))


def token_of(field: Iterable[str], rank: str | None) -> str | None:
    return next((card for card in field if card[0] == rank), None)
