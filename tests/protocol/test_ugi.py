"""`shrine_ai.ugi`: the client, and functions served as engines."""

import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from shrine_ai import Engine, Game, OptionError, Rules, SearchError, ugi
from shrine_ai._protocol.client.answers import read_info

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


def test_pickles_name_public_names_alone(ours):
    values = [ours.search(Game.from_position(CHOICE), nodes=5), ours.options["Level"]]
    assert pickle.loads(pickle.dumps(values)) == values
    classes = [each for name in ugi.__all__ if isinstance(each := getattr(ugi, name), type)]
    assert b"shrine_ai._" not in pickle.dumps([*values, *classes])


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
    line = "info depth 3 score cp -12 lowerbound winrate 0.25 mood nan pv draw pass"
    expected = {"depth": 3, "cp": -12, "winrate": 0.25, "mood": "nan", "pv": ["draw", "pass"]}
    assert read_info(line) == expected
    for text, value in {"1e-05": 1e-5, "+.5": 0.5, "1.": 1.0, "2E3": 2e3, "1e999": "1e999"}.items():
        assert read_info(f"info winrate {text}") == {"winrate": value}


def test_threads_may_share_a_client(ours):
    games = [Game.from_position(f"fen seed {seed} moves draw") for seed in range(8)]

    def ask(game):
        return ours.search(game, nodes=50).move, ours.query(game, "state")

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, games)) == list(map(ask, games))


def test_closing_a_client_ends_another_threads_search(tmp_path):
    game, heard = Game.from_seed(0), threading.Event()
    client = ugi.Client([sys.executable, str(MOCK), str(tmp_path), "babble"])
    for _ in range(2):
        client.search(game)
    with ThreadPoolExecutor(1) as threads:
        search = threads.submit(client.search, game, nodes=1, on_info=lambda _: heard.set())
        assert heard.wait(60)
        client.close()
        with pytest.raises(ugi.EngineCrashError):
            search.result(60)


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


TUNABLE = """
import sys
from shrine_ai import ugi

def choose(game, limits):
    with open(sys.argv[1], "w") as notes:
        print(limits.options, file=notes)
    return limits.moves[0]

ugi.serve(choose, options=[
    ugi.Option("Hash", "spin", 2, least=1, most=9),
    ugi.Option("Play Style", "combo", choices=("Calm", "Very wild")),
    ugi.Option("Bluff", "check", True),
    ugi.Option("Book", "string"),
])
"""


def test_a_bot_declares_options_of_its_own(tmp_path):
    notes, game = tmp_path / "notes", Game.from_position(CHOICE)
    with ugi.Client([sys.executable, "-c", TUNABLE, str(notes)]) as client:
        assert client.options["Hash"] == ugi.Option("Hash", "spin", "2", 1, 9)
        client.search(game)
        told = {"Hash": 2, "Play Style": "Calm", "Bluff": True, "Book": None}
        assert notes.read_text() == f"{told}\n"
        client.configure({"hash": 7, "play style": "very WILD", "Bluff": False, "Book": "A b"})
        client.search(game)
        told = {"Hash": 7, "Play Style": "Very wild", "Bluff": False, "Book": "A b"}
        assert notes.read_text() == f"{told}\n"


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        (ugi.Option("seed", "spin"), "already has"),
        (ugi.Option("Card value", "spin"), "cannot be the name"),
        (ugi.Option("A\nugiok", "spin"), "cannot be the name"),
        (ugi.Option("Depth", "spin", 0, 1, 9), "from 1 to 9"),
        (ugi.Option("Depth", "spin", 0.5), "whole number"),
        (ugi.Option("Style", "combo"), "with choices"),
        (ugi.Option("Book", "string", "a\nb"), "one line"),
        ("Depth", "a list such as"),
    ],
)
def test_an_option_that_the_protocol_cannot_say_is_refused(option, cause):
    with pytest.raises((OptionError, TypeError), match=cause):
        ugi.serve(print, options=[option])


AFTER_READYOK = """
from shrine_ai._protocol.talk import Talk
from shrine_ai._seam.loading import loader

Talk("", print).run([b"isready"])
print(*loader._addresses)
"""


def test_readyok_waits_for_what_a_query_needs_too():
    printed = subprocess.check_output([sys.executable, "-c", AFTER_READYOK], text=True).split()
    assert {"readyok", "step_by_net", "answer"} <= set(printed)
