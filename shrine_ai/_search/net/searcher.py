"""The `Searcher` of `Evaluator=net`."""

import math
from collections import namedtuple
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from shrine_ai._belief.knowledge import Knowledge
from shrine_ai._core.moves import Move
from shrine_ai._jit.decorators import kernel
from shrine_ai._nets.net import Nets
from shrine_ai._nets.winrate import honest_winrate, stretch
from shrine_ai._search.interface import MOST_DOUBT, Z_95, Finding
from shrine_ai._search.net.candidates import CANDIDATE, Candidates, best_challenger, gap_error, hope
from shrine_ai._search.net.root import TRUST, open_search, root_moves, search_on
from shrine_ai._search.net.tree import Nodes
from shrine_ai._search.net.workspace import Workspace, new_workspace

_USUAL_HOPE = 0.004  # what the best challenger may still gain in a choice of ordinary doubt
_LEAST_DOUBT = 0.1

_Candidate: Any = cast(Any, namedtuple)(
    "_Candidate", CANDIDATE.names
)  # quicker to read than a record


class NetSearcher:
    """Each thread has its own worlds and tree, and an equal part of the trust in the net."""

    glance = 1

    def __init__(self, memory: int, nets: Nets, blur: float) -> None:
        self._workspace, self._nodes, self._candidates = new_workspace(memory)
        self._nets, self._blur = nets, float(blur)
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
            self._workspace,
            self._knowledge,
            self._nets,
            self._nodes,
            self._candidates,
            self._moves,
            self._trust,
            self._blur,
            nodes,
        )

    def doubt(self) -> float:
        if self._workspace["sound_moves"] == 1:
            return 0.0
        return min(max(self._hope / _USUAL_HOPE, _LEAST_DOUBT), MOST_DOUBT)

    def findings(self, team: Sequence["NetSearcher"]) -> list[Finding]:
        """The best move's margin is that of its winrate; another's, that of its gap to the best."""
        team = [each for each in team if each._workspace["moves"]]
        count, sound = len(self._moves), self._workspace["sound_moves"]
        gaps, variances, tries = [0.0] * count, [0.0] * count, [0] * count
        winrate = variance = 0.0
        for each in team:
            outlook = _Candidate(*each._workspace["outlook"].item())
            winrate += outlook.gap / len(team)
            variance += gap_error(outlook) ** 2
            rows = zip(
                each._candidates[:count].tolist(),
                each._workspace["tries"][:count].tolist(),
                strict=True,
            )
            for index, (row, nodes) in enumerate(rows):
                candidate = _Candidate(*row)
                gaps[index] += candidate.gap / len(team)
                variances[index] += gap_error(candidate) ** 2
                tries[index] += nodes
        order = sorted(range(count), key=lambda index: (index >= sound, -gaps[index]))
        variances[order[0]], best = variance, gaps[order[0]]
        values = [max(winrate + gap - best, 0) for gap in gaps[:sound]]
        values += [min(points, winrate) for points in gaps[sound:]]
        moves = self._candidates["move"][:count].tolist()
        return [
            Finding(
                honest_winrate(values[index]),
                Z_95 * stretch(values[index]) * math.sqrt(variances[index]) / len(team),
                tries[index],
                [moves[index]],
            )
            for index in order
        ]


@kernel
def _search(
    workspace: Workspace,
    knowledge: Knowledge,
    nets: Nets,
    nodes: Nodes,
    candidates: Candidates,
    moves: Any,
    trust: float,
    blur: float,
    count: int,
) -> float:
    """Searches `count` nodes more, and returns what the best challenger may still gain."""
    if not workspace.moves:
        found = root_moves(workspace, knowledge)
        found.count = len(moves)
        for index in range(len(moves)):
            found.moves[index] = moves[index]
        open_search(workspace, knowledge, nets.value, candidates, trust, blur)
        count -= 1
    search_on(workspace, knowledge, nets, nodes, candidates, count)
    chief = best_challenger(
        candidates, 0, workspace.sound_moves, workspace.leader, workspace.sweeps
    )
    return hope(candidates[chief], workspace.sweeps)
