"""Games of the net alone, which give the value net and the critic their targets."""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._core.chance import run_chance
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import Move
from shrine_ai._core.play import play
from shrine_ai._core.rng import RNG, Rng, below, uniform
from shrine_ai._core.state import DRAWN, OVER, STATE, State, final_points
from shrine_ai._core.views import deal_at_random
from shrine_ai._jit.decorators import inline, kernel, routine
from shrine_ai._jit.simd import load, store
from shrine_ai._nets.critic import appraise
from shrine_ai._nets.net import ACCUMULATOR, Net, Nets, chance_from, reset
from shrine_ai._nets.policy import (
    JUDGE,
    SURE,
    UNSURE,
    Judge,
    choose_move,
    describe_move,
    judge_moves,
    look_at,
)

TURN_LIMIT = 400
MAX_CHOICES = 1024  # a longer game is cut short

_CHOICE = np.dtype(
    [
        ("seat", "i8"),
        ("turn", "i8"),  # the index of its turn's sample
        ("sample", "i8"),  # its index, or -1 if it gives none
        ("best", "f8"),  # the mover's expected points after the best move
        ("chosen", "f8"),  # and after the move played
    ]
)
ARENA = np.dtype(
    [
        ("judges", JUDGE, (2,)),
        ("appraising", ACCUMULATOR, (2,)),
        ("world", STATE),
        ("rng", RNG),
        ("choices", _CHOICE, (MAX_CHOICES,)),
        ("values", "i8"),  # how many samples the value net has so far
        ("turns", "i8"),  # and the critic
    ]
)
Arena: TypeAlias = Any

_TRACE, _CRITIC_TRACE = 0.7, 0.6  # the lambda of TD(lambda), for each choice and for each turn
_IMPATIENCE = 0.0002  # what each choice takes off a lead, so that a won game is soon finished
_RANDOM_MOVES = 0.03
_TEMPERATURE = 0.025  # in log-odds
# Stalled games, and above all games that are as good as decided, would fill the samples with
# positions that teach little. So they are cut short, except for a few that teach how to finish.
LONGEST_STRETCH = 160  # turns
_PLAYED_OUT = 0.15
_DECIDED = 2.9  # log-odds: 95%
_CUT_SHARE = 0.12  # of the choices in a decided game


@kernel
def play_games(
    arena: Arena, nets: Nets, rival: Net, rival_share: float, values: Any, turns: Any
) -> int:
    """Plays until `values` or `turns` is nearly full, and returns the number of games."""
    arena.values = arena.turns = games = 0
    while arena.values + MAX_CHOICES <= len(values) and arena.turns + LONGEST_STRETCH <= len(turns):
        rival_seat = below(arena.rng, 2) if uniform(arena.rng) < rival_share else -1
        deal_for_training(arena.world, arena.rng)
        _play_game(arena, nets, rival, rival_seat, values, turns)
        games += 1
    return games


@routine
def deal_for_training(world: State, rng: Rng) -> None:
    """Half of all games have the default rules, and some begin close to the turn limit."""
    variant = below(rng, 12) if below(rng, 2) else 0
    world.rules.heal_sum, world.rules.fizzle_three = variant & 1, variant >> 1 & 1
    world.rules.balance = variant >> 2
    world.rules.turn_limit = TURN_LIMIT if below(rng, 2) else 10 + below(rng, TURN_LIMIT)
    deal_at_random(world, rng)


@inline
def _play_game(
    arena: Arena, nets: Nets, rival: Net, rival_seat: int, values: Any, turns: Any
) -> None:
    world, made, plays_out = arena.world, 0, is_played_out(arena.rng)
    net, first_turn = nets.value, arena.turns
    for seat in range(2):
        reset(arena.judges[seat].accumulator)
        reset(arena.appraising[seat])
    while run_chance(world, arena.rng) and world.turn <= LONGEST_STRETCH and made < MAX_CHOICES:
        if world.turn > arena.turns - first_turn:
            _record_turn(arena, nets.critic, turns)
        judge, index = arena.judges[world.mover], 0
        if generate(world, judge.found) > 1:
            look_at(judge, world)
            best = judge_moves(judge, rival if world.mover == rival_seat else net)
            index = explore(judge, best, _TEMPERATURE, _RANDOM_MOVES, arena.rng)
            if world.mover == rival_seat:  # to the present net, a past one's move is exploration
                reset(judge.accumulator)
                best = judge_moves(judge, net)
                reset(judge.accumulator)
            choice = arena.choices[made]
            made += 1
            choice.seat, choice.turn, choice.sample = world.mover, arena.turns - 1, -1
            choice.best = chance_from(judge.log_odds[best])
            choice.chosen = chance_from(judge.log_odds[index])
            move = judge.found.moves[index]
            if world.mover != rival_seat and record_move(judge, move, values[arena.values]):
                choice.sample = arena.values
                arena.values += 1
            if not plays_out and is_cut_short(judge.log_odds[best], arena.rng):
                break
        play(world, judge.found.moves[index])
    for seat in range(2):
        _set_targets(arena, made, seat, values)
    _set_turn_targets(arena, made, first_turn, turns)


