"""The net in the other seat of each game."""

from typing import Any

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.batch.actions import next_action
from shrine_ai._kernels.batch.rows import (
    ACCEPTED,
    Outputs,
    Row,
    act,
    deal_after,
    deal_next,
    fetch_ahead,
    first_refused,
    game_seed,
    score,
    show,
)
from shrine_ai._kernels.core.rng import RNG, mix
from shrine_ai._kernels.core.state import OVER
from shrine_ai._kernels.nets.net import Network
from shrine_ai._kernels.nets.policy import Judge
from shrine_ai._kernels.search.levels import choose_at_level

_new_rng = stack_record(RNG)


@routine
def step_against(
    rows: Any, logs: Any, actions: Any, outputs: Outputs, player: tuple[Judge, Network, float]
) -> int:
    """`step_rows`, with the opponent's answers. With no actions, only the opponent plays.

    One kernel does both, so that the net is compiled once.
    """
    refused, longest = first_refused(rows, actions), 0
    if refused != ACCEPTED:
        return ~refused
    for index in range(len(rows)):
        fetch_ahead(rows, logs, index, outputs)
        row = rows[index]
        if len(actions):
            act(row, logs, index, actions[index])
            _play_other_seat(row, logs, index, player)
            if score(row, _learner(row), index, outputs):
                deal_next(row)
        _reach_learner(row, logs, index, player)
        show(row, index, outputs)
        longest = max(longest, row.logged[row.game & 1])
    return int(longest)


@inline
def _learner(row: Row) -> int:
    return game_seed(row) & 1


@inline
def _reach_learner(row: Row, logs: Any, index: int, player: tuple[Judge, Network, float]) -> None:
    _play_other_seat(row, logs, index, player)
    while row.world.phase == OVER:  # with a limit of one turn, the learner may never be asked
        deal_after(row, game_seed(row))
        _play_other_seat(row, logs, index, player)


@routine
def _play_other_seat(row: Row, logs: Any, index: int, player: tuple[Judge, Network, float]) -> None:
    judge, net, lapse_rate = player
    rng = _new_rng()  # not the row's, whose chance must replay without the net
    while row.world.phase != OVER and row.world.mover != _learner(row):
        rng.state = mix(game_seed(row), 1 + row.logged[row.game & 1])
        move = choose_at_level(judge, net, row.world, lapse_rate, rng)
        while not act(row, logs, index, next_action(row.draft, move)):
            pass
