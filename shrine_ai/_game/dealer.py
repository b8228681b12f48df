"""The cards of a dealt game, which a seed decides as protocol/DEALING.md lays down."""

import hashlib
import operator
from functools import cached_property
from typing import Any, Self

import numpy as np

from shrine_ai._base.errors import PositionError
from shrine_ai._game.backfill import backfill
from shrine_ai._game.fields import Fields
from shrine_ai._game.follower import Follower
from shrine_ai._game.items import Codes, as_codes, moves_among
from shrine_ai._game.rules import Rules, set_core_rules
from shrine_ai._seam import playing
from shrine_ai._seam.memory import clone_record, new_record
from shrine_ai._seam.playing import (
    DEAL,
    FIRST_WORDS,
    MOST_ITEMS_A_MOVE,
    NEEDS_WORDS,
    State,
    is_chance,
)

_DOMAIN = b"Shrine deal 1"


def read_seed(seed: Any) -> int:
    """The error does not quote it, since a near miss would give a game away."""
    number = operator.index(seed) if hasattr(seed, "__index__") else -1
    if not 0 <= number < 1 << 128:
        raise PositionError("a seed is a whole number from 0 to 2^128 - 1")
    return number


class Start:
    """Where a dealer begins: a new deal, or a view whose unseen cards the seed has placed."""

    def __init__(
        self, seed: int, rules: Rules, view: Follower | None = None, history: Codes | None = None
    ) -> None:
        self.seed, self.rules, self.deal = read_seed(seed), rules, new_record(DEAL)
        self.words = _hash(self.seed, FIRST_WORDS)
        self.told = history  # of the view
        if view is None or history is None:
            set_core_rules(self.deal["world"], rules)
            playing.open_deal(self.deal, self.words)
            self.fields, self.history = Fields.just_dealt(self.deal["world"]), as_codes([])
        else:
            due = np.empty(MOST_ITEMS_A_MOVE, np.int64)
            count = playing.take_over(self.deal, view.knowledge, self.words, due)
            self.fields, self.history = view.fields, np.concatenate([history, due[:count]])

    @cached_property
    def past(self) -> tuple[Fields, Codes]:
        """With the view's `?`s filled in. That is slow, and most samples are never asked."""
        unfilled = self.fields, self.history
        if self.told is None:
            return unfilled
        return backfill(*unfilled, self.rules, self.deal["world"]) or unfilled


class Dealer:
    """Knows every card, and resolves chance as soon as it is due."""

    knowledge = None  # it has no view of its own, so no search can be given it

    def __init__(self, start: Start) -> None:
        self.start, self.rules, self._words = start, start.rules, start.words
        self._deal = clone_record(start.deal)
        self.state: State = self._deal["world"]

    def play(self, items: Codes) -> tuple[Codes, int, str | None]:
        history, played, written = np.empty(MOST_ITEMS_A_MOVE * len(items), np.int64), 0, 0
        while True:
            status = playing.play_dealt(self._deal, self._words, items[played:], history[written:])
            played += int(self._deal["played"])
            written += int(self._deal["written"])
            if status != NEEDS_WORDS:
                break
            self._words = _hash(self.start.seed, 4 * len(self._words))
        is_outcome = played < len(items) and is_chance(int(items[played]))
        reason = "a dealt game resolves chance itself" if is_outcome else None
        return history[:written], played, reason

    def take_back(self, history: Codes) -> tuple["Dealer", int] | None:
        """A move goes with its chance, and nothing from before the start."""
        first, moves = len(self.start.history), self.moves_in(history)
        if not len(moves):
            return None
        earlier = Dealer(self.start)
        return earlier, first + len(earlier.play(moves[:-1])[0])

    def past(self, history: Codes) -> tuple[Fields, Codes]:
        fields, given = self.start.past
        return fields, np.concatenate([given, history[len(given) :]]) if len(given) else history

    def moves_in(self, history: Codes) -> Codes:
        """Those that this dealer has played."""
        return moves_among(history[len(self.start.history) :])

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _deal=clone_record(self._deal))
        twin.state = twin._deal["world"]
        return twin


def _hash(seed: int, count: int) -> np.ndarray[Any, Any]:
    stream = hashlib.shake_256(_DOMAIN + seed.to_bytes(16, "big"))
    return np.frombuffer(stream.digest(4 * count), ">u4").astype(np.int64)
