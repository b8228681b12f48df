"""Samples of how two moves differ, from a rollout of each on the same cards.

A choice depends on that difference alone, which single positions teach only as the gap between two
noisy values. The value net learns it from the moves, and the critic from the turns that follow.
"""

import math
from typing import Any

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.core.rng import Rng, below, random_bits, uniform
from shrine_ai._kernels.core.state import OVER, final_points, is_decision
from shrine_ai._kernels.learning.arena import Arena
from shrine_ai._kernels.nets.critic import describe_world, forecast
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.nets.policy import UNSURE, Judge, describe_move, gap_unit, look_at
from shrine_ai._kernels.search.net.paired_chance import paired_outcome
from shrine_ai._kernels.search.net.shortlist import judge_shortlist

_HORIZON = 4  # turns of either player
_TRACE = 0.6  # the part of the result that each turn leaves to the later ones
_CLOSE = 0.12  # in `gap_unit`s: how near the best move its sibling tends to be
_ANY_SIBLING = 0.03  # of choices, so that bad moves stay known as bad
_DECIDED = 0.03  # points from a sure result; such choices are many, and teach little but the turns


@routine
def add_siblings(arena: Arena, nets: Nets, best: int, values: Any, critics: Any) -> None:
    """Perhaps adds a pair of samples for each net, of the choice that `judges[2]` has judged."""
    judge, seat = arena.judges[2], arena.world.mover
    sibling = _pick_sibling(judge, best, arena.rng)
    if sibling < 0:
        return
    row, critic_row = arena.value_pairs, arena.critic_pairs
    stream, both_go_on = random_bits(arena.rng), True
    for line in range(2):
        move, value = judge.found.moves[sibling if line else best], values[row, line, 0]
        if describe_move(judge, move, value.slots, nets.value.architecture) != UNSURE:
            return
        first, second = critics[critic_row, line, 0], critics[critic_row, line, 1]
        points, turns = _roll_out(arena, nets, move, stream, first.slots, second.slots)
        value.points, value.turns = 1 - points if seat else points, turns
        first.points, first.turns = points, turns - 1
        both_go_on &= turns > 0
    arena.value_pairs += 1
    arena.critic_pairs += both_go_on


@inline
def _pick_sibling(judge: Judge, best: int, rng: Rng) -> int:
    """Or -1. Close choices are taken more often."""
    points = judge.points[best]
    if below(rng, 8 if points < _DECIDED else 2 if points > 1 - _DECIDED else 1):
        return -1
    if uniform(rng) < _ANY_SIBLING:
        index = below(rng, judge.found.count - 1)
        return index + (index >= best)
    sibling, weights, unit = -1, 0.0, _CLOSE * gap_unit(judge, best)
    for index in range(judge.found.count):
        if index != best:
            weight = math.exp((judge.worth[index] - judge.worth[best]) / unit)
            weights += weight
            if uniform(rng) * weights < weight:
                sibling = index
    return sibling if uniform(rng) < 0.03 + 0.4 * min(weights, 1.0) else -1


@routine
def _roll_out(
    arena: Arena, nets: Nets, move: Move, stream: int, first: Any, second: Any
) -> tuple[float, float]:
    """The first player's points and the turns still to start. The next turn fills the slots."""
    line, start = arena.line, arena.world.turn
    copy_record(line, arena.world)
    counts, passed, points, turns, share = 0, 0, 0.0, 0.0, 1.0
    play_and_note(line, move)
    while line.phase != OVER:
        if line.turn > start + passed:
            passed += 1
            if passed == 1:
                describe_world(first, second, line, nets.critic.architecture)
            else:
                settled = share if passed == _HORIZON else share * (1 - _TRACE)
                outlook, left = forecast(nets.critic, arena.appraising, line)
                points, turns = points + settled * outlook, turns + settled * (passed + left)
                share -= settled
                if passed == _HORIZON:
                    return points, turns
        if is_decision(line):
            judge, best = arena.judges[line.mover], 0
            if generate(line, judge.found) > 1:
                look_at(judge, line)
                best = judge_shortlist(judge, nets.value)
            play_and_note(line, judge.found.moves[best])
        else:
            card, counts = paired_outcome(line, stream, counts)
            happen_and_note(line, card)
    return points + share * final_points(line, 0), turns + share * passed
