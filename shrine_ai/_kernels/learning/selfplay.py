"""Whole games of the net alone. Their turns teach the critic, and their choices give siblings."""

from typing import Any

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.simd import load, store
from shrine_ai._kernels.belief.recall import play_and_note
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.rng import below
from shrine_ai._kernels.core.state import final_points
from shrine_ai._kernels.learning.arena import Arena, deal_for_training, explore, run_noted_chance
from shrine_ai._kernels.learning.siblings import add_siblings
from shrine_ai._kernels.nets.critic import forecast
from shrine_ai._kernels.nets.net import Nets, Network, reset
from shrine_ai._kernels.nets.policy import judge_moves, look_at

_TRACE = 0.7  # the lambda of TD(lambda), for each turn
_RANDOM_MOVES = 0.015
_TEMPERATURE = 0.025  # in `gap_unit`s


@routine
def play_games(
    arena: Arena, nets: Nets, positions: int, values: Any, critics: Any, turns: Any
) -> int:
    """Plays until so many choices have been made, and returns the number of games.

    Every game is played to its end, stand-offs too. Samples beyond the arrays' room are left out.
    """
    arena.positions = arena.value_pairs = arena.critic_pairs = arena.turn_samples = games = 0
    for index in range(3):
        reset(arena.judges[index].accumulator)
    for seat in range(2):
        reset(arena.appraising[seat])
    while arena.positions < positions:
        deal_for_training(arena.world, arena.rng)
        _play_game(arena, nets, values, critics, turns)
        games += 1
    return games


@inline
def _play_game(arena: Arena, nets: Nets, values: Any, critics: Any, turns: Any) -> None:
    world, judge, started = arena.world, arena.judges[2], 0
    while run_noted_chance(world, arena.rng):
        if world.turn > started:
            _record_turn(arena, nets.critic, arena.history[started], turns)
            started += 1
        chosen = 0
        if generate(world, judge.found) > 1:
            arena.positions += 1
            look_at(judge, world)
            best = judge_moves(judge, nets.value)
            if arena.value_pairs < len(values):
                add_siblings(arena, nets, best, values, critics)
            chosen = explore(judge, best, _TEMPERATURE, _RANDOM_MOVES, arena.rng)
            cost = judge.points[best] - judge.points[chosen]
            arena.history[started - 1].explored += (1 - 2 * world.mover) * cost
        play_and_note(world, judge.found.moves[chosen])
    _set_turn_targets(arena, started, turns)


@inline
def _record_turn(arena: Arena, critic: Network, turn: Any, samples: Any) -> None:
    turn.points, turn.turns = forecast(critic, arena.appraising, arena.world)
    turn.explored, turn.sample = 0.0, -1
    if below(arena.rng, 2) and arena.turn_samples < len(samples):  # neighbours teach much the same
        turn.sample = arena.turn_samples
        arena.turn_samples += 1
        for seat in range(2):
            store(load(arena.appraising[seat].slots), samples[turn.sample, 0, seat].slots)


@inline
def _set_turn_targets(arena: Arena, count: int, samples: Any) -> None:
    """Walks back through a game. What exploring cost either player is taken out of the result."""
    points, turns = final_points(arena.world, 0), 0.0
    for index in range(count - 1, -1, -1):
        turn = arena.history[index]
        points += turn.explored
        if turn.sample >= 0:
            samples[turn.sample, 0, 0].points, samples[turn.sample, 0, 0].turns = points, turns
        points = turn.points + _TRACE * (points - turn.points)
        turns = turn.turns + _TRACE * (turns - turn.turns) + 1
