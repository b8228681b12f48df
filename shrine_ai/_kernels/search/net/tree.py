"""The searcher's own later decisions. The opponent and chance have no nodes.

A node remembers the net's choice, which spares asking again. Once it is mature it also compares the
net's best moves, as the root does, by *challenges*: a rollout that passed the node is played again
from there with another move. The first rollout's result is the one that counts above the node, so
exploring never lowers the value of the moves that led to it.

The search knows the tree only by the public functions here. With no capacity it does nothing.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import allocate, array_after, copy_record
from shrine_ai._kernels.core.moves import MAX_MOVES, Move
from shrine_ai._kernels.nets.net import Network
from shrine_ai._kernels.nets.policy import Judge
from shrine_ai._kernels.search.net.candidates import (
    CANDIDATE,
    chief_rival,
    elect,
    hope,
    open_candidate,
)
from shrine_ai._kernels.search.net.rollout import ROLLOUT, Rollout, furthest_estimate
from shrine_ai._kernels.search.net.shortlist import choose_from_shortlist
from shrine_ai._kernels.search.net.tally import add_sample, opinion_of

MATURE = 200  # visits before a node gets candidates; sooner, the root has better use for the trials
MOST_CANDIDATES = 4
_BUCKETS = 1 << 16
_NONE = -1

# One of the searcher's information sets.
NODE = np.dtype(
    [
        ("key", "i8"),  # of the rollouts' path
        ("chain", "i8"),  # the next node of its bucket, or _NONE
        ("visits", "i8"),
        ("move", "i8"),  # the best so far
        ("start", "i4"),  # where its candidates are in the room, once it has any
        ("stop", "i4"),
        ("leader", "i8"),  # among those
    ]
)
Node: TypeAlias = Any

CHALLENGE = np.dtype(
    [
        ("node", "i8"),  # or _NONE
        ("rival", "i8"),  # among the node's candidates
        ("defence", "f8"),  # the worth that the node's leader got
        ("rollout", ROLLOUT),  # as it came to the node
    ]
)

# A block. Its room holds nodes and then candidates, each used from the front, so that no memory is
# touched in vain.
TREE = np.dtype(
    [
        ("capacity", "i8"),  # in nodes
        ("nodes_used", "i8"),
        ("candidates_used", "i8"),
        ("trust", "f8"),  # how many comparisons the net's opinion is worth
        ("challenge", CHALLENGE),
        ("buckets", "i4", (_BUCKETS,)),  # each one's newest node; never cleared, so maybe stale
        ("room", "i8"),
    ]
)
Tree: TypeAlias = Any

_NODE_BYTES, _CANDIDATE_BYTES = NODE.itemsize, CANDIDATE.itemsize
_NODES_PER_CANDIDATE = 4  # few nodes mature
_BYTES_PER_NODE = _NODE_BYTES + _CANDIDATE_BYTES // _NODES_PER_CANDIDATE
_LEAST_CAPACITY = 1024
SPARE_ROOM = _LEAST_CAPACITY * _BYTES_PER_NODE + (MAX_MOVES + 1) * _CANDIDATE_BYTES

_room_as_nodes, _room_as_candidates = array_after(NODE), array_after(CANDIDATE)


@inline
def capacity_within(tree_bytes: int) -> int:
    """The nodes of a tree whose room is so many bytes and SPARE_ROOM."""
    return int(max(tree_bytes // _BYTES_PER_NODE, _LEAST_CAPACITY))


def new_tree(tree_bytes: int) -> Tree:
    """A tree outside an engine. With no bytes, it has no capacity."""
    block = allocate(np.dtype("u1"), TREE.itemsize + tree_bytes + SPARE_ROOM)
    tree = block[: TREE.itemsize].view(TREE)[0]
    tree["room"] = tree_bytes + SPARE_ROOM
    tree["capacity"] = capacity_within(tree_bytes) if tree_bytes else 0
    return tree


@inline
def clear_tree(tree: Tree, trust: float) -> None:
    tree.nodes_used, tree.candidates_used, tree.trust, tree.challenge.node = 0, 0, trust, _NONE


@inline
def choose_in_tree(tree: Tree, rollout: Rollout, judge: Judge, net: Network) -> Move:
    """The searcher's best known move of those in `judge.found`. It may set up a challenge."""
    index, path = _visit(tree, rollout.path.key), rollout.path
    if index == _NONE:
        path.is_in_tree = False
        return choose_from_shortlist(judge, net, rollout.world)
    node = _room_as_nodes(tree)[index]
    path.is_in_tree = node.visits > 1  # a rollout adds one node at most
    if node.visits == 1 or node.visits == MATURE:
        node.move = choose_from_shortlist(judge, net, rollout.world)
    if node.visits == MATURE and judge.found.count > 1:
        _expand(tree, node, judge)
    if node.stop and path.may_challenge:
        candidates = _room_as_candidates(tree)[node.start : node.stop]
        rival = chief_rival(candidates, node.leader, node.visits)
        if hope(candidates[rival], node.visits) > 0:
            path.may_challenge = False  # neither this rollout again, nor the copy
            copy_record(tree.challenge.rollout, rollout)
            tree.challenge.node, tree.challenge.rival = index, rival
    return int(node.move)


