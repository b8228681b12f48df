"""The guide's page, on a host that only serves files."""

import re
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from browser_support import PHONE, QUIET, lacking
from firefox import firefox_tab

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "web-guide.md").read_text("utf-8")
PAGE = re.search(r"```html\n(.*?)```", GUIDE, re.DOTALL)[1]
SCRIPT = "./shrine-ai/shrine-ai.js"
VITE = ROOT / "js" / "node_modules" / ".bin" / "vite"
ENDINGS = ("You win!", "You lose.", "A draw.")
FIRST_MOVE = "#moves button"


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class SharedFiles(Files):
    """As a CDN serves them."""

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@contextmanager
def serving(folder, handler=Files):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def folder(project, tmp_path):
    """The page and the package, under a sub-path."""
    folder = tmp_path / "site" / "games" / "shrine"
    shutil.copytree(project / "node_modules" / "shrine-ai", folder / "shrine-ai")
    (folder / "index.html").write_text(PAGE, "utf-8")
    return folder


@pytest.fixture
def url(folder):
    with serving(folder.parents[1]) as site:
        yield f"{site}/games/shrine/?seed=7"


@pytest.fixture(scope="module")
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


def play_to_the_end(click, wait_for, text):
    """Follows one hint, and then always presses the first button."""
    click(FIRST_MOVE)
    click("#hint")
    click("#moves .hint")
    for moves in range(1000):
        while (status := text("#status")) == "Thinking…":
            wait_for("#status")
        if status in ENDINGS:
            return moves
        click(FIRST_MOVE)
    raise AssertionError("the game did not end")


def expect_a_hint(page, url):
    page.goto(url)
    page.tap(FIRST_MOVE)
    page.tap("#hint")
    assert page.get_attribute("#moves .hint", "value")


def test_a_whole_game_on_a_phone_in_little_memory(page, url):
    errors = []
    page.on("pageerror", errors.append)
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.goto(url)
    page.select_option("#level", "8")
    page.tap("#new")
    assert page.evaluate("typeof SharedArrayBuffer") == "undefined"
    assert play_to_the_end(page.tap, page.wait_for_selector, page.text_content) > 10
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert not errors


def test_a_whole_game_at_level_10_with_a_hint_at_every_choice(page, url, folder):
    assert "movetime: 300" in PAGE
    (folder / "index.html").write_text(PAGE.replace("movetime: 300", "movetime: 5"), "utf-8")
    page.goto(url)
    page.select_option("#level", "10")
    page.tap("#new")
    ending = page.evaluate("""async () => {
        const find = (selector) => document.querySelector(selector);
        const until = async (test) => {
            for (const end = Date.now() + 20_000; !test(); ) {
                if (Date.now() > end) throw new Error(`${test} never came true`);
                await new Promise((done) => setTimeout(done));
            }
            return test();
        };
        for (;;) {
            await until(() => find("#status").textContent !== "Thinking…");
            if (!find("#moves button")) return find("#status").textContent;
            find("#hint").click();
            (await until(() => find("#moves .hint"))).click();
        }
    }""")
    assert ending in ENDINGS


def test_a_whole_game_in_firefox(url, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        lacking("Firefox on the PATH")
    with firefox_tab(program, tmp_path) as tab:
        tab.open(url)
        assert play_to_the_end(tab.click, tab.wait_for, tab.text) > 10
        assert not tab.errors


def test_a_page_and_an_engine_take_64_mb_at_most(page, url, folder):
    """Each thread notes the memories that it makes."""
    spy = """self.memories = [];
        { const make = WebAssembly.instantiate;
          WebAssembly.instantiate = (module) =>
            make(module).then((it) => (memories.push(it.exports.memory), it)); }"""
    for file in (folder / "shrine-ai" / name for name in ("shrine-ai.js", "worker.js")):
        file.write_text(spy + file.read_text("utf-8"), "utf-8")
    (folder / "index.html").write_text("<title>Empty</title>")
    page.goto(url)
    page.evaluate(f"""async () => {{
        const {{ init, Engine, Game }} = await import("{SCRIPT}");
        await init();
        await new Engine().search(Game.fromPosition("fen seed 7 moves draw"), {{ nodes: 2000 }});
    }}""")
    sizes = "memories.map((memory) => memory.buffer.byteLength)"
    total = sum(size for thread in (page, *page.workers) for size in thread.evaluate(sizes))
    assert 32 << 20 < total < 48 << 20  # which leaves room for the scripts and the net's file


@pytest.mark.parametrize("name", ["shrine.wasm", "net.bin", "worker.js"])
@pytest.mark.parametrize("stand_in", [None, "<!doctype html><title>Home</title>"])
def test_the_page_names_a_file_that_does_not_come(page, url, folder, name, stand_in):
    file = folder / "shrine-ai" / name
    file.write_text(stand_in) if stand_in else file.unlink()
    page.goto(url)
    if name == "worker.js":
        page.tap("#hint")
    page.wait_for_selector(f'#status:has-text("/games/shrine/shrine-ai/{name}")')


def test_a_worker_from_another_release_is_refused(page, url, folder):
    file = folder / "shrine-ai" / "worker.js"
    file.write_text(file.read_text("utf-8").replace('stamp:"', 'stamp:"0'), "utf-8")
    page.goto(url)
    page.tap("#hint")
    page.wait_for_selector('#status:has-text("another release")')


def test_the_package_may_be_on_another_host(page, url, folder):
    with serving(folder, SharedFiles) as other:
        (folder / "index.html").write_text(PAGE.replace(SCRIPT, f"{other}/{SCRIPT}"), "utf-8")
        expect_a_hint(page, url)


def test_the_worker_alone_speaks_ugi(page, url):
    page.goto(url)
    lines = page.evaluate("""() => new Promise((resolve) => {
        const [worker, lines] = [new Worker("shrine-ai/worker.js", { type: "module" }), []];
        worker.onmessage = ({ data }) => {
            lines.push(data);
            if (data.startsWith("info nodes")) worker.postMessage("stop");
            if (data.startsWith("bestmove")) resolve(lines);
        };
        for (const line of ["ugi", "position fen seed 7 moves draw", "go infinite"]) {
            worker.postMessage(line);
        }
    })""")
    assert "ugiok" in lines
    assert lines[-1] == "bestmove " + lines[-2].split(" pv ")[1].split()[0]


@pytest.fixture
def vite_project(project):
    (project / "index.html").write_text(PAGE.replace(SCRIPT, "shrine-ai"), "utf-8")
    return project


def test_a_site_built_with_vite_under_a_sub_path(page, vite_project, tmp_path):
    command = [VITE, "build", "--base", "/play/", "--outDir", tmp_path / "play"]
    subprocess.run(command, cwd=vite_project, check=True, capture_output=True)
    with serving(tmp_path) as site:
        expect_a_hint(page, f"{site}/play/?seed=7")


def test_the_development_server_of_vite(page, vite_project):
    command = [VITE, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, cwd=vite_project, stdout=subprocess.PIPE, text=True) as vite:
        try:
            line = next(line for line in vite.stdout if "127.0.0.1" in line)
            address = re.search(r"http\S+", re.sub(r"\x1b\[\d+m", "", line))[0]
            expect_a_hint(page, f"{address}?seed=7")
        finally:
            vite.terminate()
