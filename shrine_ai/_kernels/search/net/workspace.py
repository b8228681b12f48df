"""The memory of one thread of the net search."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline
from shrine_ai._jit.memory import allocate, new_record
from shrine_ai._kernels.core.moves import MAX_MOVES
from shrine_ai._kernels.core.rng import RNG
from shrine_ai._kernels.core.state import STATE
from shrine_ai._kernels.nets.net import ACCUMULATOR
from shrine_ai._kernels.nets.policy import JUDGE
from shrine_ai._kernels.search.net.candidates import CANDIDATE, Candidates
from shrine_ai._kernels.search.net.tree import BYTES_PER_NODE, INDEX, NODE, Nodes
from shrine_ai._kernels.search.net.variations import TRAIL, VARIATION

# A blend of the critic's values: the part of a Prospect that is settled, and the share still open.
ESTIMATE = np.dtype([(name, "f8") for name in ("worth", "points", "turns", "share")])
Estimate: TypeAlias = Any

# A rollout under way. A copy of it goes on with the same stream.
LINE = np.dtype(
    [
        ("world", STATE),
        ("key", "i8"),  # of the searcher's information set
        ("in_tree", "i8"),
        ("chances", "i8"),  # the chance steps so far, as `paired_outcome` counts them
        ("horizon", "i8"),  # the turns to play
        ("trace", "f8"),  # the part of the long estimate that each turn leaves to the later ones
        ("stride", "i8"),  # after the first, the critic values only every so many turns
        ("passed", "i8"),  # the turns played
        ("unvalued", "f8"),  # `trace` to the power of those since the last that was valued
        ("short", ESTIMATE),  # from the first turns alone
        ("long", ESTIMATE),
        ("trail", TRAIL),
    ]
)
Line: TypeAlias = Any

MOST_RIVALS = 8

WORKSPACE = np.dtype(
    [
        ("judges", JUDGE, (2,)),  # by seat
        ("appraising", ACCUMULATOR, (2,)),
        ("reading", ACCUMULATOR),
        ("rng", RNG),
        ("seat", "i8"),
        ("trust", "f8"),  # how many comparisons the net's opinion is worth
        ("candidates_used", "i8"),
        # The root. Its moves are the first candidates, and the sound ones come first among them.
        ("moves", "i8"),
        ("sound_moves", "i8"),
        ("leader", "i8"),
        ("sweeps", "i8"),
        ("outlook", CANDIDATE),  # the leader compared with a sure loss: its gaps are its prospect
        ("tries", "i8", (MAX_MOVES,)),  # the nodes spent on each move
        ("tried", "i8"),  # the last one
        ("spent", "i8"),  # on them all
        ("turns_played", "i8"),  # in their rollouts
        ("variations", VARIATION, (MAX_MOVES,)),
        # The second look.
        ("long_nodes", "i8"),
        ("anchor", "i8"),
        ("drifts", CANDIDATE, (MAX_MOVES,)),  # each move's, less the anchor's
        ("outlook_drift", CANDIDATE),  # the anchor's own
        # This sweep: the leader and its rivals are each tried in one world, with one stream.
        ("world", STATE),
        ("world_weight", "f8"),
        ("stream", "i8"),
        ("is_long", "i8"),
        *((name, "f8", (3,)) for name in ("leaders_result", "leaders_drift", "anchors_drift")),
        ("rivals", "i8", (MOST_RIVALS,)),
        ("rivals_left", "i8"),
        ("line", LINE),
        # Where the last rollout passed a node that has a challenger to try.
        ("fork", LINE),
        ("fork_node", "i8"),  # or -1
        ("fork_candidate", "i8"),
        ("fork_worth", "f8"),  # what the node's leader got
        ("index", INDEX),
    ]
)
Workspace: TypeAlias = Any


@inline
def nodes_within(tree_bytes: int) -> int:
    return max(tree_bytes // BYTES_PER_NODE, 1024)


@inline
def candidates_beside(nodes: int) -> int:
    return MAX_MOVES + nodes // 4


def new_workspace(tree_bytes: int) -> tuple[Workspace, Nodes, Candidates]:
    nodes = allocate(NODE, nodes_within(tree_bytes))
    return new_record(WORKSPACE), nodes, allocate(CANDIDATE, candidates_beside(len(nodes)))
