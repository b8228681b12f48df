"""The searcher's later decisions, one node for each information set.

A node's key is a hash of all that the searcher has seen since the root, own draws included.
The opponent and chance have no nodes: they are the environment. A node remembers the net's choice,
which spares asking again, and once it is mature it compares the net's best moves as the root does.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.nets.policy import Judge
from shrine_ai._kernels.search.net.candidates import (
    CANDIDATE,
    Candidates,
    open_candidate,
    prospect_of,
)

NODE = np.dtype(
    [
        ("key", "i8"),
        ("chain", "i8"),  # the next node of its bucket, or -1
        ("visits", "i8"),
        ("move", "i8"),  # the best so far
        ("start", "i4"),  # its candidates, once it has any
        ("stop", "i4"),
        ("leader", "i8"),
    ]
)
Node: TypeAlias = Any
Nodes: TypeAlias = Any  # an array of them, used from the front so that no memory is touched in vain

_BUCKETS = 1 << 16
INDEX = np.dtype(
    [
        ("count", "i8"),  # of nodes
        ("buckets", "i4", (_BUCKETS,)),  # each one's newest node; never cleared, so maybe stale
    ]
)
Index: TypeAlias = Any

MATURE = 200  # visits before a node gets candidates; sooner, the root has better use for the trials
MOST_CANDIDATES = 4
BYTES_PER_NODE = NODE.itemsize + CANDIDATE.itemsize // 4  # few nodes mature


@routine
def visit(index: Index, nodes: Nodes, key: int) -> int:
    """Counts a visit to a node, new or old, and returns its number; or -1 if there is no room."""
    bucket = key & _BUCKETS - 1
    newest = int(index.buckets[bucket])
    if newest >= index.count or nodes[newest].key & _BUCKETS - 1 != bucket:
        newest = -1
    number = newest
    while number >= 0 and nodes[number].key != key:
        number = nodes[number].chain
    if number < 0:
        if index.count == len(nodes):
            return -1
        number = index.buckets[bucket] = index.count
        index.count += 1
        node = nodes[number]
        node.key, node.chain, node.visits, node.stop = key, newest, 0, 0
    nodes[number].visits += 1
    return number


@routine
def expand(node: Node, candidates: Candidates, start: int, judge: Judge, trust: float) -> int:
    """Gives a node the best of the moves just judged, whose values it spoils. Returns their end."""
    node.start = node.leader = start
    node.stop = start + min(judge.found.count, MOST_CANDIDATES)
    best = prospect_of(judge, 0)
    for index in range(node.start, node.stop):
        chosen = 0
        for other in range(judge.found.count):
            if judge.worth[other] > judge.worth[chosen]:
                chosen = other
        own = prospect_of(judge, chosen)
        best = own if index == start else best
        open_candidate(candidates[index], judge.found.moves[chosen], own, best, trust)
        judge.worth[chosen] = -1.0
    return int(node.stop)
