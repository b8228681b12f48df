"""Which cards moved, found by watching the core at work.

The core's helpers also run as plain Python. Here they run on a stand-in for the state, which notes
each card that leaves or enters a zone. So the order is the core's, and compiled code pays nothing.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np

from shrine_ai._core.cards import UNSEEN, one
from shrine_ai._core.chance import happen
from shrine_ai._core.items import card_of, is_chance
from shrine_ai._core.moves import cards_of
from shrine_ai._core.play import play
from shrine_ai._core.state import STATE, STEAL_CARD, State
from shrine_ai._core.views import reveal
from shrine_ai._game.cards import CARD_NAMES, names_of
from shrine_ai._game.items import Item


class Event(NamedTuple):
    """One movement of one card. A card that is turned up has the same source and target."""

    item: int  # the index in the history of the move or outcome that caused it
    card: str  # "?" if unseen, and "X" for the Joker
    source: str
    target: str


Movement = tuple[str, str, str]  # an event without its item


@cache
def _movement(card: str, source: str, target: str) -> Movement:
    """There are few, so all games share them."""
    return card, source, target


# For each player, the other's draws as they see them.
_DISGUISES = {
    player: {(card, "deck", hand): ("?", "deck", hand) for card in CARD_NAMES}
    for player, hand in ((1, "hand2"), (2, "hand1"))
}


class _Log:
    """Pairs each card that leaves a zone with its arrival, whichever the core writes first."""

    def __init__(self) -> None:
        self.item = 0
        self.items: list[int] = []  # of each movement
        self.movements: list[Movement] = []
        self.muted = False
        self._left: list[tuple[str, str]] = []
        self._arrived: list[tuple[str, str]] = []

    def note(self, cards: Iterable[str], zone: str, arriving: bool) -> None:
        own, others = (self._arrived, self._left) if arriving else (self._left, self._arrived)
        for card in () if self.muted else cards:
            if card == "X":  # the core keeps no zone for a Joker that is out of play
                if zone.startswith("shrine"):
                    self.add(card, zone, zone)
                self.add(card, *(("aside", zone) if arriving else (zone, "aside")))
            elif match := next((each for each in others if each[0] == card), None):
                others.remove(match)
                self.add(card, *((match[1], zone) if arriving else (zone, match[1])))
            else:
                own.append((card, zone))

    def add(self, card: str, source: str, target: str) -> None:
        self.items.append(self.item)
        self.movements.append(_movement(card, source, target))


class _Watched:
    """Stands in for a record of the core. `_zones` names the zone that each field holds."""

    _log: _Log
    _zones: dict[str, str]
    _last_shrine: int
    shrine: int

    def __init__(self, fields: dict[str, Any], log: _Log) -> None:
        nested = [name for name, part in fields.items() if type(part) is list]
        vars(self).update(fields, _zones={}, _nested=nested, _log=log)

    def __setattr__(self, name: str, value: Any) -> None:
        fields = vars(self)
        if name == "shrine":
            fields["_last_shrine"] = self.shrine
        elif (zone := self._zones.get(name)) and (change := value - fields[name]):
            if name != "height":
                self._log.note(names_of(abs(change)), zone, change > 0)
            elif (top := (self.shrine if change > 0 else self._last_shrine) & 31) != UNSEEN:
                self._log.note([CARD_NAMES[top]], zone, change > 0)
        fields[name] = value


_SHARED_ZONES = {"deck": "deck", "grave": "grave", "table": "table"}
_OWN_ZONES = [
    {"hand": f"hand{n}", "field": f"field{n}", "height": f"shrine{n}", "buried": f"shrine{n}"}
    for n in (1, 2)
]


def _plain(dtype: np.dtype[Any], value: Any, log: _Log) -> Any:
    """A record's `item()` in Python's own numbers and lists."""
    if dtype.subdtype:
        rows = value.tolist()
        return [_plain(dtype.base, row, log) for row in rows] if dtype.base.names else rows
    if not dtype.names:
        return value
    fields = {
        name: part if type(part) is int else _plain(dtype[name], part, log)
        for name, part in zip(dtype.names, value, strict=True)
    }
    return _Watched(fields, log)


def _clone(record: Any, log: _Log) -> Any:
    """The twin shares the record of the rule options, which no move changes."""
    twin = object.__new__(_Watched)
    fields = vars(twin)
    fields.update(vars(record), _log=log)
    for name in record._nested:
        part = fields[name]
        if type(part[0]) is _Watched:
            fields[name] = [_clone(each, log) for each in part]
        else:
            fields[name] = part.copy()
    return twin


class Trace:
    """A table, with the events that led to it. It never changes, so games can share one."""

    def __init__(self, state: State, log: _Log) -> None:
        self.state = state
        self._log = log

    @classmethod
    def at(cls, state: State) -> Self:
        """Starts from one of the core's states, with no events."""
        log = _Log()
        watched = _plain(STATE, state.item(), log)
        vars(watched)["_zones"] = _SHARED_ZONES
        for owner, zones in zip(watched.players, _OWN_ZONES, strict=True):
            vars(owner)["_zones"] = zones
        return cls(watched, log)

    @property
    def length(self) -> int:
        """How many items it has followed."""
        return self._log.item

    def movements(
        self, player: int | None = None, since: int = 0
    ) -> Iterator[tuple[int, Movement]]:
        """Each with its item; with a player, as that player saw it."""
        start = bisect_left(self._log.items, since)
        movements: Iterable[Movement] = self._log.movements[start:]
        if player:
            movements = map(_DISGUISES[player].get, movements, movements)
        return zip(self._log.items[start:], movements, strict=True)

    def after(self, items: Iterable[Item]) -> "Trace":
        """The trace that goes on with `items`, which must be legal."""
        old, log = self._log, _Log()
        log.item, log.items, log.movements = old.item, old.items.copy(), old.movements.copy()
        state = _clone(self.state, log)
        for item in items:
            if not is_chance(item.code):
                _show(state, state.mover, cards_of(item.code), log)
                play(state, item.code)
            else:
                card = card_of(item.code)
                if state.phase == STEAL_CARD:
                    _show(state, state.mover ^ 1, one(card), log)
                elif card == UNSEEN:  # the core only counts such a card
                    log.add("?", "deck", f"hand{state.mover + 1}")
                happen(state, card)
            log.item += 1
        return Trace(state, log)


def _show(state: State, seat: int, cards: int, log: _Log) -> None:
    """Learning what a `?` was moves no card."""
    if cards:
        log.muted = True
        reveal(state, seat, cards)
        log.muted = False
