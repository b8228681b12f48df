import itertools

import numpy as np
import pytest

from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import allocate, copy_record, new_record
from shrine_ai._kernels.core.chance import run_chance
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import FIZZLE, MOVE_LIST, kind_of
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.playout import play_out
from shrine_ai._kernels.core.rng import below, new_rng
from shrine_ai._kernels.core.state import STATE
from shrine_ai._kernels.core.views import deal_at_random


@kernel
def play_both_ways(fast, plain, decisions, found, rng):
    """After an opening that spares hands and so fills fields, each game is finished twice."""
    for game in range(len(fast)):
        world = plain[game]
        deal_at_random(world, rng)
        for _ in range(game % 300):
            if run_chance(world, rng):
                move = found.moves[below(rng, generate(world, found))]
                play(world, found.moves[0] if kind_of(move) == FIZZLE else move)
        copy_record(fast[game], world)
        seed = rng.state
        decisions[0, game] = play_out(fast[game], rng)
        rng.state = seed
        while run_chance(world, rng):
            play(world, found.moves[below(rng, generate(world, found))])
            decisions[1, game] += 1


@pytest.mark.parametrize("options", [*itertools.product((0, 1), (0, 1), (0, 1, 2))], ids=str)
def test_play_out_makes_the_choices_of_a_plain_loop_over_generate(options):
    fast, plain, decisions = allocate(STATE, 3000), allocate(STATE, 3000), np.zeros((2, 3000), int)
    plain["rules"] = (400, *options)
    play_both_ways(fast, plain, decisions, new_record(MOVE_LIST), new_rng(1))
    assert decisions.mean() > 50
    assert np.array_equal(*decisions)
    assert fast.tobytes() == plain.tobytes()
