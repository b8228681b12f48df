"""An engine's memory: one block, whose room holds a searcher for each thread.

A searcher is a block too, and its room holds the tree of either evaluator.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, inline
from shrine_ai._jit.memory import array_after
from shrine_ai._kernels.core.moves import MAX_MOVES
from shrine_ai._kernels.search.interface import FINDINGS, TASK
from shrine_ai._kernels.search.net import tree
from shrine_ai._kernels.search.net.candidates import CANDIDATE, Candidates
from shrine_ai._kernels.search.net.workspace import WORKSPACE, candidates_beside, nodes_within
from shrine_ai._kernels.search.playout import ismcts
from shrine_ai._kernels.search.playout.ismcts import BUCKETS_PER_NODE, Buckets, Records, capacity_of


def _block(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """Whose room starts on a cache line."""
    padding = -(np.dtype(list(fields)).itemsize + 8) % 64
    return np.dtype([*fields, ("_padding", "u1", (padding or 64,)), ("room", "i8")])


SEARCHER = _block(
    ("space", WORKSPACE),
    ("tree", ismcts.TREE),
    ("task", TASK),
    ("nodes_left", "i8"),
    ("chunk", "i8"),  # the nodes of its last step
    ("doubt", "f8"),  # how many times the usual time this choice deserves
    *((name, "i8") for name in ("net_capacity", "playout_capacity")),  # of its tree, in nodes
)
ENGINE = _block(
    ("findings", FINDINGS),
    *((name, "i8") for name in ("threads", "hash_mb", "stride")),  # its layout; 0 until first used
    # The search under way.
    *((name, "i8") for name in ("has_net", "team", "is_endless", "is_stopped")),
    *((name, "f8") for name in ("started", "deadline", "usual_time", "next_news")),
)
Searcher: TypeAlias = Any
Engine: TypeAlias = Any

_SEARCHER_BYTES, _CANDIDATE_BYTES = SEARCHER.itemsize, CANDIDATE.itemsize
_NET_NODE_BYTES, _PLAYOUT_NODE_BYTES = tree.NODE.itemsize, ismcts.NODE.itemsize
_SMALL_TREE_BYTES = (1 << 16) + (MAX_MOVES + 1) * _CANDIDATE_BYTES  # which even no Hash gets

_searchers_of, _buckets_of = array_after(SEARCHER), array_after("i4")
_net_nodes_of, _playout_nodes_of = array_after(tree.NODE), array_after(ismcts.NODE)
_candidates_of = array_after(CANDIDATE)


@compact
def room_for(threads: int, hash_mb: int) -> int:
    """Each searcher's tree has an even share of the Hash, in a whole number of SEARCHERs."""
    tree_bytes = (hash_mb << 20) // threads + _SMALL_TREE_BYTES
    return threads * (2 + tree_bytes // _SEARCHER_BYTES) * _SEARCHER_BYTES


@compact
def lay_out(engine: Engine, threads: int, hash_mb: int) -> bool:
    """Whether it is, or could be, laid out for these settings. That is done once, when zeroed."""
    if not engine.threads and engine.room >= room_for(threads, hash_mb):
        engine.threads, engine.hash_mb = threads, hash_mb
        engine.stride = room_for(threads, hash_mb) // threads // _SEARCHER_BYTES
        for thread in range(threads):
            searcher, tree_bytes = searcher_of(engine, thread), (hash_mb << 20) // threads
            searcher.room = (engine.stride - 1) * _SEARCHER_BYTES
            searcher.net_capacity = nodes_within(tree_bytes)
            searcher.playout_capacity = capacity_of(tree_bytes)
    return bool(engine.threads == threads and engine.hash_mb == hash_mb)


@inline
def searcher_of(engine: Engine, thread: int) -> Searcher:
    return _searchers_of(engine)[thread * engine.stride]


@inline
def net_tree_of(searcher: Searcher) -> tuple[tree.Nodes, Candidates]:
    count = searcher.net_capacity
    start = count * _NET_NODE_BYTES // _CANDIDATE_BYTES + 1
    candidates = _candidates_of(searcher)[start : start + candidates_beside(count)]
    return _net_nodes_of(searcher)[:count], candidates


@inline
def playout_tree_of(searcher: Searcher) -> tuple[Records, Buckets]:
    count = searcher.playout_capacity
    start = count * _PLAYOUT_NODE_BYTES // 4
    buckets = _buckets_of(searcher)[start : start + BUCKETS_PER_NODE * count]
    return _playout_nodes_of(searcher)[:count], buckets
