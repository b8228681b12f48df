import random

import pytest

from shrine_ai import Game, Rules
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.game import state_of
from shrine_ai._game.move import code_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.nets.policy import JUDGE, judge_moves, look_at
from shrine_ai._kernels.search.net.shortlist import judge_shortlist


@kernel
def judge_world(judge, net, world, briefly):
    generate(world, judge.found)
    look_at(judge, world)
    return judge_shortlist(judge, net) if briefly else judge_moves(judge, net)


def opinion(game, briefly):
    """The chosen move's code, and the worth of each move that was considered."""
    judge = new_record(JUDGE)
    best = judge_world(judge, shipped_nets().value, state_of(game), briefly)
    moves = judge["found"]["moves"][: judge["found"]["count"]].tolist()
    assert len(set(moves)) == len(moves)
    return moves[best], dict(zip(moves, judge["worth"].tolist(), strict=False))


@pytest.mark.parametrize(
    ("rules", "most_work"), [(Rules(), 0.8), (Rules("sum", "three", "recycle"), 0.9)], ids=str
)
def test_a_shortlist_saves_work_and_loses_little(rules, most_work):
    rng, losses, listed, legal = random.Random(1), [], 0, 0
    for seed in range(12):
        game = Game.from_seed(seed, rules)
        while game.mover and len(losses) < 300 * (seed + 1):
            (best, values), (chosen, some_values) = opinion(game, False), opinion(game, True)
            assert some_values.items() <= values.items() or list(some_values) == [chosen]
            losses.append(values[best] - values[chosen])
            listed, legal = listed + len(some_values), legal + len(values)
            moves = {code_of(move): move for move in game.legal_moves()}
            game.play(moves[best if rng.random() < 0.9 else rng.choice(sorted(moves))])
    assert listed < most_work * legal
    assert sum(losses) / len(losses) < 0.0005
