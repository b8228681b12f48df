"""The cards of a dealt game, which a seed decides as protocol/DEALING.md lays down."""

import hashlib
import operator
import threading
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from shrine_ai._base.errors import PositionError, quote
from shrine_ai._core.cards import JOKER, KINDS, Card
from shrine_ai._core.dealing import (
    DEAL,
    MOST_EVENTS,
    MOVE_EVENT,
    NEEDS_WORDS,
    PRIVATE,
    SETUP_STREAM,
    STREAMS,
    open_deal,
    play_dealt,
)
from shrine_ai._core.moves import MOVE_LIST, MoveList
from shrine_ai._core.state import FIRST_HAND, State
from shrine_ai._game.cards import as_group
from shrine_ai._game.fields import Fields
from shrine_ai._game.items import OUTCOMES, Item
from shrine_ai._game.rules import Rules
from shrine_ai._jit.memory import clone_record, new_record

_DOMAIN = b"Shrine deal 1"
FIRST_WORDS = 128 * STREAMS

_per_thread = threading.local()


def move_list() -> MoveList:
    """Scratch space, one for each thread since kernels run without the GIL."""
    if not hasattr(_per_thread, "found"):
        _per_thread.found = new_record(MOVE_LIST)
    return _per_thread.found


def read_seed(seed: Any) -> int:
    number = operator.index(seed) if hasattr(seed, "__index__") else -1
    if not 0 <= number < 1 << 128:
        raise PositionError(f"a seed is a whole number from 0 to 2^128 - 1, not {quote(seed)}")
    return number


class Dealer:
    """Knows every card, and resolves chance as soon as it is due."""

    first_item = 0  # the items before it are not this dealer's, and cannot be taken back

    def __init__(self, seed: int, rules: Rules) -> None:
        self.seed = read_seed(seed)
        self._words = self._hash(FIRST_WORDS)
        self._deal = new_record(DEAL)
        self.state: State = self._deal["world"]

        pack = [card for card in range(KINDS) for _ in range(2)]
        words = iter(self._words[SETUP_STREAM::STREAMS].tolist())

        def take(count: int) -> tuple[Card, ...]:
            return tuple(sorted(pack.pop(next(words) * len(pack) >> 32) for _ in range(count)))

        self.fields = Fields.dealt(take(FIRST_HAND), take(FIRST_HAND), take(1)[0], take(1)[0])
        self.fields.lay_out(self.state, rules)
        open_deal(self._deal)
        if self.state["joker"]:
            pack.append(JOKER)
        for owner in self.state["players"]:
            owner["buried"] = as_group(take(owner["face_down"]))
        self.state["deck"] = as_group(pack)
        self._first_deal = clone_record(self._deal)

    def play(self, moves: Sequence[Item], history: list[Item], drawers: list[int]) -> int:
        """Plays `moves` until one is refused, and returns how many were played.

        They and their outcomes go on `history`, and who alone saw each, or 0, on `drawers`.
        """
        codes = np.array([move.code for move in moves], np.int64)
        events = np.empty(MOST_EVENTS * len(moves), np.int8)
        upcoming, played = iter(moves), 0
        while True:
            status, count, length = play_dealt(
                self._deal, self._words, codes[played:], move_list(), events
            )
            played += count
            for event in events[:length].tolist():
                if event == MOVE_EVENT:
                    history.append(next(upcoming))
                    drawers.append(0)
                else:
                    history.append(OUTCOMES[event % PRIVATE])
                    drawers.append(event // PRIVATE)
            if status != NEEDS_WORDS:
                return played
            self._words = self._hash(4 * len(self._words))

    def copy(self) -> Self:
        return self._with(self._deal)

    def restarted(self) -> Self:
        """A dealer who stands at `first_item`."""
        return self._with(self._first_deal)

    def _with(self, deal: Any) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _deal=clone_record(deal))
        twin.state = twin._deal["world"]
        return twin

    def _hash(self, count: int) -> np.ndarray[Any, Any]:
        stream = hashlib.shake_256(_DOMAIN + self.seed.to_bytes(16, "big"))
        return np.frombuffer(stream.digest(4 * count), ">u4").astype(np.int64)
