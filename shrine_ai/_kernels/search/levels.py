"""Playing below full strength: a weak player is a good one who sometimes lapses.

In a lapse they count no cards, hit the shrine whenever they can and with whatever they hold, draw
without a look at the graveyard, and let everything happen to them. They still see a sure result.
"""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.belief.belief import open_belief
from shrine_ai._kernels.belief.knowledge import Knowledge
from shrine_ai._kernels.belief.past_choices import forget
from shrine_ai._kernels.belief.recall import stop_counting
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import (
    ALLOW,
    DRAW,
    QUAD,
    SHRINE,
    Move,
    MoveList,
    add_if,
    argument_of,
    is_attack,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.rng import Rng, uniform
from shrine_ai._kernels.core.state import State
from shrine_ai._kernels.nets.net import Network
from shrine_ai._kernels.nets.policy import Judge, judge_moves, look_at
from shrine_ai._kernels.search.sure_results import put_soundest_first

TOP_LEVEL = 10
_PLAYOUTS_AT_LEVEL_ONE = 50


@routine
def nodes_at_level(level: int, nodes: int, has_net: int) -> int:
    """Caps a budget. One node of the net is a whole opinion, where one playout is a coin toss."""
    if level == TOP_LEVEL:
        return nodes
    return 1 if has_net else min(nodes, _PLAYOUTS_AT_LEVEL_ONE * level * level)


@routine
def choose_at_level(judge: Judge, net: Network, world: State, lapse_rate: float, rng: Rng) -> Move:
    """`choose_move` for a player who lapses in this share of their choices."""
    best = 0
    if generate(world, judge.found) > 1:
        look_at(judge, world)
        _narrow(judge.seen, judge.found, uniform(rng) < lapse_rate)
        best = judge_moves(judge, net)
    return int(judge.found.moves[best])


@routine
def narrow_to_level(knowledge: Knowledge, found: MoveList, lapses: bool) -> None:
    """Cuts `found` down to the moves that a level may play. A lapse also wipes the knowledge."""
    _narrow(knowledge["view"], found, lapses)
    if lapses:
        open_belief(knowledge.belief, knowledge["view"])
        for seat in range(2):
            forget(knowledge.past[seat])


@routine
def _narrow(view: State, found: MoveList, lapses: bool) -> None:
    count = found.count = put_soundest_first(view, found)[0]
    if lapses:
        stop_counting(view)
        has_obvious = False
        for index in range(count):
            has_obvious |= is_obvious(found.moves[index])
        found.count = 0
        for index in range(count):
            add_if(found, found.moves[index], is_obvious(found.moves[index]) == has_obvious)


@inline
def is_obvious(move: Move) -> bool:
    kind = kind_of(move)
    hits_shrine = (
        is_attack(move) or kind == QUAD or (is_dagger(move) and argument_of(move) == SHRINE)
    )
    return hits_shrine or kind == DRAW or kind == ALLOW
