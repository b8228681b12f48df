import sys

import pytest
from match_support import command_line, invoke

# Passes an engine's output through a replacement.
FILTER = """
import subprocess, sys
engine = subprocess.Popen(sys.argv[1], stdout=subprocess.PIPE, text=True)
for line in engine.stdout:
    print(line.replace(sys.argv[2], sys.argv[3].replace("|", "\\n")), end="", flush=True)
"""


@pytest.fixture
def altered(yardstick, tmp_path):
    (tmp_path / "filter.py").write_text(FILTER)
    return lambda *change: command_line(sys.executable, tmp_path / "filter.py", yardstick, *change)


def test_our_engine_passes_everything():
    result = invoke("check", "shrine", "--timeout", 120, "--start-timeout", 600)
    assert result.exit_code == 0, result.stdout
    assert "sent:" not in result.stdout


def test_the_yardstick_passes_what_is_required_but_not_all_else(yardstick):
    result = invoke("check", yardstick)
    assert result.exit_code == 0
    assert "lacks  optional  `go depth` ends" in result.stdout
    assert "Required: 6 of 6 passed\nOptional: 7 of 15 passed" in result.stdout


def test_a_missing_move_fails_with_what_was_sent_expected_and_received(altered):
    result = invoke("check", altered("draw take", "draw"))
    assert result.exit_code == 1
    failure = result.stdout.partition("FAILED required  the conformance cases")[2].split("\n\n")[0]
    assert "\n              position fen hand1 " in failure
    assert failure.endswith(
        "query moves\n"
        "    expected: response draw take (in any order); missing: take\n"
        "    received: response draw"
    )


@pytest.mark.parametrize("spoilt", ["bestmove x", "bestmove pass|bestmove "])
def test_a_bad_or_a_second_bestmove_fails(altered, spoilt):
    result = invoke("check", altered("bestmove ", spoilt))
    assert result.exit_code == 1
    assert "FAILED required  `go movetime`" in result.stdout


def test_an_engine_without_a_rule_option_is_spared_its_cases(altered):
    result = invoke("check", altered("option name Balance", "info string"))
    assert result.exit_code == 0
    assert "more need rule options that it lacks" in result.stdout
    assert "lacks  optional  every rule option" in result.stdout


@pytest.mark.parametrize(
    ("quirk", "reason"), [("echo", "echoes"), ("mute", "no ugiok"), ("no-start", "my weights")]
)
def test_a_program_that_is_no_engine_fails_at_the_handshake(mock, quirk, reason):
    result = invoke("check", mock(quirk), "--start-timeout", 0.3 if quirk == "mute" else 60)
    assert (result.exit_code, "Required: 0 of 1 passed" in result.stdout) == (1, True)
    assert reason in result.stdout


def test_an_engine_that_ignores_queries_is_not_asked_hundreds(mock):
    result = invoke("check", mock(), "--timeout", 0.3, "--start-timeout", 60)
    assert result.exit_code == 1
    assert "it answers no `query`" in result.stdout
    assert "can play a match" not in result.stdout  # the mock cannot, from these positions
    assert mock.starts() < 5


def test_an_engine_that_only_lacks_queries_is_told_so_without_waiting_out_a_timeout(altered):
    result = invoke("check", altered("response", "info string"), "--timeout", 100_000)
    assert result.exit_code == 1
    assert "Required: 5 of 6 passed" in result.stdout
    assert "This engine can play a match, but answers no `query`" in result.stdout
