"""Where the net plays alone: the memory of self-play, its deals, and matches between nets."""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.core.cards import NO_CARD, pick
from shrine_ai._kernels.core.chance import chance_pool
from shrine_ai._kernels.core.rng import RNG, Rng, below, uniform
from shrine_ai._kernels.core.state import DRAWN, OVER, STATE, State, final_points, is_decision
from shrine_ai._kernels.core.views import deal_at_random
from shrine_ai._kernels.nets.net import ACCUMULATOR, Network, reset
from shrine_ai._kernels.nets.policy import JUDGE, Judge, choose_move, gap_unit

TURN_LIMIT = 400

# A turn of the game under way, in the first player's points.
_TURN = np.dtype(
    [
        ("points", "f8"),  # the critic's opinion as it started
        ("turns", "f8"),
        ("explored", "f8"),  # what exploring cost in it
        ("sample", "i8"),  # the index of its sample, or -1
    ]
)
ARENA = np.dtype(
    [
        ("judges", JUDGE, (3,)),  # by seat, and one more for the game that rollouts branch from
        ("appraising", ACCUMULATOR, (2,)),
        ("world", STATE),
        ("line", STATE),  # of a rollout
        ("rng", RNG),
        ("history", _TURN, (2 * TURN_LIMIT,)),
        *((name, "f8") for name in ("draws", "turns")),  # the last match's, for each game
        # How many there are so far.
        *((name, "i8") for name in ("positions", "value_pairs", "critic_pairs", "turn_samples")),
    ]
)
Arena: TypeAlias = Any


@routine
def deal_for_training(world: State, rng: Rng) -> None:
    """Half of all games have the default rules, and some begin close to the turn limit."""
    variant = below(rng, 12) if below(rng, 2) else 0
    world.rules.heal_sum, world.rules.fizzle_three = variant & 1, variant >> 1 & 1
    world.rules.balance = variant >> 2
    world.rules.turn_limit = TURN_LIMIT if below(rng, 2) else 10 + below(rng, TURN_LIMIT)
    deal_at_random(world, rng)


@routine
def run_noted_chance(world: State, rng: Rng) -> bool:
    """`run_chance` for players who count cards."""
    while not is_decision(world):
        if world.phase == OVER:
            return False
        pool = chance_pool(world)
        happen_and_note(world, pick(pool, rng) if pool else NO_CARD)
    return True


@routine
def explore(judge: Judge, best: int, temperature: float, random_moves: float, rng: Rng) -> int:
    """Mostly the best move or one close to it, and now and then any move."""
    if uniform(rng) < random_moves:
        return below(rng, judge.found.count)
    chosen, weights, unit = best, 1.0, temperature * gap_unit(judge, best)
    for index in range(judge.found.count):
        gap = (judge.worth[best] - judge.worth[index]) / unit
        if index != best and gap < 6:
            weight = math.exp(-gap)
            weights += weight
            if uniform(rng) * weights < weight:
                chosen = index
    return chosen


@routine
def play_match(arena: Arena, net: Network, rival: Network, pairs: int) -> float:
    """The score of `net` against `rival` by the world's rules."""
    world, points, draws, turns = arena.world, 0.0, 0, 0
    for _ in range(pairs):
        deal = arena.rng.state
        for seat in range(2):
            arena.rng.state = deal
            deal_at_random(world, arena.rng)
            for each in range(2):
                reset(arena.judges[each].accumulator)
            while run_noted_chance(world, arena.rng):
                judge = arena.judges[world.mover]
                move = choose_move(judge, net if world.mover == seat else rival, world)
                play_and_note(world, move)
            draws += world.winner == DRAWN
            points += final_points(world, seat)
            turns += world.turn
    arena.draws, arena.turns = draws / (2 * pairs), turns / (2 * pairs)
    return points / (2 * pairs)
