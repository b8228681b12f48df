"""Whole games, as the bench times them."""

from typing import Any

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.core.chance import run_chance
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.playout import play_out
from shrine_ai._kernels.core.rng import Rng
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.core.views import deal_at_random
from shrine_ai._kernels.nets.net import Network
from shrine_ai._kernels.nets.policy import choose_move


@routine
def play_random_games(world: State, rng: Rng, games: int) -> int:
    """Returns the number of decisions."""
    decisions = 0
    for _ in range(games):
        deal_at_random(world, rng)
        decisions += play_out(world, rng)
    return decisions


@routine
def play_net_games(world: State, judges: Any, net: Network, rng: Rng, games: int) -> int:
    """Returns the number of moves that the net valued."""
    evaluations = 0
    for _ in range(games):
        deal_at_random(world, rng)
        while run_chance(world, rng):
            judge = judges[world.mover]
            move = choose_move(judge, net, world)
            evaluations += judge.found.count * (judge.found.count > 1)
            play(world, move)
    return evaluations
