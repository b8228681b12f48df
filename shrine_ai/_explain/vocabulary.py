"""How cards are named in the terminal and at the board, which speak English."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

# docs/words.md describes it. Codes and the names of parts are public: add, but never change one.
ENGLISH: dict[str, Any] = json.loads((files(__package__) / "english.json").read_bytes())


def show(part: object) -> str:
    """A card, a rank or a kind of move, for people. A heart is red and a spade black."""
    return str(ENGLISH["words"].get(part, part))


def listed(cards: Iterable[str]) -> str:
    return " ".join(map(show, cards))


def sentence(text: str) -> str:
    return text[0].upper() + text[1:] + "."
