"""A talk: all that an engine keeps from one line to the next. Most of it is never touched."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core.state import RULES
from shrine_ai._kernels.engine.memory import room_for
from shrine_ai._kernels.engine.orders import ORDERS, reset_orders
from shrine_ai._kernels.engine.settings import (
    BY_PLAYOUTS,
    MOST,
    SETTING_COUNT,
    SETTINGS,
    values_of,
)
from shrine_ai._kernels.game.game import GAME
from shrine_ai._kernels.game.rules import set_default_rules
from shrine_ai._kernels.text.text import open_text, text_field
from shrine_ai._kernels.ugi.declarations import MOST_LINE_BYTES

REPLY_ROOM = 4 * MOST_LINE_BYTES  # enough for `query view` of the longest position

# Who speaks. The last two have options of their own, and a bot has none of ours but Seed.
ENGINE_ONLY, ENGINE_WITH_FILES, BOT = range(3)

# What `obey` leaves to its host.
DONE, READY, GREET, ANSWER, RESIZE, SEARCH, OWN_OPTION = range(7)

_HISTORY_ROOM = 8 * (MOST_LINE_BYTES // 3)  # a game has fewer items than a third of its text
_GAME_WITH_ROOM = np.dtype([("game", GAME), ("game_room", "u1", (_HISTORY_ROOM,))])

TALK = np.dtype(
    [
        ("speaker", "i8"),
        ("rules", RULES),  # for the next position
        ("orders", ORDERS),
        ("most", SETTINGS),  # that the host allows
        ("earlier", SETTINGS),  # before this command
        ("command", "i8"),  # the one being obeyed
        ("is_searching", "i8"),
        # Lines that wait their turn are numbered from 1.
        ("queued", "i8"),
        ("obeyed", "i8"),
        ("stopped", "i8"),  # the last before a `stop`
        ("last_command", "i8"),  # the last that is not `isready`
        *((name, "i8") for name in ("unanswered", "answered")),  # of the `isready`s that wait
        ("has_position", "i8"),
        ("shown", "i8"),  # which of the games a search is given
        ("has_view", "i8", (3,)),
        *text_field("words", MOST_LINE_BYTES),  # after the command's name, tidied
        *text_field("position", MOST_LINE_BYTES),  # the game's; empty if it may not be extended
        ("games", _GAME_WITH_ROOM, (3,)),  # the position's, and then each player's view of it
    ]
)
Talk: TypeAlias = Any


@compact
def open_talk(talk: Talk, most_threads: int, most_hash: int, speaker: int) -> int:
    """Of zeroed memory. Returns `talk_room`."""
    talk.speaker = speaker
    set_default_rules(talk.rules)
    reset_orders(talk.orders)
    if speaker == BOT:
        talk.orders.settings.evaluator = BY_PLAYOUTS  # for `query odds`
    for index in range(SETTING_COUNT):
        values_of(talk.most)[index] = MOST[index]
    talk.most.threads, talk.most.hash_mb = most_threads, most_hash
    open_text(talk.words, MOST_LINE_BYTES)
    open_text(talk.position, MOST_LINE_BYTES)
    for index in range(3):
        talk.games[index].game.history.room = _HISTORY_ROOM
    return talk_room(talk)


@compact
def talk_room(talk: Talk) -> int:
    """What an engine needs for its settings."""
    return room_for(talk.orders.settings.threads, talk.orders.settings.hash_mb)
