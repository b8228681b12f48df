import numpy as np
import pytest

from shrine_ai import Engine, Game
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._game.game import knowledge_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.core.rng import new_rng
from shrine_ai._kernels.core.state import player
from shrine_ai._kernels.nets.net import ACCUMULATOR
from shrine_ai._kernels.search.net.likely_worlds import SAMPLER, next_world


@kernel
def sample_hands(hands, sampler, knowledge, reader, reading, rng):
    for index in range(len(hands)):
        next_world(sampler, knowledge, reader, reading, rng)
        hands[index] = player(sampler.world, sampler.world.mover ^ 1).hand


def test_hands_come_as_often_as_the_reader_weighs_them_and_few_are_weighed_in_vain():
    game, engine = Game.from_seed(2), Engine()
    while game.table().turn < 9:
        game.play(engine.search(game, nodes=1).move)
    hands, sampler = np.zeros(20_000, int), new_record(SAMPLER)
    given = knowledge_of(game), shipped_nets().reader, new_record(ACCUMULATOR), new_rng(1)
    sample_hands(hands, sampler, *given)
    means = np.array([np.mean(hands >> 2 * card & 3) for card in range(26)])
    read, counted = (
        np.array([it.odds(game, "hand").get(name, 0) for name in CARD_NAMES[:26]])
        for it in (engine, Engine(evaluator="playout"))
    )
    assert abs(means - read).max() < 0.02 < abs(means - counted).max() / 2
    assert sampler["offers"] / len(hands) == pytest.approx(2, abs=0.1)
