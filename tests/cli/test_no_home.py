"""`play` for a user who has no home folder, as in some containers."""

import sys

import pytest
from click.testing import CliRunner

from shrine_ai._cli import cli


@pytest.mark.skipif(sys.platform == "win32", reason="there the system names the folder")
def test_play_names_the_cause_and_writes_nothing(monkeypatch, tmp_path):
    for name in "HOME", "XDG_DATA_HOME", "SHRINE_GAMES_DIR":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(cli, ["play", "--terminal"], catch_exceptions=False)
    [line] = result.output.splitlines()
    assert (result.exit_code, "no home folder" in line, "--games-dir" in line) == (1, True, True)
    assert not list(tmp_path.iterdir())
