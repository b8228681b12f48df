"""One thread's search, of either kind: its memory, and the kernels that work on it."""

from collections.abc import Sequence
from typing import Any, Protocol

from shrine_ai._seam import searching
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.searching import TASK, Findings, Nets, Task, new_tree, new_workspace


class Searcher(Protocol):
    task: Task  # set it before a search
    glance: int  # the nodes for an answer that is due at once
    doubt: float  # how many times the usual share of a clock this choice deserves

    def run(self, nodes: int) -> None:
        """Searches so many nodes more, without the GIL."""

    def report(self, findings: Findings, team: Sequence[Any]) -> None:
        """Pools and ranks what it and the others have found. They may still be running."""


class NetSearcher:
    """Of `Evaluator=net`."""

    glance, doubt = 1, 1.0

    def __init__(self, memory: int, nets: Nets) -> None:
        self.task, self._nets = new_record(TASK), nets
        self.space, self.nodes, self.candidates = new_workspace(memory)

    def run(self, nodes: int) -> None:
        memory = self.nodes, self.candidates
        self.doubt = searching.search(self.task, self.space, self._nets, *memory, nodes)

    def report(self, findings: Findings, team: Sequence["NetSearcher"]) -> None:
        for each in team:
            searching.pool_rollouts(findings, each.task, each.space, each.candidates)
        searching.rank_rollouts(findings, self.task, self.space, self._nets)


class PlayoutSearcher:
    """Of `Evaluator=playout`."""

    glance, doubt = 16, 1.0

    def __init__(self, memory: int) -> None:
        self.task = new_record(TASK)
        self.tree, self.nodes, self.buckets = new_tree(memory)

    def run(self, nodes: int) -> None:
        searching.grow(self.task, self.tree, self.nodes, self.buckets, nodes)

    def report(self, findings: Findings, team: Sequence["PlayoutSearcher"]) -> None:
        for each in team:
            searching.pool_playouts(findings, each.task, each.tree)
        searching.rank_playouts(findings, self.task)
