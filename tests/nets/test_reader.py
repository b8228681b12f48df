import math
import random

import pytest

from shrine_ai import Engine, Game, Rules

TABLE = "fen hand1 9b,8b hand2 ?,?,?,?,? shrine1 ?,?,?,?,5r shrine2 ?,?,?,?,Kr"


@pytest.fixture(scope="module")
def engines():
    return Engine(), Engine(evaluator="playout")


def shift(engines, position, cards):
    """By what factor inference changes the expected number of these cards in the other hand."""
    game = Game.from_position(position)
    inferred, plain = (engine.odds(game, "hand") for engine in engines)
    return sum(inferred[card] for card in cards) / sum(plain[card] for card in cards)


def test_a_pass_tells_against_a_jack(engines):
    assert 0.05 < shift(engines, f"{TABLE} turn 2 moves draw +? pass", ["Jb", "Jr"]) < 0.5


def test_a_declined_parry_tells_against_an_ace(engines):
    fields = TABLE.replace("9b,8b", "Ab,9b,8b") + " field2 Jb"
    moves = "draw +2r dagger:Ab/8b@J allow take allow"
    assert shift(engines, f"{fields} moves {moves}", ["Ar"]) < 0.7


def test_a_discard_tells_against_its_twins(engines):
    fields = TABLE.replace("?,?,?,?,? ", "?,?,?,?,?,?,? ", 1) + " turn 2"
    before, after = (
        shift(engines, f"{fields} moves draw +? pass discard:{card}", ["7r"])
        for card in ("3r", "7b")
    )
    assert after < 0.9 * before


def test_nothing_is_inferred_before_the_opponent_has_chosen(engines):
    game = Game.from_position(TABLE)
    assert engines[0].odds(game, "hand") == pytest.approx(engines[1].odds(game, "hand"))


@pytest.mark.parametrize("rules", [Rules(), Rules("sum", "three", "recycle")], ids=str)
def test_an_odd_opponent_cannot_make_the_truth_impossible(engines, rules):
    game, choose = Game.from_seed(5, rules), random.Random(5).choice
    for step in range(400):
        if not game.mover:
            break
        if step % 20 == 0:
            for zone in ("hand", "deck", "buried"):
                inferred, plain = (engine.odds(game, zone) for engine in engines)
                assert inferred.keys() == plain.keys()
                assert sum(inferred.values()) == pytest.approx(sum(plain.values()))
        game.play(choose(game.legal_moves()))


def test_inference_brings_the_odds_closer_to_the_true_hand(engines):
    gain = 0
    for seed in range(12):
        game, step = Game.from_seed(seed, Rules(turn_limit=60)), 0
        while game.mover:
            if (step := step + 1) % 15 == 0:
                inferred, plain = (engine.odds(game, "hand") for engine in engines)
                hand = game.table().hands[2 - game.mover]
                gain += sum(math.log(inferred[card] / plain[card]) for card in hand)
            game.play(engines[0].search(game, nodes=1).move)
    assert gain > 3
