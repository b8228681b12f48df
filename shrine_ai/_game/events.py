"""Which cards moved, as the core tells it."""

from typing import NamedTuple

import numpy as np

from shrine_ai._base.public import public
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._game.items import Codes
from shrine_ai._game.table import Table
from shrine_ai._seam import playing
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.playing import EVENT, WATCHED_STATE, State

# By the core's numbers.
ZONE_NAMES = (
    *(f"{zone}{player}" for zone in ("hand", "shrine", "field") for player in (1, 2)),
    *("grave", "table", "deck", "aside"),
)


@public
class Event(NamedTuple):
    """One movement of one card. A card that is turned up has the same source and target."""

    item: int  # the index in the history of the move or outcome that caused it
    card: str  # "?" if unseen, and "X" for the Joker
    source: str
    target: str


@public
class Preview(NamedTuple):
    """What a move does if the opponent allows it, up to the next card that chance decides."""

    events: list[Event]
    table: Table
    may_be_stopped: bool  # whether, by what the mover sees, the opponent may be able to foil it
    result: str | None


def trace(view: State, items: Codes, since: int = 0, first: int = 0) -> tuple[list[Event], State]:
    """The events of legal `items` from index `since` on, numbered from `first`; and their end."""
    after, room = new_record(WATCHED_STATE), 64 + 3 * max(len(items) - since, 0)
    while True:
        rows = np.empty(room, EVENT)
        count = playing.trace_items(after, view, items, since, rows)
        if count <= room:
            break
        room = count
    events = [
        Event(first + item, CARD_NAMES[card], ZONE_NAMES[source], ZONE_NAMES[target])
        for item, card, source, target in rows[:count].tolist()
    ]
    return events, after
