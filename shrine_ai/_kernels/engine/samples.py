"""Positions to measure on: real choices, evenly spread over a game that the engine plays."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.core.dealing import SEED_BYTES
from shrine_ai._kernels.engine.memory import Engine
from shrine_ai._kernels.engine.orders import ORDERS, reset_orders
from shrine_ai._kernels.engine.searches import begin_search, gather_findings
from shrine_ai._kernels.engine.settings import BY_PLAYOUTS
from shrine_ai._kernels.game.game import (
    GAME,
    catch_up,
    mover_of,
    play_item,
    start_dealt,
    start_view,
    table_of,
)
from shrine_ai._kernels.game.rules import Rules
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.text.text import Text

POSITIONS_PER_GAME = 8

_NODES = 100
_MOST_ITEMS = 1 << 14  # a game to the default turn limit has some 2,000
_GAME_WITH_ROOM = np.dtype([("game", GAME), ("game_room", "i8", (_MOST_ITEMS,))])

SAMPLE = np.dtype(
    [
        ("orders", ORDERS),
        ("is_searching", "i8"),
        ("count", "i8"),  # of choices
        ("choices", [("item_count", "i4"), ("player", "i4")], (_MOST_ITEMS,)),
        ("games", _GAME_WITH_ROOM, (3,)),  # the dealt one, and then each player's view
    ]
)
Sample: TypeAlias = Any


@compact
def open_sample(out: Text, sample: Sample, rules: Rules, seed: int) -> None:
    """Of zeroed memory, and a seed below 256."""
    game = sample.games[0].game
    for index in range(3):
        sample.games[index].game.history.room = 8 * _MOST_ITEMS
    game.seed[SEED_BYTES - 1] = seed
    copy_record(game.history.fields.rules, rules)
    start_dealt(game)
    for player in range(1, 3):
        start_view(out, sample.games[player].game, game, player)
    reset_orders(sample.orders)
    sample.orders.settings.evaluator, sample.orders.limits.nodes = BY_PLAYOUTS, _NODES


@compact
def sample_on(out: Text, sample: Sample, engine: Engine, nets: Nets) -> bool:
    """Whether it has begun a search, which the host steps to its end before it calls again."""
    game = sample.games[0].game
    if sample.is_searching:
        gather_findings(engine, nets, 0.0)
        choice = sample.choices[sample.count]
        choice.item_count, choice.player = game.history.count, mover_of(table_of(game))
        sample.count += engine.findings.count > 1
        sample.is_searching = 0
        if play_item(out, game, engine.findings.lines[0].pv[0]):
            return False
    mover = mover_of(table_of(game))
    if mover:
        view = sample.games[mover].game
        catch_up(out, view, game, mover, game.history.count)
        sample.is_searching = begin_search(out, engine, nets, sample.orders, view, 0.0) > 0
    return bool(sample.is_searching)


@compact
def show_position(out: Text, sample: Sample, index: int) -> None:
    """Once the game is over, makes `games[1]` the mover's view of one of POSITIONS_PER_GAME."""
    choice = sample.choices[sample.count * (2 * index + 1) // (2 * POSITIONS_PER_GAME)]
    game, view = sample.games[0].game, sample.games[1].game
    start_view(out, view, game, choice.player)
    catch_up(out, view, game, choice.player, choice.item_count)
