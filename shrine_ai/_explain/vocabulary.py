"""The vocabulary that the log, the offers and the explanations share."""

from collections.abc import Iterable
from typing import NamedTuple

from shrine_ai._core import cards as core
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._game.records import GameRecord

RANK_NAMES = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}
COLOURS = {"b": "black", "r": "red"}

_ENDINGS = {
    "shrine": "",
    "resignation": " by resignation",
    "adjudication": " by adjudication",
    "crash": " after a crash",
    "hang": " after a hang",
    "time": " on time",
    "illegal": " after an illegal move",
}


class Voice(NamedTuple):
    """How a text refers to one player."""

    name: str
    possessive: str


Voices = tuple[Voice, Voice]  # by seat
NEUTRAL: Voices = (Voice("Player 1", "Player 1's"), Voice("Player 2", "Player 2's"))


def voices_for(player: int, opponent: str = "the engine") -> Voices:
    you, other = Voice("you", "your"), Voice(opponent, f"{opponent}'s")
    return (you, other) if player == 1 else (other, you)


def voices_of(first: str, second: str) -> Voices:
    return Voice(first, f"{first}'s"), Voice(second, f"{second}'s")


def sentence(text: str) -> str:
    return text[0].upper() + text[1:] + "."


def show(card: str) -> str:
    """A card for people: a heart stands for red and a spade for black."""
    if card in ("?", "X"):
        return "a card" if card == "?" else "the Joker"
    return card[0].replace("T", "10") + ("♥" if card[1] == "r" else "♠")


def listed(cards: Iterable[str], separator: str = " ") -> str:
    return separator.join(map(show, cards))


def value(card: str) -> int:
    return core.value(CARD_NAMES.index(card))


def token_of(field: Iterable[str], rank: str | None) -> str | None:
    return next((card for card in field if card[0] == rank), None)


def outcome(record: GameRecord, voices: Voices = NEUTRAL) -> str:
    if record.result is None:
        return "Unfinished."
    if record.result == "draw":
        return "Drawn at the turn limit."
    winner = voices[record.result == "p2win"]
    return sentence(f"{winner.name} won{_ENDINGS[record.end]}")
