"""Moves compared by long rollouts of the net alone: no tree, and no trust in anyone's opinion."""

import numpy as np

from shrine_ai import Engine, Game, Net
from shrine_ai._engine.net import nets_of
from shrine_ai._game.game import knowledge_of
from shrine_ai._game.items import as_codes
from shrine_ai._game.move import code_of
from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import new_record
from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE
from shrine_ai._kernels.core.rng import scramble
from shrine_ai._kernels.search.net.likely_worlds import next_world
from shrine_ai._kernels.search.net.method import roll_out
from shrine_ai._kernels.search.net.rollout import open_rollout
from shrine_ai._kernels.search.net.tree import TREE, new_tree
from shrine_ai._kernels.search.net.workspace import WORKSPACE
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.playing import ITEMS
from shrine_ai._seam.searching import NETS

TO_THE_END = 10**6, 1.0  # a horizon and a trace


@routine
def roll_out_moves(space, knowledge, nets, tree, moves, horizon, trace, points):
    rollout, sampler, stride = space.rollout, space.sampler, 1 if trace < 1 else horizon
    for number in range(len(points)):
        next_world(sampler, knowledge, nets.reader, space.reading, space.rng)
        for index in range(len(moves)):
            open_rollout(rollout, sampler.world, sampler.stream, horizon, trace, stride)
            roll_out(space, nets, tree, moves[index])
            points[number, index] = rollout.long.settled.points


_POINTS = Buffer(np.dtype("f8"), 2)
_roll_out_moves = entry(
    roll_out_moves, WORKSPACE, KNOWLEDGE, NETS, TREE, ITEMS, int, float, _POINTS
)


def rollouts(game, moves, count, horizon, trace, seed):
    """The mover's points: a row for each world, and a column for each move."""
    space, points = new_record(WORKSPACE), np.zeros((count, len(moves)))
    space["rng"]["state"], codes = scramble(seed), as_codes(map(code_of, moves))
    given = space, knowledge_of(game), nets_of(Net.shipped()), new_tree(0), codes
    _roll_out_moves(*given, horizon, trace, points)
    return points


def choices(seeds, nodes):
    """Each real choice of the engine's games against itself: the game, and the search's result."""
    engine = Engine()
    for game in map(Game.from_seed, seeds):
        while game.mover:
            result = engine.search(game, nodes=nodes)
            if len(result.lines) > 1:
                yield game, result
            game.play(result.move)
