"""What commonly breaks engines: never a traceback, a hang or an illegal move."""

import random
import signal
import subprocess
import sys

import pytest

from shrine_ai import Game, Rules

CHOICE = "fen seed 0 moves draw pass draw"
FORCED = "startpos"
ENDLESS = "go nodes 999999999999"


def best_moves(lines):
    return [line.removeprefix("bestmove ") for line in lines if line.startswith("bestmove")]


def assert_legal(lines, *positions, rules=None):
    """One legal move for each position, each straight after its search's summary."""
    assert not [line for line in lines if "error" in line]
    for move, position in zip(best_moves(lines), positions, strict=True):
        assert move in map(str, Game.from_position(position, rules or Rules()).legal_moves())
    summaries = [lines[at - 1] for at, line in enumerate(lines) if line.startswith("bestmove")]
    assert all(line.startswith("info nodes") for line in summaries)


def test_the_end_of_input_lets_limits_finish_and_stops_the_infinite(new_engine):
    new_engine.send(f"position {CHOICE}", "go nodes 3000", "go infinite")
    lines = new_engine.finish()
    assert_legal(lines, CHOICE, CHOICE)
    assert any(line.startswith("info nodes 3000 ") for line in lines)


def test_input_that_ends_without_a_newline_during_a_search(new_engine):
    new_engine.send(f"position {CHOICE}", "go infinite")
    new_engine.until("info nodes")
    new_engine.process.stdin.write(b"query next")
    *search, answer = new_engine.finish()
    assert_legal(search, CHOICE)
    assert answer == "response p2"


def test_quit_ends_every_search_and_reads_no_further(new_engine):
    new_engine.send(f"position {CHOICE}", ENDLESS, "query next", ENDLESS, "quit", "query result")
    lines = new_engine.until(None)
    assert_legal(lines, CHOICE, CHOICE)
    assert [line for line in lines if line.startswith("response")] == ["response p2"]
    assert new_engine.process.wait() == 0


@pytest.mark.parametrize("commands", [[], ["quit"], ["ugi"], ["ugi", "stop", "quit"]])
def test_leaving_while_the_engine_loads(new_engine, commands):
    new_engine.send(*commands)
    assert new_engine.finish()[-1:] == ["ugiok"] * ("ugi" in commands)


@pytest.mark.parametrize("go", ["go infinite", ENDLESS, "go movetime 99999999"])
def test_isready_during_a_search_is_answered_and_stops_nothing(engine, go):
    engine.send(f"position {CHOICE}", go, "isready", "isready")
    lines = engine.until("readyok") + engine.until("readyok") + engine.until("info nodes")
    engine.send("isready")
    lines += engine.until("readyok")
    assert best_moves(lines) == []
    assert_legal(engine.replies("stop"), CHOICE)


def test_isready_overtakes_commands_that_wait_for_a_search(engine):
    engine.send(f"position {CHOICE}", ENDLESS, "query next", "isready")
    assert all(line.startswith("info") for line in engine.until("readyok")[:-1])
    assert engine.replies("stop")[-1] == "response p2"


@pytest.mark.parametrize("between", [["stop"], ["stop", "stop"], [], ["uginewgame"]])
def test_a_stop_never_reaches_a_later_search(engine, between):
    later = "startpos moves draw"
    for _ in range(10):
        lines = engine.replies(
            f"position {CHOICE}", "go infinite", *between, f"position {later}", "go nodes 300"
        )
        assert_legal(lines, CHOICE, later)
        assert lines[-2].startswith("info nodes 300 ")


def test_stop_ends_waiting_searches_too(engine):
    lines = engine.replies(f"position {CHOICE}", ENDLESS, ENDLESS, "go infinite", "stop", "stop")
    assert_legal(lines, CHOICE, CHOICE, CHOICE)


@pytest.mark.parametrize("position", [CHOICE, FORCED])
def test_infinite_answers_only_when_stopped(engine, position):
    engine.send("setoption name Hash value 1", f"position {position}", "go infinite", "")
    assert best_moves(engine.until("info nodes") + engine.until("info nodes")) == []
    assert_legal(engine.replies("stop"), position)


@pytest.mark.parametrize(
    "limits",
    [
        *("p1time 5 p2time -20", "p1time 0 p2time 0 p1inc 0 p2inc 0", "p2time 1 p2inc -5"),
        *("p1time 99999999 p2time -1 p1inc 9999999 p2inc 9999999", f"p2time -{10**30}"),
        *("movetime 0", "movetime -1", "movetime 1", "nodes 0", "nodes 1", "depth 0", "depth 1"),
        *(f"nodes {10**30} movetime 1", f"depth {10**30} nodes 5", f"movetime {10**30} nodes 5"),
        *(f"p2time {10**30} nodes 5", "infinite nodes 5"),
    ],
)
def test_extreme_limits_give_a_legal_move(engine, limits):
    assert_legal(engine.replies(f"position {CHOICE}", f"go {limits}"), CHOICE)


@pytest.mark.parametrize("go", [ENDLESS, "go movetime 99999999", "go depth 50", "go"])
def test_a_forced_move_is_answered_at_once(engine, go):
    lines = engine.replies(f"position {FORCED}", go)
    assert lines[1:] == ["bestmove draw"]


def test_a_deep_search_one_turn_from_the_end(engine):
    lines = engine.replies("setoption name TurnLimit value 2", f"position {CHOICE}", "go depth 50")
    assert_legal(lines, CHOICE, rules=Rules(turn_limit=2))


def test_a_history_of_1200_items(engine):
    rules, rng, moves = Rules(turn_limit=2000), random.Random(1), []
    game = Game.from_seed(1, rules)
    while len(moves) < 1200 or len(game.legal_moves()) < 2:
        peaceful = [move for move in game.legal_moves() if move.kind in ("draw", "pass", "discard")]
        moves.append(rng.choice(peaceful))
        game.play(moves[-1])
    engine.send("setoption name TurnLimit value 2000")
    dealt = f"fen seed 1 moves {' '.join(map(str, moves))}"
    for position in dealt, game.position(), game.position(game.mover):
        lines = engine.replies(f"position {position}", "go nodes 50", f"query view p{game.mover}")
        assert_legal(lines, position, rules=rules)
        assert lines[-1] == f"response {game.position(game.mover)}"


@pytest.mark.parametrize("commands", ["ugi\n", f"position {CHOICE}\ngo infinite\n"])
def test_a_closed_output_ends_the_engine_quietly(commands):
    pipe = subprocess.PIPE
    command = [sys.executable, "-m", "shrine_ai"]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        try:
            process.stdout.close()
            process.stdin.write(commands.encode())
            process.stdin.flush()
            assert (process.wait(600), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("closed", [">&-", "<&-"])
def test_a_stream_that_was_never_open(closed):
    command = ["sh", "-c", f'"$0" -m shrine_ai {closed}', sys.executable]
    done = subprocess.run(command, input=b"ugi\n", capture_output=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_prints_no_traceback(request):
    # A background job ignores SIGINT and would pass that on, but a handler is not inherited.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    engine = request.getfixturevalue("new_engine")
    signal.signal(signal.SIGINT, previous)
    engine.replies()
    engine.process.send_signal(signal.SIGINT)
    assert (engine.process.wait(600), engine.process.stderr.read()) == (-signal.SIGINT, b"")
