"""Playing below full strength: a weak player is a good one who sometimes lapses.

In a lapse they count no cards, hit the shrine whenever they can and with whatever they hold, draw
without a look at the graveyard, and let everything happen to them. They still see a sure result.
"""

from collections.abc import Sequence

from shrine_ai._belief.belief import open_belief
from shrine_ai._belief.knowledge import Knowledge
from shrine_ai._belief.past_choices import forget
from shrine_ai._belief.recall import stop_counting
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import (
    ALLOW,
    DRAW,
    MOVE_LIST,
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
from shrine_ai._core.rng import Rng, scramble, uniform
from shrine_ai._core.state import State
from shrine_ai._jit.decorators import inline, kernel, routine
from shrine_ai._jit.memory import clone_record, new_record
from shrine_ai._nets.net import Net
from shrine_ai._nets.policy import Judge, judge_moves, look_at
from shrine_ai._search.interface import Finding, Searcher
from shrine_ai._search.sure_results import put_soundest_first


class LapsingSearcher:
    """Another `Searcher`, whose best move is the best of those that a level may play."""

    def __init__(self, searcher: Searcher, lapse_rate: float) -> None:
        self._searcher, self._lapse_rate, self.glance = searcher, lapse_rate, searcher.glance
        self._allowed = new_record(MOVE_LIST)

    def start(self, knowledge: Knowledge, moves: Sequence[Move], seed: int, team: int) -> None:
        own_knowledge, allowed = clone_record(knowledge), self._allowed
        allowed["count"], allowed["moves"][: len(moves)] = len(moves), moves
        _narrow_choice(own_knowledge, allowed, scramble(seed) % 2**32 < self._lapse_rate * 2**32)
        self._searcher.start(own_knowledge, moves, seed, team)

    def run(self, nodes: int) -> None:
        self._searcher.run(nodes)

    def doubt(self) -> float:
        return self._searcher.doubt()

    def findings(self, team: Sequence["LapsingSearcher"]) -> list[Finding]:
        found = self._searcher.findings([each._searcher for each in team])
        allowed = self._allowed["moves"][: self._allowed["count"]].tolist()
        best = next(each for each in found if each.pv[0] in allowed)
        return [best, *(each for each in found if each is not best)]


@routine
def choose_at_level(judge: Judge, net: Net, world: State, lapse_rate: float, rng: Rng) -> Move:
    """`choose_move` for a player who lapses in this share of their choices."""
    best = 0
    if generate(world, judge.found) > 1:
        look_at(judge, world)
        _narrow(judge.seen, judge.found, uniform(rng) < lapse_rate)
        best = judge_moves(judge, net)
    return int(judge.found.moves[best])


@kernel
def _narrow_choice(knowledge: Knowledge, found: MoveList, lapses: bool) -> None:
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
            has_obvious |= _is_obvious(found.moves[index])
        found.count = 0
        for index in range(count):
            add_if(found, found.moves[index], _is_obvious(found.moves[index]) == has_obvious)


@inline
def _is_obvious(move: Move) -> bool:
    kind = kind_of(move)
    hits_shrine = (
        is_attack(move) or kind == QUAD or (is_dagger(move) and argument_of(move) == SHRINE)
    )
    return hits_shrine or kind == DRAW or kind == ALLOW
