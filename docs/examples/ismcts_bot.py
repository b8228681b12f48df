"""A small engine: information set Monte Carlo tree search, with short random playouts."""

import math
import random
import time
from dataclasses import dataclass, field

from shrine_ai import ugi

PLAYOUT_MOVES = 8
EXPLORATION = 0.15


@dataclass
class Node:
    """A move, as reached by the moves before it, whatever cards came between."""

    visits: int = 0
    score: float = 0.0  # for the player who made it
    chances: int = 0  # the visits to its parent in which it was legal
    children: dict = field(default_factory=dict)

    def promise(self):
        doubt = math.sqrt(math.log(self.chances) / self.visits)
        return self.score / self.visits + EXPLORATION * doubt


def score_for_player_one(game):
    if game.result:
        return {"p1win": 1.0, "draw": 0.5, "p2win": 0.0}[game.result]
    table = game.table()
    one, two = (
        len(shrine) + 0.8 * len(tokens) + 0.15 * len(hand)
        for shrine, tokens, hand in zip(table.shrines, table.fields, table.hands, strict=True)
    )
    return 1 / (1 + math.exp((two - one) / 2))


def iterate(node, world):
    path = []
    while world.mover:
        moves = world.legal_moves()
        children = [node.children.setdefault(move, Node()) for move in moves]
        for child in children:
            child.chances += 1
        move, node = max(
            zip(moves, children, strict=True),
            key=lambda pair: pair[1].promise() if pair[1].visits else math.inf,
        )
        path.append((node, world.mover))
        world.play(move)
        if not node.visits:
            break
    for _ in range(PLAYOUT_MOVES):
        if world.mover:  # random players who fizzle would throw every hand away
            world.play(random.choice([it for it in world.legal_moves() if it.kind != "fizzle"]))
    score = score_for_player_one(world)
    for node, player in path:
        node.visits += 1
        node.score += score if player == 1 else 1 - score


def choose(game, limits):
    nodes = limits.nodes or 100 * (limits.depth or math.inf)
    times = limits.movetime, None if limits.clock is None else limits.clock / 100
    milliseconds = min((each for each in times if each is not None), default=math.inf)
    deadline, root = time.monotonic() + 0.9 * milliseconds / 1000, Node()
    while True:
        iterate(root, game.sample(random.getrandbits(64)))
        root.visits += 1
        if root.visits >= nodes or time.monotonic() >= deadline or limits.stop.is_set():
            return max(limits.moves, key=lambda move: root.children[move].visits)


if __name__ == "__main__":
    ugi.serve(choose, name="Small ISMCTS")
