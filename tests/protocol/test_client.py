import sys
import threading

import pytest
from match_support import command_line, posix_only, wait_until

from shrine_ai import Rules
from shrine_ai._protocol.client import process
from shrine_ai._protocol.client.engine_client import (
    EngineClient,
    EngineCrashError,
    EngineOptionError,
    EngineProtocolError,
    EngineStartError,
    EngineTimeoutError,
    Option,
)
from shrine_ai._protocol.client.pipes import ThreadedPipes
from shrine_ai._protocol.client.process import split_command

START = "fen hand1 Ar hand2 ? shrine1 9r shrine2 5r turn 1"


@pytest.fixture(params=["native", "threaded"])
def _either_pipes(request, monkeypatch):
    if request.param == "threaded":
        monkeypatch.setattr(process, "open_pipes", ThreadedPipes)


def third_move(engine, timeout=60):
    engine.go(START, "nodes 1", 60)
    engine.go(START, "nodes 1", 60)
    return engine.go(START, "nodes 1", timeout)


@pytest.mark.usefixtures("_either_pipes")
class TestEitherPipes:
    @pytest.mark.parametrize("quirk", ["plain", "crlf", "flood"])
    def test_a_conversation(self, mock, quirk):
        with EngineClient(mock(quirk)) as engine:
            engine.configure(Rules(turn_limit=9), {"book file": "a b.bin"})
            engine.new_game()
            answer = third_move(engine)
        assert (engine.name, answer.move, answer.info) == ("Mock", "draw", "info nodes 1")
        assert engine.process.wait(0) == 0

    @pytest.mark.parametrize(
        ("quirk", "error", "message"),
        [
            (
                "crash",
                EngineCrashError,
                "exited with status 1, saying: in the larder: . out of cheese",
            ),
            ("hang", EngineTimeoutError, "no bestmove within 0.2 s"),
            ("babble", EngineTimeoutError, "no bestmove within 0.2 s"),
            ("long-line", EngineProtocolError, "a line of more than"),
            ("none", EngineProtocolError, "gave no move: too hard"),
        ],
    )
    def test_each_fault_has_its_error(self, mock, quirk, error, message):
        with pytest.raises(error, match=message), EngineClient(mock(quirk)) as engine:
            third_move(engine, 0.2 if error is EngineTimeoutError else 60)

    def test_an_engine_that_does_not_read_cannot_block_us(self, mock):
        engine = EngineClient(mock("deaf"))
        engine.wait_until_ready()
        with pytest.raises(EngineTimeoutError), engine:
            engine.go("x" * 1_000_000, "nodes 1", 0.2)

    def test_another_thread_can_end_a_wait(self, mock):
        engine = EngineClient(mock("hang"))
        threading.Thread(target=lambda: (wait_until(mock.hanging), engine.kill())).start()
        with pytest.raises(EngineCrashError), engine:
            third_move(engine)

    def test_the_end_of_input_reaches_the_engine(self, mock):
        engine = EngineClient(mock())
        engine.process.end_input()
        assert engine.process.wait(60) == 0
        engine.close(0)


def test_an_engine_that_ignores_quit_is_killed(mock):
    EngineClient(mock("stubborn")).close(0.1)
    assert not mock.running()


@posix_only
def test_a_wrapped_engine_is_killed_with_its_wrapper(mock):
    EngineClient(["sh", "-c", f"{mock('stubborn')}; true"]).close(0.1)
    wait_until(lambda: not mock.running())


@pytest.mark.parametrize(
    ("quirk", "timeout", "reason"),
    [("no-start", 60, "cannot find my weights"), ("echo", 60, "echoes"), ("mute", 0.2, "no ugiok")],
)
def test_a_program_that_is_no_engine(mock, quirk, timeout, reason):
    with pytest.raises(EngineStartError, match=reason):
        EngineClient(mock(quirk), timeout=timeout)


@pytest.mark.parametrize(
    ("rules", "options", "reason"),
    [
        (Rules(balance="once"), {}, "lacks the rule option Balance"),
        (Rules(heal="sum"), {}, "needs Heal to be one of pair"),
        (Rules(turn_limit=1001), {}, "needs TurnLimit to be at most 1000"),
        (Rules(), {"Hash": 1}, "no option 'Hash' .it has: TurnLimit, Heal, Book File"),
        (Rules(), {"Book File": "missing.bin"}, "refused an option: no such book"),
        (Rules(), {"Book File": "a\nquit"}, "one line of text"),
    ],
)
def test_options_that_cannot_be_set(mock, rules, options, reason):
    with pytest.raises(EngineOptionError, match=reason), EngineClient(mock()) as engine:
        engine.configure(rules, options)


def test_option_lines():
    assert Option.parse("option name Move  Overhead type spin default 5 min -1 max 9") == Option(
        "Move Overhead", "spin", "5", -1, 9
    )
    style = Option.parse("option name Style type combo default Very wild var Calm var Very wild")
    assert style.spell("very WILD") == "Very wild"
    assert Option.parse("option name Ponder type check default false").spell(True) == "true"
    assert Option.parse("option name EvalFile type string default").default == ""
    assert Option.parse("option Hash") is None


def test_commands_are_split_without_a_shell(tmp_path):
    assert split_command('run "a b" $HOME; #x') == ["run", "a b", "$HOME;", "#x"]
    assert split_command("shrine")[0] == sys.executable
    spaced = tmp_path / "my engine"
    spaced.touch()
    assert split_command(str(spaced)) == split_command(command_line(spaced)) == [str(spaced)]
    for bad in ("", "  ", 'run "a'):
        with pytest.raises(EngineStartError):
            split_command(bad)
