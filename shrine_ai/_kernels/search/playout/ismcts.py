"""Single-observer ISMCTS with random playouts (Cowling, Powley and Whitehouse, 2012).

A node stands for a sequence of moves; the outcomes of chance belong to the sampled world. Children
are found through one hash map, because a node of the opponent's gathers thousands of them.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import highest_bit, multiply_add, shift_down
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.belief.knowledge import sample_world
from shrine_ai._kernels.core.chance import run_chance
from shrine_ai._kernels.core.movegen import generate, gives_up_hand
from shrine_ai._kernels.core.moves import MAX_MOVES, MOVE_LIST, WHOLE_HAND, Move
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.playout import play_out
from shrine_ai._kernels.core.rng import RNG, below, uniform
from shrine_ai._kernels.core.state import DRAWN, STATE
from shrine_ai._kernels.search.interface import MAX_PV, Task

ROOT_LINE = np.dtype(
    [
        ("visits", "i8"),
        ("points", "f8"),  # the sum of the mover's results, each from 0 to 1
        ("squares", "f8"),  # the sum of their squares
        ("length", "i8"),  # of `pv`
        ("pv", "i8", (MAX_PV,)),
    ]
)

EXPLORATION = 0.7

# Node 0 is the root and stands for "none" in a link. Nodes 1, 2, ... are the root's moves.
NODE = np.dtype(
    [
        ("last_move", "i8"),  # the Move that leads here
        ("origin", "i4"),  # 2 x the parent + the seat that moved
        ("chain", "i4"),  # the next node in the same bucket
        ("visits", "i8"),
        ("available", "i8"),  # how many of the parent's visits allowed this move
        ("points", "i8"),  # for the seat that moved: 2 for a win, 1 for a draw
        ("favourite", "i8"),  # the most visited child
    ]
)
TREE = np.dtype(
    [
        ("world", STATE),
        ("rng", RNG),
        ("count", "i8"),  # of nodes
        ("bucket_count", "i8"),
        ("iterations", "i8"),
        ("found", MOVE_LIST),
        ("lines", ROOT_LINE, (MAX_MOVES,)),  # one for each of the task's moves
    ]
)
Tree: TypeAlias = Any
Records: TypeAlias = Any
Buckets: TypeAlias = Any

BUCKETS_PER_NODE = 2
_BYTES_PER_NODE = NODE.itemsize + 4 * BUCKETS_PER_NODE
_MAX_NODES = 1 << 30

# Single precision hides the last bits, in which the maths libraries of platforms differ.
_LOG_BITS = 10
_LOGS = np.log(np.maximum(np.arange(1 << _LOG_BITS), 1)).astype(np.float32)


@inline
def capacity_of(tree_bytes: int) -> int:
    """In nodes, each with its buckets."""
    return min(max(tree_bytes // _BYTES_PER_NODE, MAX_MOVES + 1), _MAX_NODES)


@routine
def grow(task: Task, tree: Tree, nodes: Records, buckets: Buckets, count: int) -> None:
    """Searches `count` nodes more. Once the tree is full it goes on without growing."""
    knowledge, lines, moves = task.knowledge, tree.lines, task.moves.count
    seat = knowledge["view"].mover
    if not task.is_begun:
        tree.count, tree.bucket_count, tree.iterations, tree.rng.state = moves + 1, 1, 0, task.seed
        buckets[0] = nodes[0].favourite = 0
        for index in range(moves):
            line = lines[index]
            line.visits, line.points, line.squares = 0, 0.0, 0.0
            line.pv[0], line.length = task.moves.moves[index], 1
            _reset(nodes[index + 1], line.pv[0], seat)
        task.is_begun = True
    for _ in range(count):
        choice = _choose_at_root(tree, moves)
        sample_world(knowledge, tree.world, tree.rng)
        leaf = _descend(tree, nodes, buckets, choice + 1)
        play_out(tree.world, tree.rng)
        _back_up(nodes, leaf, tree.world.winner)
        result = _points(tree.world.winner, seat) / 2
        lines[choice].visits += 1
        lines[choice].points += result
        lines[choice].squares += result * result
        tree.iterations += 1
    for index in range(moves):
        _write_pv(lines[index], nodes, index + 1)


@inline
def _choose_at_root(tree: Tree, moves: int) -> int:
    """Every move is always available here."""
    lines, best, best_bound, log = tree.lines, 0, -1.0, _log(tree.iterations)
    for index in range(moves):
        visits = lines[index].visits
        bound = _bound(lines[index].points, visits, log) if visits else 100 + uniform(tree.rng)
        if bound > best_bound:
            best, best_bound = index, bound
    return best


@inline
def _descend(tree: Tree, nodes: Records, buckets: Buckets, node: int) -> int:
    """Plays from a move of the root down to a node that has not been visited, and returns it."""
    world, found = tree.world, tree.found
    move, is_leaf = nodes[node].last_move, nodes[node].visits == 0
    while True:
        play(world, move)
        if is_leaf or not run_chance(world, tree.rng):
            return node
        origin, untried, best_bound = 2 * node + world.mover, 0, -1.0
        for index in range(generate(world, found)):
            candidate = found.moves[index]
            child = _find(tree, nodes, buckets, origin, _as_in_tree(tree, candidate))
            if not child:
                found.moves[untried] = candidate
                untried += 1
                continue
            known = nodes[child]
            known.available += 1
            bound = _bound(known.points / 2, known.visits, _log(known.available))
            if bound > best_bound:
                move, node, best_bound = candidate, child, bound
        if untried:
            move, node, is_leaf = found.moves[below(tree.rng, untried)], origin >> 1, True
            if tree.count < len(nodes):
                node = _add(tree, nodes, buckets, origin, _as_in_tree(tree, move))


@inline
def _back_up(nodes: Records, node: int, winner: int) -> None:
    while node:
        child = nodes[node]
        child.visits += 1
        child.points += _points(winner, child.origin & 1)
        parent = nodes[child.origin >> 1]
        if not parent.favourite or child.visits > nodes[parent.favourite].visits:
            parent.favourite = node
        node = child.origin >> 1


@inline
def _write_pv(line: Any, nodes: Records, node: int) -> None:
    """It ends where the tree knows too little, or at a fizzle whose cards it leaves open."""
    length, node = 1, nodes[node].favourite
    while (
        node and length < MAX_PV and nodes[node].visits > 1 and nodes[node].last_move != WHOLE_HAND
    ):
        line.pv[length] = nodes[node].last_move
        length, node = length + 1, nodes[node].favourite
    line.length = length


@inline
def _points(winner: int, seat: int) -> int:
    return 1 if winner == DRAWN else 2 * (winner == seat)


@inline
def _bound(points: float, visits: int, log: float) -> float:
    share = 1 / visits
    return points * share + EXPLORATION * math.sqrt(log * share)


@inline
def _log(count: int) -> float:
    halvings = max(highest_bit(count) + 1 - _LOG_BITS, 0)
    return float(_LOGS[count >> halvings] + halvings * 0.6931471805599453)


@inline
def _as_in_tree(tree: Tree, move: Move) -> Move:
    return WHOLE_HAND if gives_up_hand(move, tree.world.rules.fizzle_three) else move


@inline
def _reset(node: Any, last_move: Move, origin: int) -> None:
    node.last_move, node.origin, node.available = last_move, origin, 1
    node.visits = node.points = node.favourite = 0


# The map grows with the tree, a bucket at a time (linear hashing). So a search clears nothing
# when it starts, touches only the memory that it needs, and never pauses to rehash.


@inline
def _bucket(tree: Tree, origin: int, last_move: Move) -> int:
    key = multiply_add(origin, 0x2545F4914F6CDD1D, last_move ^ shift_down(last_move, 29))
    key = shift_down(multiply_add(key, 0x5851F42D4C957F2D, 0), 32)
    half = 1 << highest_bit(tree.bucket_count)
    bucket = key & 2 * half - 1
    return int(bucket - half * (bucket >= tree.bucket_count))


@inline
def _find(tree: Tree, nodes: Records, buckets: Buckets, origin: int, last_move: Move) -> int:
    node = buckets[_bucket(tree, origin, last_move)]
    while node and (nodes[node].origin != origin or nodes[node].last_move != last_move):
        node = nodes[node].chain
    return int(node)


@inline
def _link(tree: Tree, nodes: Records, buckets: Buckets, node: int) -> None:
    bucket = _bucket(tree, nodes[node].origin, nodes[node].last_move)
    nodes[node].chain = buckets[bucket]
    buckets[bucket] = node


@inline
def _add(tree: Tree, nodes: Records, buckets: Buckets, origin: int, last_move: Move) -> int:
    for _ in range(BUCKETS_PER_NODE):
        split = tree.bucket_count - (1 << highest_bit(tree.bucket_count))
        moved = buckets[split]
        buckets[split] = buckets[tree.bucket_count] = 0
        tree.bucket_count += 1
        while moved:
            following = nodes[moved].chain
            _link(tree, nodes, buckets, moved)
            moved = following
    node = tree.count
    tree.count += 1
    _reset(nodes[node], last_move, origin)
    _link(tree, nodes, buckets, node)
    return int(node)
