"""What the engine asks of a method of search."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from shrine_ai._belief.knowledge import Knowledge
from shrine_ai._core.moves import Move

Z_95 = 1.96
MOST_DOUBT = 3.0


class Finding(NamedTuple):
    """What a search has found out about one move at the root."""

    winrate: float
    margin: float
    nodes: int
    pv: list[Move]  # the move itself, then the likeliest to follow
    turns_left: float | None = None  # after the present one, with the best move; None if unknown


class Searcher(Protocol):
    """One thread's search. Its results depend on what `start` was given and on the node count."""

    glance: int  # the nodes for an answer that is due at once

    def start(self, knowledge: Knowledge, moves: Sequence[Move], seed: int, team: int) -> None:
        """Forgets the last search, to choose among `moves` as one of `team` threads.

        `knowledge` is only ever read.
        """

    def run(self, nodes: int) -> None:
        """Searches so many nodes more, without the GIL."""

    def doubt(self) -> float:
        """How many times the usual share of a clock this choice deserves, up to MOST_DOUBT."""

    def findings(self, team: Sequence[Any]) -> list[Finding]:
        """What it and the others have found, best first. They may still be running."""
