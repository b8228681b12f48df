"""These tests use the package that `make js` has packed, as a user would install it."""

import json
import shutil
import subprocess

import pytest
from browser_support import PHONE, QUIET, lacking
from sites import ROOT

from shrine_ai import __version__


@pytest.fixture(scope="session")
def packed():
    file = ROOT / "dist" / f"shrine-ai-{__version__}.tgz"
    if not file.exists():
        lacking("the npm package: run `make js`")
    return file


@pytest.fixture(scope="session")
def project(packed, tmp_path_factory):
    """A folder in which the package is installed."""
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


@pytest.fixture(scope="session")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        lacking("Chromium on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    with browser.new_context(**PHONE) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()
