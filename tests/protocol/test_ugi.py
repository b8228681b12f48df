"""`shrine_ai.ugi`: the client, and functions served as engines."""

import sys
import threading
from pathlib import Path

import pytest

from shrine_ai import Engine, Game, OptionError, Rules, SearchError, ugi
from shrine_ai._protocol.client.client import read_info

MOCK = Path(__file__).parents[1] / "support" / "mock_engine.py"
CHOICE = "fen seed 0 moves draw pass draw"
BOT = """
import atexit, sys
from shrine_ai import ugi

def choose(game, limits):
    print("thinking aloud")
    with open(sys.argv[1], "w") as notes:
        print(game.position(), game.rules.heal, limits.clock, limits.increment, file=notes)
    if limits.infinite:
        limits.stop.wait()
    return {1: "steal", 2: None}.get(limits.nodes, limits.moves[-1 // (limits.nodes != 3)])

atexit.register(lambda: open(sys.argv[1], "w").write("left"))
ugi.serve(choose, name="Last")
"""


@pytest.fixture(scope="module")
def ours():
    with ugi.Client("shrine", {"multipv": 2, "Seed": 5}) as client:
        yield client


def test_the_client_gets_what_the_library_finds(ours):
    game = Game.from_position(CHOICE, Rules(heal="sum"))
    heard, expected = [], Engine(seed=5).search(game, nodes=300)
    reply = ours.search(game, nodes=300, on_info=heard.append)
    assert reply.move == expected.move
    assert [line["pv"][0] for line in reply.lines] == [str(it.move) for it in expected.lines[:2]]
    assert reply.info["winrate"] == pytest.approx(expected.winrate, abs=1e-5)
    assert heard[-1] == reply.info
    assert ours.query(game, "state") == str(game.view(2).table())
    assert ours.options["Level"].most == 10


def test_a_search_can_be_confined_and_stopped(ours):
    game, stop = Game.from_position(CHOICE), threading.Event()
    reply = ours.search(
        game, infinite=True, moves=["pass"], stop=stop, on_info=lambda _: stop.set()
    )
    assert str(reply.move) == "pass"


def test_a_refusal_leaves_the_client_usable(ours):
    game = Game.from_position(CHOICE)
    for options in ({"Level": 11}, {"Book": "x"}, {"Heal": "sum"}):
        with pytest.raises(ugi.EngineOptionError):
            ours.configure(options)
    for limits in ({"infinite": True}, {"nodes": "many"}):
        with pytest.raises(SearchError):
            ours.search(game, **limits)
    with pytest.raises(ugi.EngineError, match="unknown query"):
        ours.query(game, "weather\nquit")
    assert ours.search(game, clock=100, increment=1).move in game.legal_moves()


@pytest.mark.parametrize(
    ("quirk", "error"),
    [
        ("crash", ugi.EngineCrashError),
        ("babble", ugi.EngineTimeoutError),
        ("illegal", ugi.EngineProtocolError),
        ("gibberish", ugi.EngineProtocolError),
    ],
)
def test_a_fault_is_named_and_closes_the_client(tmp_path, quirk, error):
    game = Game.from_seed(0)
    with ugi.Client([sys.executable, str(MOCK), str(tmp_path), quirk]) as client:
        for _ in range(2):
            assert str(client.search(game).move) == "draw"
        with pytest.raises(error, match=r"^the engine "):
            client.search(game, timeout=0.2 if quirk == "babble" else 60)
        with pytest.raises(ugi.EngineCrashError, match="shut down"):
            client.search(game)


def test_info_lines_are_read_by_their_words():
    line = "depth 3 score cp -12 lowerbound winrate 0.25 mood nan pv draw pass"
    expected = {"depth": 3, "cp": -12, "winrate": 0.25, "mood": "nan", "pv": ["draw", "pass"]}
    assert read_info(line.split()) == expected


def test_a_served_function_sees_the_movers_view_and_survives_its_own_faults(tmp_path):
    notes, game = tmp_path / "notes", Game.from_position(CHOICE, Rules(heal="sum"))
    traffic = []
    command = [sys.executable, "-c", BOT, str(notes)]
    with ugi.Client(command, log=lambda _, line: traffic.append(line)) as client:
        assert client.name == "Last"
        assert client.search(game, clock=500, increment=7).move == game.legal_moves()[-1]
        assert notes.read_text() == f"{game.position(2)} sum 500 7\n"

        engine = client._engine  # the public client would close at the first fault
        for nodes, cause in enumerate(("illegal here", "must return a move", "ZeroDivision"), 1):
            with pytest.raises(ugi.EngineProtocolError, match=cause):
                engine.go(CHOICE, f"nodes {nodes}", 60)
        engine.go(game.position(), "nodes 9", 60)
        assert notes.read_text().startswith(game.position(2))

        stop = threading.Event()
        stop.set()
        assert client.search(game, infinite=True, stop=stop).move in game.legal_moves()
        engine.close(60)
    assert "thinking aloud" not in traffic
    assert notes.read_text() == "left"


def test_a_name_stays_on_its_line():
    with pytest.raises(OptionError, match="one line"):
        ugi.serve(print, name="Bot\nugiok")