@inline
def note_defence(tree: Tree, rollout: Rollout) -> None:
    """After each rollout from the root, since it may have set up a challenge."""
    tree.challenge.defence = furthest_estimate(rollout).settled.worth


@inline
def has_challenge(tree: Tree) -> bool:
    return bool(tree.challenge.node != _NONE)


@inline
def begin_challenge(tree: Tree, rollout: Rollout) -> Move:
    """Takes the rollout back to the node, and returns the move with which it is to go on."""
    challenge = tree.challenge
    node = _room_as_nodes(tree)[challenge.node]
    copy_record(rollout, challenge.rollout)
    return int(_room_as_candidates(tree)[node.start + challenge.rival].move)


@routine
def end_challenge(tree: Tree, rollout: Rollout) -> None:
    challenge = tree.challenge
    node = _room_as_nodes(tree)[challenge.node]
    candidates = _room_as_candidates(tree)[node.start : node.stop]
    gain = furthest_estimate(rollout).settled.worth - challenge.defence
    gain /= furthest_estimate(challenge.rollout).open_share  # the rest was settled before the node
    add_sample(candidates[challenge.rival].gap, (gain, 0.0, 0.0))
    node.leader = elect(candidates, node.leader)
    node.move, challenge.node = candidates[node.leader].move, _NONE


@inline
def _first_candidate(tree: Tree) -> int:
    return int(tree.capacity * _NODE_BYTES // _CANDIDATE_BYTES + 1)


@routine
def _visit(tree: Tree, key: int) -> int:
    """Counts a visit to a node, new or old, and returns its number; or _NONE if none fits."""
    nodes, bucket = _room_as_nodes(tree), key & _BUCKETS - 1
    newest = int(tree.buckets[bucket])
    if newest >= tree.nodes_used or nodes[newest].key & _BUCKETS - 1 != bucket:
        newest = _NONE
    number = newest
    while number != _NONE and nodes[number].key != key:
        number = nodes[number].chain
    if number == _NONE:
        if tree.nodes_used == tree.capacity:
            return _NONE
        number = tree.buckets[bucket] = tree.nodes_used
        tree.nodes_used += 1
        node = nodes[number]
        node.key, node.chain, node.visits, node.stop = key, newest, 0, 0
    nodes[number].visits += 1
    return number


@routine
def _expand(tree: Tree, node: Node, judge: Judge) -> None:
    """Gives a node the best of the moves just judged, whose values it spoils, if there is room."""
    if tree.candidates_used + MOST_CANDIDATES > MAX_MOVES + tree.capacity // _NODES_PER_CANDIDATE:
        return
    count = min(judge.found.count, MOST_CANDIDATES)
    node.start = _first_candidate(tree) + tree.candidates_used
    node.stop, node.leader = node.start + count, 0
    tree.candidates_used += count
    candidates, best = _room_as_candidates(tree)[node.start : node.stop], opinion_of(judge, 0)
    for index in range(count):
        chosen = 0
        for other in range(judge.found.count):
            if judge.worth[other] > judge.worth[chosen]:
                chosen = other
        own = opinion_of(judge, chosen)
        best = best if index else own
        open_candidate(candidates[index], judge.found.moves[chosen], own, best, tree.trust)
        judge.worth[chosen] = -1.0
