"""The later decisions of both players, in a branch for each of the root's moves.

A node is an information set of its mover's, as `likeness` tells them apart. It holds the net's best
move and the best of another sort, and plays whichever is ahead once their bias is added.

With no capacity it does nothing.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import allocate, array_after, copy_record
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.nets.net import Network
from shrine_ai._kernels.nets.policy import Judge
from shrine_ai._kernels.search.net.biases import (
    BIAS,
    count_visit,
    favours_second,
    is_in_doubt,
    learn,
    open_bias,
)
from shrine_ai._kernels.search.net.index import INDEX, INDEXED, NONE, find_or_add
from shrine_ai._kernels.search.net.likeness import bias_key, node_key, sort_of
from shrine_ai._kernels.search.net.rollout import (
    HORIZON,
    ROLLOUT,
    Rollout,
    furthest_estimate,
    is_long,
)
from shrine_ai._kernels.search.net.shortlist import judge_shortlist

_CHALLENGE_SHARE = 0.25  # of the search's nodes, at most

NODE = np.dtype(
    [
        *INDEXED,
        ("moves", "i8", (2,)),  # in the order of their sorts
        ("gap", "f8"),  # by the net: the worth of the second, less that of the first
        ("bias", "i8"),  # or NONE, and then the first move is the best
    ]
)
Node: TypeAlias = Any

CHALLENGE = np.dtype(
    [
        ("is_wanted", "i8"),  # of the rollout under way
        ("is_due", "i8"),
        ("count", "i8"),  # so far
        ("node", NODE),  # as it was then
        ("played", "i8"),  # which of its moves
        ("rollout", ROLLOUT),  # as it came to the node
    ]
)

# A block. Its room holds the biases, and then the nodes.
TREE = np.dtype(
    [
        ("capacity", "i8"),  # in nodes
        ("challenge", CHALLENGE),
        ("spare", NODE),  # serves for each that does not fit
        ("nodes", INDEX),
        ("biases", INDEX),
        ("room", "i8"),
    ]
)
Tree: TypeAlias = Any

_NODE_BYTES, _BIAS_BYTES = NODE.itemsize, BIAS.itemsize
_NODES_PER_BIAS = 16
_BYTES_PER_NODE = _NODE_BYTES + _BIAS_BYTES // _NODES_PER_BIAS
_LEAST_CAPACITY = 1024
SPARE_ROOM = _LEAST_CAPACITY * _BYTES_PER_NODE + _NODE_BYTES

_room_as_nodes, _room_as_biases = array_after(NODE), array_after(BIAS)


@inline
def capacity_within(tree_bytes: int) -> int:
    """The nodes of a tree whose room is so many bytes and SPARE_ROOM."""
    return int(max(tree_bytes // _BYTES_PER_NODE, _LEAST_CAPACITY))


@inline
def first_node(capacity: int) -> int:
    """Its place in the room, were that all nodes."""
    return int(capacity // _NODES_PER_BIAS * _BIAS_BYTES // _NODE_BYTES + 1)


def new_tree(tree_bytes: int) -> Tree:
    """A tree outside an engine. With no bytes, it has no capacity."""
    block = allocate(np.dtype("u1"), TREE.itemsize + tree_bytes + SPARE_ROOM)
    tree = block[: TREE.itemsize].view(TREE)[0]
    tree["room"] = tree_bytes + SPARE_ROOM
    tree["capacity"] = capacity_within(tree_bytes) if tree_bytes else 0
    return tree


@inline
def clear_tree(tree: Tree) -> None:
    tree.nodes.used = tree.biases.used = tree.challenge.count = tree.challenge.is_due = 0


@inline
def holds_turn(tree: Tree, rollout: Rollout) -> bool:
    """Beyond the horizon of short rollouts, too few decisions come twice."""
    return bool(rollout.passed < HORIZON and tree.capacity)


@inline
def choose_in_tree(tree: Tree, tried: int, rollout: Rollout, judge: Judge, net: Network) -> Move:
    """The best known move for `judge.seen`, after a root move. It may set up a challenge."""
    branch, challenge = tried * HORIZON + rollout.passed, tree.challenge
    node = _visit(tree, node_key(branch, judge.seen, judge.found))
    if node.visits == 1:
        _ask_net(tree, node, branch, judge, net)
    if node.bias == NONE:
        return int(node.moves[0])
    bias = _room_as_biases(tree)[node.bias]
    count_visit(bias, is_long(rollout))
    played = int(favours_second(bias, node.gap, is_long(rollout)))
    if challenge.is_wanted and is_in_doubt(bias, node.gap, is_long(rollout)):
        challenge.is_wanted, challenge.is_due, challenge.played = False, True, played
        copy_record(challenge.node, node)
        copy_record(challenge.rollout, rollout)
    return int(node.moves[played])


@inline
def invite_challenge(tree: Tree, nodes: int) -> None:
    """Before each rollout from the root, of a search that has so many nodes."""
    tree.challenge.is_wanted = tree.challenge.count < _CHALLENGE_SHARE * nodes


@inline
def go_back(tree: Tree, rollout: Rollout, is_rival: bool) -> Move:
    """Takes the rollout back to the challenged node. Returns the move made there, or its rival."""
    challenge = tree.challenge
    copy_record(rollout, challenge.rollout)
    return int(challenge.node.moves[challenge.played ^ is_rival])


@inline
def end_challenge(tree: Tree, gain: float) -> None:
    """The rival was worth so much more to the node's mover."""
    challenge, node = tree.challenge, tree.challenge.node
    gain /= furthest_estimate(challenge.rollout).open_share  # the rest was settled by then
    seen = -gain if challenge.played else gain
    learn(_room_as_biases(tree)[node.bias], node.gap, is_long(challenge.rollout), seen)
    challenge.is_due, challenge.count = False, challenge.count + 1


@inline
def _visit(tree: Tree, key: int) -> Node:
    start = first_node(tree.capacity)
    nodes = _room_as_nodes(tree)[start : start + tree.capacity]
    number = find_or_add(tree.nodes, nodes, key)
    if number == NONE:
        tree.spare.visits = 1
        return tree.spare
    nodes[number].visits += 1
    return nodes[number]


@routine
def _ask_net(tree: Tree, node: Node, branch: int, judge: Judge, net: Network) -> None:
    moves, worth = judge.found.moves, judge.worth
    biases = _room_as_biases(tree)[: tree.capacity // _NODES_PER_BIAS]
    best, rival = judge_shortlist(judge, net), NONE
    for index in range(judge.found.count):
        is_better = rival == NONE or worth[index] > worth[rival]
        rival = index if is_better and sort_of(moves[index]) != sort_of(moves[best]) else rival
    node.moves[0], node.bias = moves[best], NONE
    if rival == NONE:
        return
    low, high = (best, rival) if sort_of(moves[best]) < sort_of(moves[rival]) else (rival, best)
    key = bias_key(branch, judge.seen, moves[low], moves[high])
    node.bias = find_or_add(tree.biases, biases, key)
    if node.bias != NONE:
        node.moves[0], node.moves[1], node.gap = moves[low], moves[high], worth[high] - worth[low]
        if not biases[node.bias].visits:
            open_bias(biases[node.bias])
