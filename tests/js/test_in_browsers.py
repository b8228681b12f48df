"""The guide's page, on a host that only serves files."""

import re
import shutil

import pytest
from browser_support import PHONE, lacking
from firefox import firefox_tab
from sites import ROOT, serving

GUIDE = (ROOT / "docs" / "web-guide.md").read_text("utf-8")
PAGE = re.search(r"```html\n(.*?)```", GUIDE, re.DOTALL)[1]
SCRIPT = "./shrine-ai/shrine-ai.js"
ENDINGS = ("You win!", "You lose.", "A draw.")
FIRST_MOVE = "#moves button"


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
