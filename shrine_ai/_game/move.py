"""Moves as readable values."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from shrine_ai._base.public import public
from shrine_ai._game.cards import check_text
from shrine_ai._game.items import MEMO_SIZE, spell_item
from shrine_ai._seam import playing
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.texts import ask_json, run

_per_thread = threading.local()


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
        return move_of(run(playing.parse_move, check_text(text)))

    @property
    def kind(self) -> str:
        """The word that the move starts with."""
        return _parts(self._code).kind

    @property
    def cards(self) -> tuple[str, ...]:
        """Every card that the move takes from the hand, in card order."""
        return _parts(self._code).cards

    @property
    def cost(self) -> tuple[str, ...]:
        """Those of `cards` that pay for the move; for a resurrection, its run."""
        return _parts(self._code).cost

    @property
    def target(self) -> str | None:
        """What a dagger aims at, or the token that blocks: "shrine", "A", "K", "Q" or "J"."""
        return _parts(self._code).target

    @property
    def use(self) -> str | None:
        """What a resurrection does with the risen card: "attack", "dagger", "heal" or "token"."""
        return _parts(self._code).use

    def __str__(self) -> str:
        return spell_item(self._code)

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


class _Parts(NamedTuple):
    kind: str
    cards: tuple[str, ...]
    cost: tuple[str, ...]
    target: str | None
    use: str | None


@lru_cache(MEMO_SIZE)
def _parts(code: int) -> _Parts:
    it = ask_json(playing.put_move, code)
    return _Parts(it["kind"], tuple(it["cards"]), tuple(it["cost"]), it["target"], it["use"])
