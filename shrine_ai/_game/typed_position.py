"""Positions as people type them, which may be shorter and looser than the protocol's."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from shrine_ai._base.errors import OptionError, PositionError
from shrine_ai._base.numbers import whole_number
from shrine_ai._game.cards import CARD_SPELLINGS, split_words
from shrine_ai._game.game import Game
from shrine_ai._game.rules import DEFAULT_RULES, Rules

_PACK = 52
_ZONE = r"(?:hand|shrine|field)[12]|grave"
_KEYWORD = re.compile(rf"[,;]?\b({_ZONE}|turn|moves)\b ?[:=]?")
_RULE = re.compile(r"(\w+) ?= ?(\w+)")
_QUOTES = re.compile("[\"'`\u2018\u2019\u201c-\u201e\u00ab\u00bb]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_IDLE_COMMA = re.compile(r"[,;](?=\+|[a-z]{3}| |$)|(?<!\S)[,;]")  # one that parts no two cards


@dataclass(frozen=True)
class TypedPosition:
    """The protocol's words, but for the graveyard, which may hold "?" for a forgotten card."""

    start: tuple[str, ...]  # all before `moves`
    items: tuple[str, ...]
    options: Mapping[str, str] = field(default_factory=dict)  # the rules that the text names

    @classmethod
    def read(cls, text: str) -> Self:
        """`position` and `fen` may be left out, a hand may be the number of its cards, blanks may
        part cards, and words such as `Heal=sum` name rules.
        """
        text = _DASHES.sub("-", _QUOTES.sub(" ", text))
        text = _KEYWORD.sub(r" \1 ", " ".join(split_words(text))).replace("?", "? ")
        text = text.replace("? ,", "?,")
        options = dict(_RULE.findall(text))
        words = _IDLE_COMMA.sub(" ", _RULE.sub(" ", text)).split()
        if words[:1] in (["position"], ["response"]):
            del words[0]
        if words and words[0] not in ("fen", "startpos"):
            words.insert(0, "fen")
        typed = cls.split(words)
        return cls(_with_whole_zones(typed.start), _with_whole_moves(typed.items), options)

    @classmethod
    def split(cls, words: list[str]) -> Self:
        """Takes the words as they are."""
        at = words.index("moves") if "moves" in words else len(words)
        return cls(tuple(words[:at]), tuple(word for word in words[at:] if word != "moves"))

    def rules(self, chosen: Rules = DEFAULT_RULES) -> Rules:
        """Those that the text names, and otherwise those chosen beside it."""
        rules = Rules.from_options({**chosen.options(), **self.options})
        for name, value in _unusual(chosen).items():
            if (own := rules.options()[name]) != value:
                raise OptionError(f"the position says {name}={own}, but {value} was chosen")
        return rules

    @property
    def grave(self) -> list[str]:
        """The graveyard before the items, from the bottom up."""
        if "grave" not in self.start[:-1]:
            return []
        return self.start[self.start.index("grave") + 1].split(",")

    def with_grave(self, cards: list[str]) -> Self:
        if not self.grave:
            return self
        at = self.start.index("grave") + 1
        return replace(
            self, start=(*self.start[:at], ",".join(cards) or "-", *self.start[at + 1 :])
        )

    def with_items(self, items: Iterable[str]) -> Self:
        return replace(self, items=tuple(item.lower() for item in items))

    def __str__(self) -> str:
        return " ".join((*self.start, "moves", *self.items) if self.items else self.start)


def read_position(text: str, rules: Rules) -> Game:
    """A typed position whose whole graveyard is known, and which names no other rules."""
    typed = TypedPosition.read(text)
    if typed.rules(rules) != rules:
        raise OptionError("the position names other rules than those in force")
    return Game.from_position(str(typed), rules)


def with_rules(position: str, rules: Rules) -> str:
    """A text that `TypedPosition` reads as this position under these rules."""
    return " ".join([*(f"{name}={value}" for name, value in _unusual(rules).items()), position])


def _unusual(rules: Rules) -> dict[str, str | int]:
    standard = DEFAULT_RULES.options()
    return {name: value for name, value in rules.options().items() if value != standard[name]}


def _with_whole_zones(start: tuple[str, ...]) -> tuple[str, ...]:
    """Each zone's cards as one word."""
    words: list[str] = []
    for word in start:
        if words[-1:] in (["hand1"], ["hand2"]) and (count := whole_number(word)) is not None:
            if count > _PACK:
                raise PositionError(f"{words[-1]} has more cards than the pack")
            words.append(",".join("?" * count) or "-")
        elif len(words) > 1 and re.fullmatch(_ZONE, words[-2]) and _begins_with_a_card(word):
            words[-1] += f",{word}"
        else:
            words.append(word)
    return tuple(words)


def _with_whole_moves(items: tuple[str, ...]) -> tuple[str, ...]:
    words: list[str] = []
    for word in items:
        if words and ":" in words[-1] and _begins_with_a_card(word):
            words[-1] += f",{word}"
        else:
            words.append(word)
    return tuple(words)


def _begins_with_a_card(word: str) -> bool:
    return re.split("[,/]", word)[0] in CARD_SPELLINGS
