import random
import shutil
import threading
from contextlib import closing

import pytest
from browser_support import DESKTOP, QUIET, SETTLED, lacking
from gui_support import STANDARD, Stub
from werkzeug.serving import make_server

from shrine_ai import Engine
from shrine_ai._gui.host import Host
from shrine_ai._gui.opponent import Opponent
from shrine_ai._gui.saved_games import SavedGames
from shrine_ai._gui.web.routes import create_app


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """Where the table would draw a secret seed, it gets the next of a fixed row."""
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)


@pytest.fixture(scope="session")
def stub(tmp_path_factory):
    return Stub(tmp_path_factory.mktemp("stub"))


@pytest.fixture(scope="session")
def opponent(stub):
    with closing(Opponent(stub.command, pace=0)) as opponent:
        yield opponent


@pytest.fixture
def host(opponent, stub, tmp_path, monkeypatch):
    """A game just dealt from seed 7, with the human to move. The stub passes for any engine."""
    stub.reset()
    monkeypatch.setattr(opponent, "is_same_as", lambda _: True)
    host = Host(opponent, SavedGames(tmp_path / "games"))
    host.new_game(STANDARD, seat=1, level=10, seed=7)
    return host


@pytest.fixture
def app(host):
    return create_app(host, Engine(), review_nodes=5000, board_movetime=16)


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        chromium = None
    if not chromium:
        lacking("Playwright, and Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def url(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture
def errors():
    """What the page logs as an error. A test that expects one takes it out."""
    logged = []
    yield logged
    assert not logged


@pytest.fixture
def visit(browser, url, errors):
    contexts = []

    def visit(device=DESKTOP, motion="reduce", hasty=True):
        """A test clicks faster than a person can choose, so the page is told to let that pass."""
        kept = [{"name": "shrine-settings", "value": '{"hasteMs": 0}'}] * hasty
        storage = {"origins": [{"origin": url.rstrip("/"), "localStorage": kept}]}
        contexts.append(browser.new_context(reduced_motion=motion, storage_state=storage, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(url) or errors.append(sent.url))
        page.goto(url)
        page.wait_for_selector(SETTLED)
        return page

    yield visit
    for context in contexts:
        context.close()
