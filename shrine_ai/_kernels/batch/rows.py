"""The games of a batch, compiled: a row holds a world and the move that is being built.

A game's seed decides its chance, so the seed and a log of the action ids are its whole history.
Each row has two logs, which its games use in turn, so that a game outlasts the step that ends it.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import prefetch
from shrine_ai._kernels.batch.actions import (
    DRAFT,
    MASK,
    begin,
    choose,
    chosen_move,
    is_offered,
    write_mask,
)
from shrine_ai._kernels.batch.observation import OBSERVATION, observe
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.core.cards import NO_CARD, Card, pick
from shrine_ai._kernels.core.chance import chance_pool
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.core.rng import RNG, mix
from shrine_ai._kernels.core.state import DRAWN, OVER, STATE, is_decision
from shrine_ai._kernels.core.views import deal_at_random

ROW = np.dtype(
    [
        ("game", "i8"),  # the number of the game under way, from 1
        ("seeds", "i8", (2,)),  # of each log's game
        ("logged", "i8", (2,)),  # how much each log holds
        ("rng", RNG),
        ("world", STATE),
        ("draft", DRAFT),
    ]
)
Row: TypeAlias = Any

# The arrays that users read: observations, masks, players, rewards, done and truncated.
OUTPUT_TYPES = (OBSERVATION, MASK, *map(np.dtype, (np.int8, np.float32, np.bool_, np.bool_)))
Outputs: TypeAlias = tuple[Any, Any, Any, Any, Any, Any]

ACCEPTED = -1

_LINE = 64  # of the processor's cache
_BUSY_BYTES = ROW.itemsize - MOVE_LIST.itemsize + 2 * _LINE  # a long list of moves is rare
_OBSERVATION_BYTES = OBSERVATION.itemsize


@routine
def start_rows(rows: Any, key: int, outputs: Outputs) -> None:
    """Deals the first games, under the rules that the rows hold."""
    for index in range(len(rows)):
        rows[index].seeds[0] = mix(key, index)
        deal_next(rows[index])
        show(rows[index], index, outputs)


@routine
def step_rows(rows: Any, logs: Any, actions: Any, outputs: Outputs) -> int:
    """Returns the length of the longest log; or ~ the first row whose action is illegal."""
    refused, longest = first_refused(rows, actions), 0
    if refused != ACCEPTED:
        return ~refused
    for index in range(len(rows)):
        fetch_ahead(rows, logs, index, outputs)
        row = rows[index]
        seat = row.world.mover
        act(row, logs, index, actions[index])
        if score(row, seat, index, outputs):
            deal_next(row)
        show(row, index, outputs)
        longest = max(longest, row.logged[row.game & 1])
    return int(longest)


@inline
def first_refused(rows: Any, actions: Any) -> int:
    for index in range(len(actions)):
        if not is_offered(rows[index].draft, actions[index]):
            return index
    return ACCEPTED


@inline
def fetch_ahead(rows: Any, logs: Any, index: int, outputs: Outputs) -> None:
    """A large batch outgrows the cache, and would spend most of its time waiting for memory."""
    soon, later = min(index + 1, len(rows) - 1), min(index + 2, len(rows) - 1)
    for offset in range(0, _BUSY_BYTES, _LINE):
        prefetch(rows[later], offset)
    for offset in range(0, _OBSERVATION_BYTES, _LINE):
        prefetch(outputs[0][later], offset)
    log = rows[soon].game & 1
    prefetch(logs[log, soon], rows[soon].logged[log])


@inline
def act(row: Row, logs: Any, index: int, action: int) -> bool:
    """Takes an offered action. True if that made a move, after which chance has run."""
    log = row.game & 1
    logs[log, index, row.logged[log]] = action
    row.logged[log] += 1
    if not choose(row.draft, action):
        return False
    play_and_note(row.world, chosen_move(row.draft))
    while is_chance_due(row):
        draw_chance(row)
    if row.world.phase != OVER:
        begin(row.draft, row.world)
    return True


@inline
def score(row: Row, seat: int, index: int, outputs: Outputs) -> bool:
    """Gives a player's reward, and tells whether the game is over."""
    _, _, _, rewards, done, truncated = outputs
    is_over, winner = row.world.phase == OVER, row.world.winner
    done[index], truncated[index] = is_over, is_over & (winner == DRAWN)
    rewards[index] = is_over * (int(winner == seat) - int(winner == seat ^ 1))
    return bool(is_over)


@inline
def show(row: Row, index: int, outputs: Outputs) -> None:
    observations, masks, players, _, _, _ = outputs
    observe(observations[index], row.world, row.world.mover, row.draft)
    write_mask(masks[index], row.draft)
    players[index] = row.world.mover + 1


@inline
def deal_next(row: Row) -> None:
    seed = game_seed(row)
    row.game += 1
    deal_after(row, seed)


@inline
def deal_after(row: Row, seed: int) -> None:
    """Replaces the game under way with the one that follows a seed's."""
    row.seeds[row.game & 1], row.logged[row.game & 1] = mix(seed, 0), 0
    deal(row)


@inline
def game_seed(row: Row) -> int:
    return int(row.seeds[row.game & 1])


@routine
def deal(row: Row) -> None:
    row.rng.state = mix(game_seed(row), -1)
    deal_at_random(row.world, row.rng)
    begin(row.draft, row.world)


@inline
def is_chance_due(row: Row) -> bool:
    return not is_decision(row.world) and row.world.phase != OVER


@inline
def draw_chance(row: Row) -> Card:
    pool = chance_pool(row.world)
    card = pick(pool, row.rng) if pool else NO_CARD
    happen_and_note(row.world, card)
    return card
