"""The pytest-benchmark suite: pytest benchmarks"""

import random

import pytest

from shrine_ai import Engine, Game, Rules
from shrine_ai._bench.bench import sample_positions, time_random_games

ITEMS = 1000


@pytest.fixture(scope="module")
def positions():
    return sample_positions(1)


@pytest.fixture(scope="module", params=["playout", "net"])
def engine(request):
    engine = Engine(evaluator=request.param)
    engine.warm_up()
    return engine


@pytest.fixture(scope="module", params=["off", "recycle"])
def long_view(request):
    """A random game of at least ITEMS items, as its mover has seen it."""
    for seed in range(1000):
        game, choices = Game.from_seed(seed, Rules(balance=request.param)), random.Random(seed)
        while game.mover:
            if len(game.history()) >= ITEMS:
                return game.view(game.mover)
            game.play(choices.choice(game.legal_moves()))
    raise AssertionError("no game was long enough")


def test_1000_random_games(benchmark):
    time_random_games(1)
    decisions, _ = benchmark(time_random_games, 1000)
    benchmark.extra_info["decisions"] = decisions
    assert decisions > 100_000


@pytest.mark.parametrize("nodes", [1, 1000])
def test_searching_eight_positions(benchmark, engine, positions, nodes):
    results = benchmark(lambda: [engine.search(game, nodes=nodes) for game in positions])
    assert [result.nodes for result in results] == [nodes] * 8


def test_a_search_of_one_millisecond(benchmark, engine, positions):
    assert benchmark(engine.search, positions[3], movetime=1).nodes > 0


def test_following_a_long_game(benchmark, long_view):
    assert benchmark(long_view.until, long_view.item_count).table() == long_view.table()


def test_reading_a_long_position(benchmark, long_view):
    game = benchmark(Game.from_position, long_view.position(), long_view.rules)
    assert game.table() == long_view.table()


def test_odds(benchmark, engine, positions):
    odds = benchmark(engine.odds, positions[5], "deck")
    assert sum(odds.values()) == pytest.approx(positions[5].table().deck_size)
