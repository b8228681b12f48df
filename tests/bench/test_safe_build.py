"""The build for a processor without bit instructions, with bounds checking on."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from shrine_ai._cli import cli

SIGNATURE = 3773080936  # a commit that changes the search's behaviour gives the new number


@pytest.fixture(scope="module")
def report():
    settings = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    settings["PYTHONPATH"] = str(Path(__file__).parents[1] / "support")
    script = [sys.executable, Path(__file__).with_name("checked_games.py")]
    done = subprocess.run(script, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_cards_are_conserved_and_no_limit_or_array_is_overrun(report):
    assert report["checks_bounds"]
    assert report["checked"] > 10_000


def test_the_search_is_the_same_without_bmi2(report):
    assert not report["uses_pdep"]
    assert report["signature"] == SIGNATURE


def test_the_bench_signature():
    figures = json.loads(CliRunner().invoke(cli, ["bench", "--json", "--repeats", "1"]).stdout)
    assert figures["signature"] == SIGNATURE
    speeds = ("games", "decisions", "nodes", "net_nodes", "evaluations")
    assert min(figures[f"{speed}_per_second"] for speed in speeds) > 0
