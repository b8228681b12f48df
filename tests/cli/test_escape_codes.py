"""A file's name stays text on its way to the terminal."""

import os
import shutil
import subprocess
import sys

import pytest
from match_support import SAMPLES, invoke, posix_only

NAME = "a\x1b]0;title\x07\x9b2J\r\u202eb.jsonl"
SHOWN = "a?]0;title??2J??b.jsonl"


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        ["report"],
        ["report", SAMPLES / "match-v1.jsonl"],
        ["review"],
        ["match", "shrine", "shrine", "--openings"],
        ["check"],
    ],
)
def test_in_an_error(tmp_path, command):
    (tmp_path / NAME).write_text("my notes")
    output = invoke(*command, tmp_path / NAME).output
    assert "title" in output
    assert all(line.isprintable() for line in output.split("\n"))


@posix_only
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_in_a_notice(tmp_path, encoding):
    shutil.copy(SAMPLES / "match-v2.jsonl", tmp_path / NAME)
    with open(tmp_path / NAME, "a") as file:
        file.write('{"version":2,"pos')
    done = subprocess.run(
        [sys.executable, "-m", "shrine_ai", "report", tmp_path / NAME],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        check=True,
    )
    assert SHOWN.encode() in done.stderr