@inline
def is_played_out(rng: Rng) -> bool:
    return uniform(rng) < _PLAYED_OUT


@inline
def is_cut_short(log_odds: float, rng: Rng) -> bool:
    return _DECIDED < abs(log_odds) < SURE and uniform(rng) < _CUT_SHARE


@routine
def explore(judge: Judge, best: int, temperature: float, random_moves: float, rng: Rng) -> int:
    """Mostly the best move or one close to it, and now and then any move."""
    if uniform(rng) < random_moves:
        return below(rng, judge.found.count)
    chosen, weights = best, 1.0
    for index in range(judge.found.count):
        gap = (judge.log_odds[best] - judge.log_odds[index]) / temperature
        if index != best and gap < 6:
            weight = math.exp(-gap)
            weights += weight
            if uniform(rng) * weights < weight:
                chosen = index
    return chosen


@routine
def record_move(judge: Judge, move: Move, sample: Any) -> bool:
    """Writes the net's input for a move, unless the move ends the game and so has none."""
    return describe_move(judge, move, sample.slots) == UNSURE


@inline
def _record_turn(arena: Arena, critic: Net, turns: Any) -> None:
    """Until the game ends, the target is the critic's own opinion."""
    turns[arena.turns, 0].target = appraise(critic, arena.appraising, arena.world)
    for seat in range(2):
        store(load(arena.appraising[seat].slots), turns[arena.turns, seat].slots)
    arena.turns += 1


@inline
def _set_targets(arena: Arena, made: int, seat: int, samples: Any) -> None:
    """Walks back through a game. What exploring cost either player is taken out of the result."""
    world = arena.world
    is_known = world.phase == OVER
    outcome = final_points(world, seat)
    for index in range(made - 1, -1, -1):
        choice = arena.choices[index]
        if choice.seat != seat:
            outcome -= choice.best - choice.chosen
            continue
        if not is_known:
            outcome, is_known = choice.chosen, True
        outcome += _IMPATIENCE * (0.5 - outcome)
        if choice.sample >= 0:
            samples[choice.sample].target = outcome
        outcome = choice.best + _TRACE * (outcome - choice.chosen)


@inline
def _set_turn_targets(arena: Arena, made: int, first_turn: int, turns: Any) -> None:
    """`_set_targets` for the critic, whose outcomes are the first player's."""
    is_known, outcome = arena.world.phase == OVER, final_points(arena.world, 0)
    for index in range(arena.turns - 1, first_turn - 1, -1):
        opinion = turns[index, 0].target
        while made and arena.choices[made - 1].turn == index:
            made -= 1
            choice = arena.choices[made]
            outcome += (1 - 2 * choice.seat) * (choice.best - choice.chosen)
        if not is_known:
            outcome, is_known = opinion, True
        outcome += _IMPATIENCE * (0.5 - outcome)
        turns[index, 0].target = outcome
        outcome = opinion + _CRITIC_TRACE * (outcome - opinion)


@kernel
def play_match(arena: Arena, net: Net, rival: Net, pairs: int) -> Any:
    """The score of `net` against `rival` under the default rules, and the share of draws."""
    world, points, draws = arena.world, 0.0, 0
    world.rules.heal_sum = world.rules.fizzle_three = world.rules.balance = 0
    world.rules.turn_limit = TURN_LIMIT
    for _ in range(pairs):
        deal = arena.rng.state
        for seat in range(2):
            arena.rng.state = deal
            deal_at_random(world, arena.rng)
            reset(arena.judges[seat].accumulator)
            reset(arena.judges[seat ^ 1].accumulator)
            while run_chance(world, arena.rng):
                judge = arena.judges[world.mover]
                play(world, choose_move(judge, net if world.mover == seat else rival, world))
            draws += world.winner == DRAWN
            points += final_points(world, seat)
    return points / (2 * pairs), draws / (2 * pairs)
