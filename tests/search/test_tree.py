"""The nodes of both players, and the biases that like nodes share."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from search_support import first_searcher, room_as

from shrine_ai import Engine, Game, Rules
from shrine_ai._game.game import state_of
from shrine_ai._game.move import move_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import allocate, new_record
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.nets.policy import JUDGE, look_at
from shrine_ai._kernels.search.net.biases import BIAS, favours_second, is_in_doubt, learn, open_bias
from shrine_ai._kernels.search.net.index import INDEX, NONE, find_or_add
from shrine_ai._kernels.search.net.likeness import node_key
from shrine_ai._kernels.search.net.tree import NODE, first_node

ERRORS = Path(__file__).parents[2] / "benchmarks" / "horizon-errors.jsonl"
BEFORE_A_DRAW = "fen hand1 4r,3r hand2 ?,? shrine1 ?,?,?,?,Kr shrine2 9b grave 2b"


@kernel
def key_of(judge, world):
    generate(world, judge.found)
    look_at(judge, world)
    return node_key(0, judge.seen, judge.found)


@kernel
def number_all(index, records, keys):
    for place in range(len(keys)):
        keys[place] = find_or_add(index, records, keys[place])


@kernel
def after_challenges(bias, count, is_long, gap, seen):
    """Whether short rollouts favour the second move, and long ones; and whether to go on."""
    open_bias(bias)
    bias.visits = bias.long_visits = 10_000
    for number in range(count):
        learn(bias, gap, is_long, seen + 0.2 * (number % 3 - 1))
    favours = favours_second(bias, gap, False), favours_second(bias, gap, True)
    return favours, is_in_doubt(bias, gap, is_long)


def key(position):
    return key_of(new_record(JUDGE), state_of(Game.from_position(position)))


def searched(position, nodes, capacity=None, **limits):
    engine = Engine()
    engine.warm_up()
    tree = first_searcher(engine)["net_tree"]
    tree["capacity"] = tree["capacity"] if capacity is None else capacity
    return engine, tree, engine.search(Game.from_position(position), nodes=nodes, **limits)


def nodes_of(engine, tree):
    return room_as(NODE, engine)[first_node(int(tree["capacity"])) :][: tree["nodes"]["used"]]


def test_an_index_numbers_keys_as_they_come_until_it_is_full_and_forgets_at_once():
    index, records = new_record(INDEX), allocate(BIAS, 3)
    keys = np.array([7, 7 + 2**40, -1, 7, 9, 7 + 2**40])  # the first two share a bucket
    number_all(index, records, keys)
    assert keys.tolist() == [0, 1, 2, 0, NONE, 1]
    index["used"], keys = 0, np.array([-1, 7 + 2**40, 7, -1])
    number_all(index, records, keys)
    assert keys.tolist() == [0, 1, 2, 0]


def test_a_node_knows_the_movers_hand_but_not_the_others_or_the_deep_graveyard():
    table = "fen hand1 Kr,9b,5b hand2 8r,7r shrine1 2r,9r shrine2 6r,Qr grave 3b,4b"
    assert key(table) == key(table.replace("8r,7r", "Ab,Jr")) == key(table.replace("3b,", "Tb,Tr,"))
    for old, new in ("9b", "9r"), ("4b", "4r"), ("Qr", "Qb"), ("8r,7r", "8r"):
        assert key(table) != key(table.replace(old, new))


@pytest.mark.parametrize("rules", [Rules(), Rules("sum", "three", "recycle")], ids=str)
def test_decisions_with_one_key_have_the_same_moves(rules):
    """So a node's move is always legal."""
    choose, judge, moves, met = random.Random(1).choice, new_record(JUDGE), {}, 0
    for seed in range(60):
        game = Game.from_seed(seed % 6, rules)
        while game.mover and game.table().turn < 30:
            legal, found = game.legal_moves(), key_of(judge, state_of(game))
            met += found in moves
            assert moves.setdefault(found, legal) == legal
            game.play(choose(legal))
    assert met > 100


@pytest.mark.parametrize(
    ("count", "is_long", "seen", "favours", "goes_on"),
    [
        (0, False, 0.05, (False, False), True),
        (3, False, 0.05, (False, False), True),
        (30, False, 0.05, (True, True), True),
        (300, False, 0.05, (True, True), False),
        (300, False, -0.05, (False, False), False),
        (30, True, 0.05, (False, False), True),
        (30, True, 0.3, (False, True), False),
    ],
)
def test_a_bias_overturns_the_net_on_evidence_and_then_settles(
    count, is_long, seen, favours, goes_on
):
    assert after_challenges(new_record(BIAS), count, is_long, -0.01, seen) == (favours, goes_on)


def test_the_tree_mends_a_blunder_that_the_net_would_make_two_turns_after_the_root():
    """After the dagger the net would next take a card, where it should draw."""
    error = json.loads(ERRORS.read_text().splitlines()[0])
    position, dagger = error["position"], error["played"]
    with_tree, without = (
        {str(it.move): it.winrate for it in searched(position, 5000, room)[2].lines}[dagger]
        for room in (None, 0)
    )
    assert without < 0.3 < 0.6 < with_tree < 0.75


def test_the_tree_tells_the_searchers_draws_apart():
    engine, tree, _ = searched(BEFORE_A_DRAW, 500, moves=["draw"], infinite=True)
    moves = {str(move_of(int(code))) for code in nodes_of(engine, tree)["moves"][:, 1] if code}
    assert {"attack:9r", "attack:6r,3r", "attack:5r,4r", "attack:4r,3r,2r"} <= moves


def test_many_nodes_share_a_bias_which_only_challenges_teach():
    engine, tree, result = searched("fen seed 7 moves draw", 3000)
    biases, nodes = room_as(BIAS, engine)[: tree["biases"]["used"]], nodes_of(engine, tree)
    samples = biases["short"]["samples"] + biases["long"]["samples"]
    assert np.count_nonzero(nodes["bias"] == samples.argmax()) > 20
    assert 0 < samples.sum() == tree["challenge"]["count"] <= result.nodes / 4


@pytest.mark.parametrize("capacity", [5, 40])
def test_a_full_tree_goes_on_searching(capacity):
    _, tree, result = searched("fen seed 7 moves draw", 3000, capacity)
    assert result.nodes == 3000
    assert (tree["nodes"]["used"], tree["biases"]["used"]) == (capacity, capacity // 16)
    assert result.winrate == pytest.approx(searched("fen seed 7 moves draw", 3000)[2].winrate, 0.05)
