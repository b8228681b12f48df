import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from shrine_ai import Rules
from shrine_ai._cli import cli
from shrine_ai._engine.net_file import net_id
from shrine_ai._game.records import GameRecord, Luck, Player
from shrine_ai._match.luck_judge import METHOD
from shrine_ai._match.plan import Plan

SAMPLES = Path(__file__).parent.parent / "samples"
NO_LUCK = Luck(net_id(), METHOD, (0.0, 0.0, 0.0))
PATIENCE = 240  # seconds, which allows for a first compile on a loaded machine

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def command_line(*words):
    return " ".join(f'"{word}"' for word in words)


def invoke(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def summary_of(*arguments):
    result = invoke(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def launch(*arguments, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | settings
    return subprocess.Popen([sys.executable, "-m", "shrine_ai", *map(str, arguments)], **settings)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def games_in(path):
    """A file's records without their times, which differ from run to run."""
    return [json.loads(line) | {"times": None} for line in path.read_text().splitlines()]


def pairs_and_processes(log):
    """For each pair, how many processes of the mock that signs its moves played in it."""
    pairs = {}
    for game, process in re.findall(
        r"game (\d+) engine . < info string I am (\d+)", log.read_text()
    ):
        pairs.setdefault((int(game) - 1) // 2, set()).add(process)
    return [len(processes) for processes in pairs.values()]


def plan_of(engines=2, **settings):
    players = (Player(name, command=name, limit="nodes 1") for name in "ABCDEF"[:engines])
    return Plan(tuple(players), Rules(), 7, **settings)


def record_of(plan, number, result, luck=None):
    """Without `luck`, it has none by the shipped judge."""
    players = tuple(plan.engines[seat] for seat in plan.seats(number))
    end = "turn-limit" if result == "draw" else "shrine"
    stamp, luck = plan.stamp(number), luck or NO_LUCK
    return GameRecord("startpos", result, end, plan.rules, players, match=stamp, luck=luck)
