"""Matches between two searchers in this process, for those that the protocol cannot set up.

The games are compiled, the deals paired, and the scores without luck. A player is given its own
seat's knowledge and its own legal moves, and nothing else.
"""

import json

import numpy as np

from shrine_ai import Rules
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import copy_record, new_record
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE
from shrine_ai._kernels.coach.luck import GAUGE
from shrine_ai._kernels.core.items import chance_item
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.core.rng import random_bits, scramble
from shrine_ai._kernels.core.state import DRAWN, OVER, STATE, is_decision
from shrine_ai._kernels.core.views import deal_at_random
from shrine_ai._kernels.learning.belief_games import (
    BELIEF_GAMES,
    open_game,
    play_told_move,
    tell_outcome,
)
from shrine_ai._kernels.search.interface import FINDINGS, TASK, set_task
from shrine_ai._kernels.search.levels import TOP_LEVEL
from shrine_ai._kernels.search.net.findings import pool_rollouts, rank_rollouts
from shrine_ai._kernels.search.net.method import search
from shrine_ai._kernels.search.net.paired_chance import paired_outcome
from shrine_ai._kernels.search.net.tree import TREE, new_tree
from shrine_ai._kernels.search.net.workspace import WORKSPACE
from shrine_ai._match.statistics.luckless import LucklessPairs
from shrine_ai._seam import measuring
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.searching import NETS

FIRST_DEAL = 2**50
TREE_BYTES = 32 << 20  # the default Hash

DUEL = np.dtype(
    [
        ("games", BELIEF_GAMES),
        ("start", STATE),
        ("found", MOVE_LIST),  # the mover's
        *((name, "i8") for name in ("stream", "chances", "count")),
        ("items", "i8", (20_000,)),
    ]
)


@routine
def deal_duel(duel, deal):
    games = duel.games
    games.rng.state = scramble(deal)
    deal_at_random(games.world, games.rng)
    open_game(games)
    copy_record(duel.start, games.world)
    duel.stream, duel.chances, duel.count = random_bits(games.rng), 0, 0
    return generate(games.world, duel.found)


@routine
def play_in_duel(duel, move):
    """And the chance that follows. Returns the number of legal moves then, or 0 at the end."""
    world = duel.games.world
    play_told_move(duel.games, move)
    duel.items[duel.count] = move
    duel.count += 1
    while not is_decision(world) and world.phase != OVER:
        card, duel.chances = paired_outcome(world, duel.stream, duel.chances)
        tell_outcome(duel.games, card)
        duel.items[duel.count] = chance_item(card)
        duel.count += 1
    return 0 if world.phase == OVER else generate(world, duel.found)


@routine
def open_task(task, knowledge, found, nets):
    set_task(task, knowledge, found, nets.fitted, TOP_LEVEL, 0, 0, 1)


@routine
def best_move(findings, task, space, nets):
    findings.threads = 0
    pool_rollouts(findings, task, space)
    rank_rollouts(findings, task, space, nets)
    return findings.lines[0].pv[0]


_deal = entry(deal_duel, DUEL, int, unit="duels")
_play = entry(play_in_duel, DUEL, int, unit="duels")
_open_task = entry(open_task, TASK, KNOWLEDGE, MOVE_LIST, NETS, unit="duels")
_best_move = entry(best_move, FINDINGS, TASK, WORKSPACE, NETS, unit="duels")
_search = entry(search, TASK, WORKSPACE, NETS, TREE, int, returns=float)


class Searcher:
    """The engine's search, for so many nodes."""

    def __init__(self, nodes, tree_bytes=TREE_BYTES):
        self.nodes, self.tree = nodes, new_tree(tree_bytes)
        self.task, self.space, self.findings = map(new_record, (TASK, WORKSPACE, FINDINGS))
        self.nets = shipped_nets()

    def begin_game(self):
        pass

    def watch(self, knowledge, move):
        """Called just before each move of the opponent's."""

    def choose(self, knowledge, found):
        _open_task(self.task, knowledge, found, self.nets)
        self.search(self.nodes)
        return _best_move(self.findings, self.task, self.space, self.nets)

    def search(self, nodes):
        _search(self.task, self.space, self.nets, self.tree, nodes)


def play_game(players, deal):
    """The first seat's points, and its figures of luck."""
    duel, gauge = new_record(DUEL), new_record(GAUGE)
    world, found = duel["games"]["world"], duel["found"]
    knowledge = list(duel["games"]["knowledge"])
    world["rules"]["turn_limit"], gauge["rng"]["state"] = Rules().turn_limit, scramble(~deal)
    for player in players:
        player.begin_game()
    moves = _deal(duel, deal)
    while moves:
        seat = int(world["mover"])
        move = players[seat].choose(knowledge[seat], found) if moves > 1 else int(found["moves"][0])
        players[1 - seat].watch(knowledge[1 - seat], move)
        moves = _play(duel, move)
    measuring.sum_luck(gauge, shipped_nets(), duel["start"], duel["items"][: duel["count"]], True)
    return {0: 1.0, DRAWN: 0.5, 1: 0.0}[int(world["winner"])], gauge["luck"]


def play_pair(ours, theirs, deal):
    """Our mean points and luck. In the second seat, each handicap is the other way round."""
    first, first_luck = play_game((ours, theirs), deal)
    second, second_luck = play_game((theirs, ours), deal)
    return {"score": (first + 1 - second) / 2, "luck": list((first_luck - second_luck[::-1]) / 2)}


def play_match(ours, theirs, games, file):
    """Plays the pairs that the file lacks, and adds each to it. Returns them all."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()
    pairs = list(map(json.loads, file.read_text().splitlines()))
    with file.open("a", buffering=1) as out:
        while 2 * len(pairs) < games:
            pairs.append(play_pair(ours, theirs, FIRST_DEAL + len(pairs)))
            out.write(json.dumps(pairs[-1]) + "\n")
    return pairs


def difference(pair, other):
    """Between two results of one deal."""
    return {name: np.subtract(pair[name], other[name]) for name in pair}


def score_of(pairs):
    tally = LucklessPairs()
    for number, pair in enumerate(pairs):
        tally.add(number, pair["score"], pair["luck"])
    count, mean, squares = tally.scores()
    margin = 1.96 * np.sqrt(squares / (count * (count - 1))) if count > 1 else 1.0
    return f"{100 * mean:5.1f} +- {100 * margin:3.1f} in {2 * count:,} games"
