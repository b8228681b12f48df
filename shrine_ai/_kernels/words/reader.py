"""Whom the words are for: the player who is "you", the names, and the language."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, inline
from shrine_ai._kernels.core.items import ALL_SEEING
from shrine_ai._kernels.game.templates import BAD_POSITION, NO_ROOM, refuse
from shrine_ai._kernels.text.text import TEXT, Text
from shrine_ai._kernels.text.writing import put_span
from shrine_ai._kernels.words.codes import NAMES, with_byte

ENGLISH, OWN = range(2)  # tongues
MOST_ENTRIES = 900
_SLOTS = 1021

# Its key, and its text in each tongue, as places in the reader's `text`. An end of 0 means none.
ENTRY = np.dtype([("code", "i8"), ("key", "i8"), ("starts", "i4", (2,)), ("ends", "i4", (2,))])
# A block, like its text.
READER = np.dtype(
    [
        ("player", "i8"),  # a viewer
        ("tongue", "i8"),  # of the next language that is added
        ("count", "i8"),
        ("entries", ENTRY, (_SLOTS,)),
        ("text", TEXT),
    ]
)
Reader: TypeAlias = Any


@compact
def set_player(out: Text, reader: Reader, viewer: int) -> int:
    if not 0 <= viewer <= ALL_SEEING:
        cause = "a player is 1 or 2, or 0 for a spectator, not <number>"
        return refuse(out, BAD_POSITION, cause, viewer)
    reader.player = viewer
    return 0


@compact
def set_name(out: Text, reader: Reader, player: int, name: Text) -> int:
    """Player 0 is the opponent of whoever is spoken to."""
    store, size = reader.text, min(name.size, name.room)
    if store.size + size > store.room:
        return NO_ROOM
    put_span(store, name, 0, size)
    keep(reader, name_code(min(max(player, 0), 2)), ENGLISH, store.size - size, store.size - size)
    return 0


@compact
def name_code(player: int) -> int:
    return with_byte(NAMES, player)


@compact
def keep(reader: Reader, code: int, tongue: int, key: int, start: int) -> None:
    """The reader's text ends with an entry's key, and from `start` on with what it says."""
    entry = entry_of(reader, code)
    reader.count += entry.code == 0
    entry.code, entry.starts[tongue], entry.ends[tongue] = code, start, reader.text.size
    if tongue == ENGLISH:
        entry.key = key


@compact
def span_of(reader: Reader, code: int, tongue: int) -> tuple[int, int]:
    """In English, if the tongue lacks it. The end is 0 if that does too."""
    entry = entry_of(reader, code)
    tongue = tongue if entry.ends[tongue] else ENGLISH
    return int(entry.starts[tongue]), int(entry.ends[tongue])


@inline
def entry_of(reader: Reader, code: int) -> Any:
    """Or the empty one where it would be kept."""
    return reader.entries[_slot_of(reader, code)]


@compact
def _slot_of(reader: Reader, code: int) -> int:
    slot = code % _SLOTS
    while reader.entries[slot].code != code and reader.entries[slot].code:
        slot = (slot + 1) % _SLOTS
    return slot
