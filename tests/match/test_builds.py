"""Two builds of an engine are never counted as one."""

import shutil
import sys
from pathlib import Path

import pytest
from match_support import command_line, games_in, invoke, posix_only, summary_of

from shrine_ai import Player, Rules
from shrine_ai._match.builds import digests
from shrine_ai._match.builds.python_imports import python_files
from shrine_ai._match.errors import MatchError
from shrine_ai._match.limits import Limit
from shrine_ai._match.referee import Conditions
from shrine_ai._match.run import Entrant, run_match

MOCK = Path(__file__).parents[1] / "support" / "mock_engine.py"
PYTHON = command_line(sys.executable, "-S")
FLAGS = ("--nodes", 1, "--turn-limit", 2, "--seed", 1, "--out", "out", "--games")


@pytest.fixture(autouse=True)
def _bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("pids", "brain"):
        Path(folder).mkdir()
    Path("bot.py").write_text("import brain.eyes\n" + MOCK.read_text())
    Path("brain/eyes.py").write_text("def later():\n    from . import weights\n")
    Path("brain/weights.py").write_text("GREED = 1\n")


def change(name):
    with open(name, "a") as file:
        file.write("\n")


@posix_only
@pytest.mark.parametrize(
    ("command", "changed"),
    [
        (f"{PYTHON} -m bot pids", "bot.py"),
        (f"{PYTHON} bot.py pids", "brain/weights.py"),
        (f"sh -c '{PYTHON} bot.py pids; true'", "brain/eyes.py"),
        ("sh -c './program 2>> diary'", "program"),
    ],
)
def test_a_file_that_the_engine_loads_is_part_of_it(yardstick, command, changed):
    shutil.copy(yardstick, "program")
    match = ("match", command, yardstick, *FLAGS)
    summary_of(*match, 2)
    change("diary")
    assert "files are not checked for changes, except engine 1's" in invoke(*match, 4).stderr
    change(changed)
    result = invoke(*match, 6)
    assert (result.exit_code, len(games_in(Path("out")))) == (1, 4)
    assert f"{changed} changed since" in result.stderr


@pytest.mark.parametrize("allowed", [False, True])
def test_an_engine_that_has_changed_is_not_started_again_in_mid_match(allowed):
    entrants, notices = [Entrant(f"{PYTHON} -m bot pids", Limit(nodes=1))] * 2, []

    def play():
        return run_match(
            entrants,
            games=6,
            rules=Rules(turn_limit=2),
            conditions=Conditions(restart=True, allow_changes=allowed),
            on_game=lambda *_: change("brain/eyes.py"),
            on_notice=notices.append,
        )

    if allowed:
        assert play().games == 6
    else:
        with pytest.raises(MatchError, match=r"eyes\.py changed during the match"):
            play()
    assert ["As an engine is started again, files are not" in it for it in notices] == [True]


@pytest.mark.parametrize("arguments", ["-u -W ignore bot.py", "-Sm bot", "-mbot", "-c import\tbot"])
def test_pythons_own_flags_and_libraries_are_passed_over(tmp_path, arguments):
    change("unused.py")
    Path("brain/weights.py").write_text("import json, numpy, shrine_ai\n")
    found = python_files(arguments.split(" "), str(tmp_path), "")
    assert [Path(each).name for each in found] == ["bot.py", "eyes.py", "weights.py"]


def test_our_own_engine_is_a_build_within_one_release(monkeypatch):
    files = digests.EngineFiles(Player("", command="shrine"))
    before = files.digests(files.in_use(0))
    monkeypatch.setattr(digests, "_PLAYING_FOLDERS", ["_engine"])
    now = files.digests(files.in_use(0))
    assert digests.changed_files(before, now) == list(before) != []
    assert digests.changed_files({"shrine-ai 0.0.1": "0123"}, now) == []
