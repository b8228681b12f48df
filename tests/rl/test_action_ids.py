import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from rl_support import ID, RULE_SETS, random_actions

from shrine_ai import Game, IllegalMoveError, PositionError, Rules, rl

PERFT = Path(__file__).parents[1] / "core/perft.jsonl"
TABLE = "fen hand1 Ar,Kr,9b,5b,4b hand2 ?,? shrine1 ?,9r shrine2 ?,9r field1 Kb moves draw +Ab"


def every_path(game):
    """Each sequence of ids that the masks allow, with the move that it builds."""
    paths, waiting = {}, [()]
    while waiting:
        start, path = waiting.pop(), []

        def policy(observation, mask, start=start, path=path):
            assert (observation <= rl.OBSERVATION_HIGH).all()
            if len(path) < len(start):
                path.append(start[len(path)])
            else:
                first, *others = np.flatnonzero(mask).tolist()  # a dead end fails here
                assert others or not path, "a forced choice was asked for within a move"
                waiting.extend((*path, other) for other in others)
                path.append(first)
            return path[-1]

        move = rl.choose_move(policy, game)
        paths[tuple(path)] = move
    return paths


def check_paths(game):
    paths = every_path(game)
    assert Counter(paths.values()) == Counter(set(game.legal_moves()))
    return paths


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_each_legal_move_has_one_path_and_no_path_is_a_dead_end(rules):
    rng, used = np.random.default_rng(0), set()
    for seed in range(3):
        game = Game.from_seed(seed + 3 * RULE_SETS.index(rules), rules)
        while not game.result:
            used.update(*check_paths(game))
            game.play(rl.choose_move(lambda _, mask: random_actions(mask, rng), game))
    assert len(used) > 55


@pytest.mark.parametrize("case", [json.loads(line) for line in PERFT.read_text().splitlines()])
def test_the_hardest_positions(case):
    game = Game.from_position(case["position"], Rules.from_options(case["options"]))
    if game.mover:
        for path, move in check_paths(game).items():
            assert tuple(rl.actions_for(move, game)) == path


@pytest.mark.parametrize(
    ("move", "names"),
    [
        ("pass", "pass"),
        ("attack:9b", "attack play:9b"),
        ("attack:5b,4b", "attack play:5b"),
        ("attack:Ab,9b", "attack play:Ab play:9b"),
        ("dagger:Ab/5b@shrine", "dagger@shrine play:Ab pay:5b"),
    ],
)
def test_spellings(move, names):
    assert rl.actions_for(move, Game.from_position(TABLE)) == [ID[it] for it in names.split()]


def test_done_ends_a_move_that_could_go_on():
    game = Game.from_position(TABLE.replace("+Ab", "+2b").replace("9b", "8b"))
    assert rl.actions_for("attack:8b", game) == [ID["attack"], ID["play:8b"], ID["done"]]


def test_what_is_no_move_is_refused():
    game = Game.from_position(TABLE)
    with pytest.raises(IllegalMoveError, match="attack:5b"):
        rl.actions_for("attack:5b", game)
    with pytest.raises(IllegalMoveError, match=r"action 0 \(draw\) is illegal: p1 must choose"):
        rl.choose_move(lambda *_: 0, game)
    with pytest.raises(IllegalMoveError, match="not an id from 0 to 81"):
        rl.choose_move(lambda *_: -81, game)
    with pytest.raises(IllegalMoveError, match="returns an action id"):
        rl.choose_move(lambda *_: 1.0, game)
    with pytest.raises(PositionError, match="no move to choose"):
        rl.choose_move(lambda *_: 0, Game.from_position(TABLE.removesuffix(" +Ab")))
    game.play("pass")
    with pytest.raises(PositionError, match="hand2 is not known"):
        rl.choose_move(lambda *_: 0, game)
