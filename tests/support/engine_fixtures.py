import contextlib
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from match_support import command_line

HERE = Path(__file__).parent


class Mocks:
    """Makes commands for mock engines, and keeps track of their processes."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, quirk="plain"):
        (self.folder / quirk).mkdir(parents=True, exist_ok=True)
        script = HERE / "mock_engine.py"
        return command_line(sys.executable, "-S", script, self.folder / quirk, quirk)

    def starts(self, quirk="plain"):
        return len(list((self.folder / quirk).iterdir()))

    def hanging(self):
        return (self.folder / "hanging").exists()

    def running(self):
        found = []
        for path in self.folder.glob("*/*"):
            with contextlib.suppress(psutil.Error):
                process = psutil.Process(int(path.name))
                if str(path.parent) in process.cmdline():  # not a zombie, nor a reused id
                    found.append(process)
        return found


@pytest.fixture
def mock(tmp_path):
    """Fails any test that leaves a mock running."""
    mocks = Mocks(tmp_path / "mocks")
    yield mocks
    left = mocks.running()
    for process in left:
        process.kill()
    assert not left


@pytest.fixture(scope="session")
def yardstick(tmp_path_factory):
    if sys.platform == "win32" or not shutil.which("cc"):
        pytest.skip("the yardstick needs POSIX and a C compiler")
    program = tmp_path_factory.mktemp("yardstick") / "yardstick"
    source = HERE.parent.parent / "benchmarks" / "yardstick" / "yardstick.c"
    subprocess.run(["cc", "-O1", "-o", program, source, "-lm"], check=True)
    return str(program)


@pytest.fixture
def duel(yardstick):
    """The start of a command line for a quick match with decisive games."""
    players = ["--option", 1, "Player=greedy", "--option", 2, "Player=ismcts"]
    return ["match", yardstick, yardstick, *players, "--nodes", 10]
