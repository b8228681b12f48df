"""The program in a user's own folder, with any output encoding, and on a full disk."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from match_support import PATIENCE, SAMPLES, command_line, launch

import shrine_ai
from shrine_ai._protocol.client.engine_client import EngineClient
from shrine_ai._protocol.client.process import split_command

HOME = Path(shrine_ai.__file__).parents[1]
MATCH = SAMPLES / "match-v1.jsonl"
# A second thread makes the jobs be spawned, as they always are on Windows and macOS.
SPAWNING = """
import threading, shrine_ai.__main__
if __name__ == "__main__":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    shrine_ai.__main__.main()
"""


@pytest.fixture
def cluttered(tmp_path, monkeypatch):
    """Works in a folder whose files are named like modules that we import."""
    for name in "random", "signal", "numpy":
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(HOME))
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    return tmp_path


@pytest.mark.parametrize("command", ["shrine", [sys.executable, "-m", "shrine_ai"]])
def test_our_engine_ignores_the_working_folder(cluttered, command):
    with EngineClient(command) as engine:
        assert engine.name.startswith("Shrine AI")


def test_our_engine_starts_from_a_checkout_that_is_not_installed(cluttered):
    python, *rest = split_command("shrine")
    done = subprocess.run([python, "-E", "-S", *rest], input=b"ugi\n", capture_output=True)
    assert b"id name Shrine AI" in done.stdout


def test_spawned_jobs_ignore_the_working_folder_and_leave_engines_theirs(cluttered, mock):
    (cluttered / "bot").mkdir()
    (cluttered / "bot/brain.py").write_text(
        "import runpy, sys\nrunpy.run_path(sys.argv.pop(1), run_name='__main__')"
    )
    (cluttered / "bot/bot.py").write_text("import brain")
    bot = mock().replace('"-S"', command_line("-S", cluttered / "bot/bot.py"))
    arguments = ["match", bot, bot, "--games", "2", "--nodes", "1", "--seed", "1", "--json"]
    (cluttered / "bin").mkdir()
    (cluttered / "bin/start.py").write_text(SPAWNING)
    command = [sys.executable, cluttered / "bin/start.py", *arguments, "--out", "games.jsonl"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["games"] == 2
    assert not any(json.loads(done.stdout)["faults"].values())


def test_a_name_that_the_output_cannot_encode(tmp_path):
    games = [json.loads(line) for line in MATCH.read_text("utf-8").splitlines()]
    name = json.dumps(games[0]["players"][0]["name"])
    text = "".join(json.dumps(game).replace(name, '"é棋♥"') + "\n" for game in games)
    (tmp_path / "match.jsonl").write_text(text, "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    process = launch("report", tmp_path / "match.jsonl", env=environment, encoding="cp1252")
    report, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors, "é?r" in report) == (0, "", True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("arguments", "unbuffered"),
    [
        ([], ""),
        (["--version"], ""),
        (["--version"], "1"),
        (["--help"], ""),
        (["report", MATCH], ""),
    ],
)
def test_output_to_a_full_disk_gets_one_line(arguments, unbuffered):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with open("/dev/full", "w") as full:
        process = launch(*arguments, stdin=subprocess.PIPE, stdout=full, env=environment)
    errors = process.communicate("ugi\n", PATIENCE)[1]
    assert errors == "Error: cannot write the output: No space left on device\n"
    assert process.returncode == 1
