"""Moves compared by long rollouts of the net alone: no tree, and no trust in anyone's opinion."""

import numpy as np

from shrine_ai import Engine, Game, Net
from shrine_ai._engine.net import nets_of
from shrine_ai._game.game import knowledge_of
from shrine_ai._game.items import as_codes
from shrine_ai._game.move import code_of
from shrine_ai._jit.decorators import routine
from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE
from shrine_ai._kernels.core.rng import random_bits, scramble
from shrine_ai._kernels.core.state import player
from shrine_ai._kernels.search.net.likely_worlds import sample_likely_world
from shrine_ai._kernels.search.net.paired_chance import CYCLE
from shrine_ai._kernels.search.net.rollout import open_line, roll_out
from shrine_ai._kernels.search.net.tree import NODE
from shrine_ai._kernels.search.net.workspace import WORKSPACE, new_workspace
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.playing import ITEMS
from shrine_ai._seam.searching import CANDIDATES, NETS

TO_THE_END = 10**6, 1.0  # a horizon and a trace


@routine
def roll_out_moves(space, knowledge, nets, nodes, candidates, moves, horizon, trace, points):
    view, line, weight = knowledge["view"], space.line, 0.0
    space.seat = view.mover
    for sweep in range(len(points)):
        space.stream = space.stream + 1 if sweep % CYCLE else random_bits(space.rng) & -CYCLE
        weight = sample_likely_world(
            nets.reader, space.reading, knowledge, space.world, weight, line.world, 6, space.rng
        )
        player(space.world, space.seat ^ 1).shown = player(view, space.seat ^ 1).hand
        for index in range(len(moves)):
            open_line(line, space.world, horizon, trace, 1 if trace < 1 else horizon)
            line.in_tree = False
            roll_out(space, nets, nodes, candidates, moves[index])
            points[sweep, index] = line.long.points


_POINTS = Buffer(np.dtype("f8"), 2)
_roll_out_moves = entry(
    roll_out_moves, WORKSPACE, KNOWLEDGE, NETS, Buffer(NODE), CANDIDATES, ITEMS, int, float, _POINTS
)


def rollouts(game, moves, count, horizon, trace, seed):
    """The mover's points: a row for each world, and a column for each move."""
    (space, nodes, candidates), points = new_workspace(0), np.zeros((count, len(moves)))
    space["rng"]["state"], codes = scramble(seed), as_codes(map(code_of, moves))
    given = space, knowledge_of(game), nets_of(Net.shipped()), nodes, candidates, codes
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
