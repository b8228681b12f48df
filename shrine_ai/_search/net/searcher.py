"""The `Searcher` of `Evaluator=net`."""

import math
from collections import namedtuple
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from shrine_ai._belief.knowledge import KNOWLEDGE, Knowledge
from shrine_ai._core.moves import Move
from shrine_ai._jit.decorators import kernel
from shrine_ai._jit.memory import boxed, new_record
from shrine_ai._nets.architectures import ARCHITECTURES
from shrine_ai._nets.fitted import WinrateCurve
from shrine_ai._nets.net import Nets
from shrine_ai._nets.net_file import shipped_nets
from shrine_ai._search.interface import MOST_DOUBT, Z_95, Finding
from shrine_ai._search.net.candidates import CANDIDATE, Candidates, best_challenger, gap_error, hope
from shrine_ai._search.net.root import TRUST, open_search, root_moves, search_on
from shrine_ai._search.net.tree import Nodes
from shrine_ai._search.net.workspace import new_workspace

_USUAL_HOPE = 0.004  # what the best challenger may still gain in a choice of ordinary doubt
_LEAST_DOUBT = 0.1

# Quicker to read than a record.
_Candidate: Any = cast(Any, namedtuple)("_Candidate", CANDIDATE.names)


class NetSearcher:
    """Each thread has its own worlds and tree, and an equal part of the trust in the net."""

    glance = 1

    def __init__(self, memory: int, nets: Nets) -> None:
        self._workspace, self._nodes, self._candidates = new_workspace(memory)
        self._nets, self._curve = nets, WinrateCurve(nets.fitted)
        self._knows_turns = ARCHITECTURES[int(nets.value["architecture"])]["value"].outputs > 1
        self._knowledge: Knowledge = None
        self._moves = np.zeros(0, np.int64)
        self._trust = TRUST
        self._hope = 0.0

    def start(self, knowledge: Knowledge, moves: Sequence[Move], seed: int, team: int) -> None:
        self._knowledge, self._moves = knowledge, np.array(moves, np.int64)
        self._workspace["rng"]["state"] = seed
        self._workspace["moves"] = 0
        self._trust = TRUST / team

    def run(self, nodes: int) -> None:
        self._hope = _search(
            boxed(self._workspace),
            boxed(self._knowledge),
            self._nets,
            self._nodes,
            self._candidates,
            self._moves,
            self._trust,
            nodes,
        )

    def doubt(self) -> float:
        if self._workspace["sound_moves"] == 1:
            return 0.0
        return min(max(self._hope / _USUAL_HOPE, _LEAST_DOUBT), MOST_DOUBT)

    def findings(self, team: Sequence["NetSearcher"]) -> list[Finding]:
        """The best move's margin is that of its winrate; another's, that of its gap to the best.

        The best move is the one of most worth. The others follow by their winrates, none of which
        is given as higher than the best's.
        """
        team = [each for each in team if each._workspace["moves"]]
        count, sound = len(self._moves), int(self._workspace["sound_moves"])
        outlook = _mean([each._workspace["outlook"].item() for each in team])
        rows = zip(*(each._candidates[:count].tolist() for each in team), strict=True)
        moves = list(map(_mean, rows))
        tries = np.sum([each._workspace["tries"][:count] for each in team], axis=0).tolist()
        best = max(range(sound), key=lambda index: moves[index].worth)
        top = outlook.points
        values = [top + move.points - moves[best].points for move in moves[:sound]]
        values = [min(max(it, 0), top) for it in values + [move.points for move in moves[sound:]]]
        order = sorted(range(count), key=lambda it: (it != best, it >= sound, -values[it]))
        return [
            Finding(
                self._curve(values[index]),
                Z_95
                * self._curve.slope(values[index])
                * (outlook if index == best else moves[index]).error,
                tries[index],
                [moves[index].move],
                outlook.turns if self._knows_turns else None,
            )
            for index in order
        ]


def compile_search() -> None:
    """Compiles or loads the search, and nothing else, by a search that has nothing to do."""
    searcher = NetSearcher(0, shipped_nets())
    searcher.start(new_record(KNOWLEDGE), [], 0, 1)
    searcher._workspace["moves"] = 1  # as if it were open
    searcher.run(0)


class _Gaps(NamedTuple):
    move: Move
    worth: float
    points: float
    turns: float
    error: float


def _mean(rows: Sequence[tuple[Any, ...]]) -> _Gaps:
    """Of what each thread knows of one candidate."""
    worth = points = turns = variance = 0.0
    for each in map(_Candidate._make, rows):
        worth, points, turns = worth + each.gap, points + each.points_gap, turns + each.turns_gap
        variance += gap_error(each) ** 2
    count = len(rows)
    return _Gaps(
        each.move, worth / count, points / count, turns / count, math.sqrt(variance) / count
    )


@kernel
def _search(
    workspaces: Any,
    knowledges: Any,
    nets: Nets,
    nodes: Nodes,
    candidates: Candidates,
    moves: Any,
    trust: float,
    count: int,
) -> float:
    """Searches `count` nodes more, and returns what the best challenger may still gain."""
    workspace, knowledge = workspaces[0], knowledges[0]
    if not workspace.moves:
        found = root_moves(workspace, knowledge)
        found.count = len(moves)
        for index in range(len(moves)):
            found.moves[index] = moves[index]
        open_search(workspace, knowledge, nets.value, candidates, trust)
        count -= 1
    search_on(workspace, knowledge, nets, nodes, candidates, count)
    chief = best_challenger(
        candidates, 0, workspace.sound_moves, workspace.leader, workspace.sweeps
    )
    return hope(candidates[chief], workspace.sweeps)
