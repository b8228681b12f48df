"""These tests use the package that `make js` has packed, as a user would install it."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from browser_support import lacking

from shrine_ai import __version__

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A folder in which the package is installed."""
    packed = ROOT / "dist" / f"shrine-ai-{__version__}.tgz"
    if not packed.exists():
        lacking("the npm package: run `make js`")
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    install = [shutil.which("npm"), "install", "--offline", "--no-audit", "--no-fund", packed]
    subprocess.run(install, cwd=folder, check=True, capture_output=True)
    shutil.copytree(ROOT / "js" / "test", folder / "test")
    return folder


@pytest.fixture(scope="session")
def ask(project):
    """Calls a function of js/test/answers.js once for each list of arguments."""

    def call(function, cases):
        command = ["node", project / "test" / "answers.js", function]
        done = subprocess.run(command, input=json.dumps(cases).encode(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        answers = json.loads(done.stdout)
        assert len(answers) == len(cases) > 0
        return answers

    return call
