"""A history: the fields that a game began with, and its items so far.

A *viewer* is a player, 1 or 2, a SPECTATOR, or ALL_SEEING for all that the history holds.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, inline
from shrine_ai._jit.memory import array_after
from shrine_ai._kernels.core.cards import UNSEEN
from shrine_ai._kernels.core.events import HAND
from shrine_ai._kernels.core.items import ALL_SEEING, as_seen_by, card_of, is_chance
from shrine_ai._kernels.core.setup import SETUP
from shrine_ai._kernels.game.fields import hide_fields, put_fields
from shrine_ai._kernels.game.spelling import put_item
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put

# A block, whose room holds the items.
HISTORY = np.dtype([("fields", SETUP), ("count", "i8"), ("room", "i8")])
History: TypeAlias = Any

_items_of = array_after("i8")


@compact
def item_at(history: History, index: int, viewer: int) -> int:
    item = int(_items_of(history)[index])
    return item if viewer == ALL_SEEING else as_seen_by(item, viewer)


@inline
def has_room(history: History, items: int) -> bool:
    return bool(history.count + items <= history.room >> 3)


@compact
def append(history: History, item: int) -> None:
    """Only if it `has_room`."""
    _items_of(history)[history.count] = item
    history.count += 1


@compact
def put_position(out: Text, history: History, viewer: int) -> None:
    """As "fen FIELDS moves ITEMS"."""
    put_position_at(out, history, viewer, history.count)


@compact
def put_position_at(out: Text, history: History, viewer: int, count: int) -> None:
    """Of the first `count` items."""
    put(out, "fen ")
    put_fields(out, history.fields, viewer)
    put(out, " moves " if count else "")
    _put_first_items(out, history, viewer, count)


@compact
def put_items(out: Text, history: History, viewer: int) -> None:
    """With blanks between."""
    _put_first_items(out, history, viewer, history.count)


@compact
def _put_first_items(out: Text, history: History, viewer: int, count: int) -> None:
    for index in range(count):
        put(out, " " if index else "")
        put_item(out, item_at(history, index, viewer))


@compact
def hide_history(history: History, viewer: int) -> None:
    """Leaves of it what a viewer has seen."""
    hide_fields(history.fields, viewer)
    for index in range(history.count):
        _items_of(history)[index] = item_at(history, index, viewer)


@compact
def hides_cards(history: History) -> bool:
    """Whether a first hand or a draw is written as `?`."""
    fields, hides = history.fields, False
    for zone in range(HAND, HAND + 2):
        hides |= fields.sizes[zone] > 0 and fields.cards[zone, fields.sizes[zone] - 1] == UNSEEN
    for index in range(history.count):
        item = item_at(history, index, ALL_SEEING)
        hides |= is_chance(item) and card_of(item) == UNSEEN
    return hides
