"""What the engine asks of a method of search."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from shrine_ai._core.moves import Move
from shrine_ai._search.knowledge import Knowledge

MAX_PV = 8

# What a search has found out about one move at the root.
ROOT_LINE = np.dtype(
    [
        ("visits", "i8"),
        ("points", "f8"),  # the sum of the mover's results, each from 0 to 1
        ("squares", "f8"),  # the sum of their squares
        ("length", "i8"),  # of `pv`
        ("pv", "i8", (MAX_PV,)),  # the Move itself, then the likeliest to follow
    ]
)


class Searcher(Protocol):
    """One thread's search. Its results depend on what `start` was given and on the node count."""

    glance: int  # the nodes for an answer that is due at once

    def start(self, knowledge: Knowledge, moves: Sequence[Move], seed: int) -> None:
        """Forgets the last search, to choose among `moves`. `knowledge` is only ever read."""

    def run(self, nodes: int) -> None:
        """Searches so many nodes more, without the GIL."""

    def report(self) -> NDArray[np.void]:
        """A ROOT_LINE for each move, in their order. Another thread may read it during `run`."""
