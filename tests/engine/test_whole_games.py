"""Whole games in each of Python's hosts, under each kind of limit. A search that hangs fails."""

import threading

import pytest
from service_support import Talk

from shrine_ai import Engine, Game, Rules, ugi

RULES = Rules(turn_limit=10)
LIMITS = [{"movetime": 2}, {"clock": 150, "increment": 1}, {"depth": 1}, {"infinite": True}]
# The second ends in a sure win, where a search on a clock has no doubt at all.
STARTS = "fen seed 3", "fen hand1 5r hand2 2b shrine1 9r shrine2 5b grave 5b"


def play_games(choose):
    for start in STARTS:
        game = Game.from_position(start, RULES).sample(0)
        while game.mover:
            game.play(choose(game))
        assert game.result


def stop_soon(limits):
    stop = threading.Event()
    if "infinite" in limits:
        threading.Timer(0.002, stop.set).start()
    return stop


@pytest.fixture(scope="module")
def client():
    with ugi.Client("shrine", {"Threads": 2}) as started:
        yield started


@pytest.fixture(scope="module")
def service():
    with Talk() as talk:
        yield talk


@pytest.mark.parametrize("limits", LIMITS, ids=str)
@pytest.mark.parametrize(
    "options", [{}, {"evaluator": "playout", "threads": 2}, {"level": 2}], ids=str
)
def test_in_the_library(options, limits):
    engine = Engine(**options)
    play_games(lambda game: engine.search(game, **limits, stop=stop_soon(limits)).move)


@pytest.mark.parametrize("limits", LIMITS, ids=str)
def test_through_ugi(client, limits):
    play_games(lambda game: client.search(game, **limits, stop=stop_soon(limits)).move)


@pytest.mark.parametrize("limits", LIMITS, ids=str)
def test_through_the_service(service, limits):
    def choose(game):
        position, rules = game.position(game.mover), RULES.options()
        service.send(id="move", op="search", position=position, rules=rules, **limits)
        if "infinite" in limits:
            service.send(id="stop", op="cancel", target="move")
        return service.replies(1 + ("infinite" in limits))["move"]["move"]

    play_games(choose)
