"""Pickles name public names alone, so that they outlast a move of the code."""

import pickle
import re

import pytest

from shrine_ai import Engine, Game, Move, Rules

RULES = Rules("sum", "three", "once", 99)


def dealt():
    return Game.from_position("fen seed 7 moves draw pass draw", RULES)


def sampled():
    game = dealt().sample(3)
    game.play("pass")
    return game


def round_trip(value):
    data = pickle.dumps(value)
    assert not re.search(rb"shrine_ai\.|_code", data)
    return pickle.loads(data)


@pytest.mark.parametrize("make", [dealt, sampled, lambda: dealt().view(2)])
def test_a_game_comes_back_as_it_was(make):
    game = make()
    twin = round_trip(game)
    assert (twin.position(), twin.rules, twin.is_dealt) == (game.position(), RULES, game.is_dealt)
    if game.is_dealt:
        for each in game, twin:
            each.play_all(["pass"] * (each.table().phase == "action") + ["draw"])
        assert twin.table() == game.table()


def test_values_come_back_equal():
    game = dealt()
    values = [
        Move.parse("dagger:Ar/4r@K"),
        RULES,
        game.table(),
        game.events(),
        game.preview("pass"),
    ]
    values.append(Engine().search(game, nodes=20))
    assert round_trip(values) == values
