"""Moves as readable values, and their notation."""

import re
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from shrine_ai._base.errors import IllegalMoveError, NotationError, quote
from shrine_ai._base.public import public
from shrine_ai._game.cards import CARD_NAMES, as_group, names_of, read_card, split_words
from shrine_ai._seam import playing
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.playing import ACE, RANKS, Card, Cards

MEMO_SIZE = 1 << 15

_per_thread = threading.local()

# By the core's kind, and by its argument.
_KINDS = (
    *("draw", "pass", "allow", "block", "parry", "fizzle", "discard", "take", "steal", "attack"),
    *("heal", "triplet", "quad", "token", "dagger", *["resurrect"] * 4),
)
_USES = {
    playing.RISE_ATTACK: "attack",
    playing.RISE_DAGGER: "dagger",
    playing.RISE_HEAL: "heal",
    playing.RISE_TOKEN: "token",
}
_TARGETS = ("A", "K", "Q", "J", "shrine")
_TARGET_SPELLINGS = {name.lower(): code for code, name in enumerate(_TARGETS)}
_RUNS = {playing.run_cards(run): run for run in range(8 * RANKS)}

_CARD = "[^,:/@]+"
_CARDS = f"{_CARD}(?:,{_CARD})*"
_TARGET = "(?P<target>[akqj]|shrine)"
_PAID = f":(?P<cards>{_CARD})/(?P<cost>{_CARD})"
_USE = f"(?P<use>heal|token|attack(?::(?P<cards>{_CARDS}))?|dagger@{_TARGET})"
# What follows each kind's name: a pattern, and an example of it.
_FORMS = {
    **dict.fromkeys(("draw", "pass", "allow", "take", "steal"), ("", "")),
    "attack": (f":(?P<cards>{_CARDS})", ":5b,4b"),
    "heal": (f":(?P<cards>{_CARDS})", ":9b,9r"),
    "triplet": (f":(?P<cards>{_CARDS})", ":7b,7r,7r"),
    "quad": (f":(?P<cards>{_CARDS})", ":7b,7b,7r,7r"),
    "fizzle": (f":(?P<cards>{_CARDS})", ":Kr,9b,3r"),
    "discard": (f":(?P<cards>{_CARD})", ":9r"),
    "block": (":(?P<target>[akqj])", ":K"),
    "token": (_PAID, ":Kr/4r"),
    "parry": (_PAID, ":Ab/6b"),
    "dagger": (f"{_PAID}@{_TARGET}", ":Ar/4r@shrine"),
    "resurrect": (f":(?P<cost>{_CARDS})/{_USE}", ":5b,4r,3r/heal"),
}


@public
@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A player's decision. Get one from `Move.parse` or from a game; `str` spells it."""

    _code: int

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Reads a move in any of its spellings.

        Raises NotationError if it is unreadable, and IllegalMoveError if no table could allow it.
        """
        words = split_words(text)
        if len(words) != 1:
            raise NotationError(f"{quote(text)} is not one move")
        return read_move(words[0])

    @property
    def kind(self) -> str:
        """The word that the move starts with."""
        return _KINDS[playing.kind_of(self._code)]

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card that the move takes from the hand, in card order."""
        return names_of(playing.cards_of(self._code))

    @property
    def cost(self) -> tuple[str, ...]:
        """Those of `cards` that pay for the move; for a resurrection, its run."""
        return names_of(playing.cost_of(self._code))

    @property
    def target(self) -> str | None:
        """What a dagger aims at, or the token that blocks: "shrine", "A", "K", "Q" or "J"."""
        if playing.is_dagger(self._code) or playing.kind_of(self._code) == playing.BLOCK:
            return _TARGETS[playing.argument_of(self._code)]
        return None

    @property
    def use(self) -> str | None:
        """What a resurrection does with the risen card: "attack", "dagger", "heal" or "token"."""
        return _USES.get(playing.kind_of(self._code))

    def __str__(self) -> str:
        return _spell(self._code)

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move.parse, (str(self),)


def code_of(move: Move) -> playing.Move:
    """The move as the core writes it."""
    return move._code


@lru_cache(MEMO_SIZE)
def move_of(code: playing.Move) -> Move:
    return Move(int(code))


def move_list() -> playing.MoveList:
    """Scratch space, one for each thread since kernels run without the GIL."""
    if not hasattr(_per_thread, "found"):
        _per_thread.found = new_record(playing.MOVE_LIST)
    return _per_thread.found


@lru_cache(MEMO_SIZE)
def _spell(code: int) -> str:
    move = Move(code)
    played = ",".join(names_of(playing.cards_of(code) - playing.cost_of(code)))
    cost = ",".join(move.cost)
    if move.use:
        detail = f"{cost}/{move.use}" + (f":{played}" if played else "")
    else:
        detail = f"{played}/{cost}" if cost else played
    if move.target:
        detail += f"@{move.target}" if detail else move.target
    return f"{move.kind}:{detail}" if detail else move.kind


def read_move(word: str) -> Move:
    """Reads one of `split_words`."""
    name = word.partition(":")[0]
    if name not in _FORMS:
        raise NotationError(f"{quote(word)} is not a move")
    pattern, example = _FORMS[name]
    found = re.fullmatch(name + pattern, word)
    if not found:
        raise NotationError(f"cannot read {quote(word)}: write it like {name}{example}")
    parts = found.groupdict("")
    played, cost = (_read_cards(word, parts.get(part, "")) for part in ("cards", "cost"))
    cards = _one_hand(word, played + cost)
    kind, argument = _KINDS.index(name), _TARGET_SPELLINGS.get(parts.get("target", ""), 0)

    # The code does not keep the parts apart, so a wrong split could pass for a right one.
    if name in ("dagger", "parry") and played[0] >> 1 != ACE:
        raise _never_legal(word, f"a {name} needs an Ace")
    if name in ("dagger", "parry", "token") and (played[0] ^ cost[0]) & 1:
        raise _never_legal(word, "the cost must have the played card's colour")
    if name == "token":
        argument = played[0]
    if name == "resurrect":
        if as_group(cost) not in _RUNS:
            raise _never_legal(word, "a resurrection needs three cards of consecutive ranks")
        kind = next(kind for kind, use in _USES.items() if parts["use"].startswith(use))
        if kind == playing.RISE_ATTACK:
            argument = _RUNS[as_group(cost)]
    return Move(playing.encode(kind, argument, cards))


def _read_cards(word: str, names: str) -> list[Card]:
    try:
        return [read_card(name) for name in names.split(",")] if names else []
    except NotationError as error:
        raise NotationError(f"cannot read {quote(word)}: {error}") from None


def _one_hand(word: str, cards: list[Card]) -> Cards:
    for card in set(cards):
        if cards.count(card) > 2:
            raise _never_legal(word, f"there are only two of {CARD_NAMES[card]}")
    return as_group(cards)


def _never_legal(word: str, reason: str) -> IllegalMoveError:
    return IllegalMoveError(f"{quote(word)} is illegal: {reason}")
