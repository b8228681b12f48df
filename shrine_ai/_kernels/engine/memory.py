"""An engine's memory: one block, whose room holds a searcher for each thread.

A searcher is a block too, since it ends in the net's tree. The playouts' tree uses the same room.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, inline
from shrine_ai._jit.memory import array_after
from shrine_ai._kernels.search.interface import FINDINGS, TASK
from shrine_ai._kernels.search.net.tree import SPARE_ROOM, TREE, capacity_within
from shrine_ai._kernels.search.net.workspace import WORKSPACE
from shrine_ai._kernels.search.playout import ismcts
from shrine_ai._kernels.search.playout.ismcts import BUCKETS_PER_NODE, Buckets, Records, capacity_of


def _block(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """Whose room, which follows the last field, starts on a cache line."""
    padding = -np.dtype(list(fields)).itemsize % 64
    return np.dtype([*fields[:-1], ("_padding", "u1", (padding or 64,)), fields[-1]])


SEARCHER = _block(
    ("space", WORKSPACE),
    ("tree", ismcts.TREE),
    ("task", TASK),
    ("nodes_left", "i8"),
    ("chunk", "i8"),  # the nodes of its last step
    ("doubt", "f8"),  # how many times the usual time this choice deserves
    ("playout_capacity", "i8"),  # of its tree, in nodes
    ("net_tree", TREE),
)
ENGINE = _block(
    ("findings", FINDINGS),
    *((name, "i8") for name in ("threads", "hash_mb", "stride")),  # its layout; 0 until first used
    # The search under way.
    *((name, "i8") for name in ("has_net", "team", "is_endless", "is_stopped")),
    *((name, "f8") for name in ("started", "deadline", "usual_time", "next_news")),
    ("room", "i8"),
)
Searcher: TypeAlias = Any
Engine: TypeAlias = Any

_SEARCHER_BYTES, _PLAYOUT_NODE_BYTES = SEARCHER.itemsize, ismcts.NODE.itemsize

_searchers_of, _buckets_of = array_after(SEARCHER), array_after("i4")
_playout_nodes_of = array_after(ismcts.NODE)


@compact
def room_for(threads: int, hash_mb: int) -> int:
    """Each searcher's tree has an even share of the Hash, in a whole number of SEARCHERs."""
    tree_bytes = (hash_mb << 20) // threads + SPARE_ROOM
    return threads * (2 + tree_bytes // _SEARCHER_BYTES) * _SEARCHER_BYTES


@compact
def lay_out(engine: Engine, threads: int, hash_mb: int) -> bool:
    """Whether it is, or could be, laid out for these settings. That is done once, when zeroed."""
    if not engine.threads and engine.room >= room_for(threads, hash_mb):
        engine.threads, engine.hash_mb = threads, hash_mb
        engine.stride = room_for(threads, hash_mb) // threads // _SEARCHER_BYTES
        for thread in range(threads):
            searcher, tree_bytes = searcher_of(engine, thread), (hash_mb << 20) // threads
            searcher.net_tree.room = (engine.stride - 1) * _SEARCHER_BYTES
            searcher.net_tree.capacity = capacity_within(tree_bytes)
            searcher.playout_capacity = capacity_of(tree_bytes)
    return bool(engine.threads == threads and engine.hash_mb == hash_mb)


@inline
def searcher_of(engine: Engine, thread: int) -> Searcher:
    return _searchers_of(engine)[thread * engine.stride]


@inline
def playout_tree_of(searcher: Searcher) -> tuple[Records, Buckets]:
    count = searcher.playout_capacity
    start = count * _PLAYOUT_NODE_BYTES // 4
    buckets = _buckets_of(searcher)[start : start + BUCKETS_PER_NODE * count]
    return _playout_nodes_of(searcher)[:count], buckets
