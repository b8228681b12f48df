"""Weak levels want to win, and go about it naively."""

import random
from collections import Counter

import pytest

from shrine_ai import Engine, Game

SHRINES = "shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r"


def choices(position, **settings):
    game = Game.from_position(f"fen {position}")
    engines = (Engine(seed=seed, hash_mb=1, **settings) for seed in range(40))
    return Counter(engine.search(game, nodes=60).move.kind for engine in engines)


@pytest.mark.parametrize("evaluator", ["net", "playout"])
@pytest.mark.parametrize(
    ("position", "naive"),
    [
        (f"hand1 Jb,5b,9b hand2 ?,?,?,?,? {SHRINES} moves draw +2r", "attack"),
        (f"hand1 Ab,9b hand2 ?,?,?,?,? {SHRINES} moves draw +2r", "dagger"),
        (f"hand1 ?,?,? hand2 Ab,9b {SHRINES} field2 Jb moves draw +? dagger:Ar/2r@J", "allow"),
    ],
)
def test_the_lowest_level_attacks_wastes_aces_and_misses_parries(position, naive, evaluator):
    assert choices(position, level=1, evaluator=evaluator)[naive] >= 30


def test_lapses_get_rarer_with_the_level():
    position = f"hand1 ?,?,? hand2 Ab,9b {SHRINES} field2 Jb moves draw +? dagger:Ar/2r@J"
    misses = [choices(position, level=level)["allow"] for level in (1, 5, 10)]
    assert misses[0] > misses[1] > misses[2] == 0


def test_a_lapse_counts_no_cards():
    """The opponent has been seen to take an Ace, or a 2 in its place."""

    def winrate(level, taken):
        fields = f"fen hand1 5b,9b hand2 ?,?,? {SHRINES} grave {taken} turn 2"
        return (
            Engine(level=level)
            .search(Game.from_position(f"{fields} moves take allow"), nodes=1)
            .winrate
        )

    assert winrate(1, "Ab") == winrate(1, "2b")
    assert winrate(10, "Ab") != winrate(10, "2b")


def test_a_low_level_of_playouts_is_no_random_player():
    engine, choose, wins = Engine(evaluator="playout", level=2), random.Random(3).choice, 0
    for seed in range(12):
        game, seat = Game.from_seed(seed), 1 + seed % 2
        while game.mover:
            ours = game.mover == seat
            game.play(engine.search(game, nodes=200).move if ours else choose(game.legal_moves()))
        wins += game.result == f"p{seat}win"
    assert wins >= 10
