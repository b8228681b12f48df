"""The guide's page, as `make js` leaves it, on a host that only serves files."""

import json
import shutil

import pytest
from browser_support import PHONE, lacking
from firefox import firefox_tab
from sites import ROOT, serving

from shrine_ai import Game, GameRecord

SCRIPT = "./shrine-ai/shrine-ai.js"
ENDINGS = ("You won.", "The opponent won.", "Drawn at the turn limit.")
FIRST_MOVE = "#moves button"
# Follows the hint at every choice, or presses the first button. It gives the number of choices.
PLAY_TO_THE_END = """async (followsHints) => {
    const find = (selector) => document.querySelector(selector);
    const until = async (test) => {
        for (const end = Date.now() + 60_000; !test(); ) {
            if (Date.now() > end) throw new Error(`${test}: ${find("#status").textContent}`);
            await new Promise((done) => setTimeout(done));
        }
        return test();
    };
    for (let choices = 0; ; choices++) {
        if ((await until(() => find("#moves button, #review"))).id) return choices;
        if (followsHints) find("#hint").click();
        (await until(() => find(followsHints ? "#moves .hint" : "#moves button"))).click();
    }
}"""


@pytest.fixture
def folder(project, tmp_path):
    """The site, with quicker limits, under a sub-path. It has the whole package."""
    folder = shutil.copytree(ROOT / "dist" / "site", tmp_path / "site" / "games" / "shrine")
    shutil.copytree(
        project / "node_modules" / "shrine-ai", folder / "shrine-ai", dirs_exist_ok=True
    )
    text = (folder / "index.html").read_text("utf-8")
    for slow, quick in (("movetime: 300", "movetime: 5"), ("nodes: 50_000", "nodes: 6000")):
        assert slow in text
        text = text.replace(slow, quick)
    (folder / "index.html").write_text(text, "utf-8")
    return folder


@pytest.fixture
def url(folder):
    with serving(folder.parents[1]) as site:
        yield f"{site}/games/shrine/?seed=7"


def saved(page):
    return GameRecord.from_json(json.loads(page.evaluate("localStorage.shrine")))


def test_a_whole_game_on_a_phone_ends_with_its_costliest_moments(page, url):
    errors = []
    page.on("pageerror", errors.append)
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.goto(url)
    assert page.evaluate("typeof SharedArrayBuffer") == "undefined"
    assert page.evaluate(PLAY_TO_THE_END, False) > 10
    assert page.text_content("#status") in ENDINGS
    moments = page.locator("#review ~ p").all_text_contents()
    assert 1 <= len(moments) <= 3
    assert all(" was better by " in moment for moment in moments)
    assert saved(page).game().result == saved(page).result is not None
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert not errors


def test_a_whole_game_at_level_10_with_a_hint_at_every_choice(page, url):
    page.goto(url)
    page.select_option("#level", "10")
    page.tap("#new")
    assert page.evaluate(PLAY_TO_THE_END, True) > 3
    assert page.text_content("#status") in ENDINGS


def test_a_whole_game_in_firefox(url, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        lacking("Firefox on the PATH")
    with firefox_tab(program, tmp_path) as tab:
        tab.open(url)
        tab.wait_for(FIRST_MOVE)
        tab.click("#hint")
        assert tab.wait_for("#why")
        assert tab.evaluate(f"({PLAY_TO_THE_END})(false)")["value"] > 10
        assert tab.text("#status") in ENDINGS
        assert not tab.errors


def test_a_hint_says_why_and_picked_cards_narrow_the_moves(page, url, folder):
    file = folder / "index.html"
    file.write_text(file.read_text("utf-8").replace("movetime: 5", "nodes: 3000"), "utf-8")
    page.goto(url)
    page.tap(FIRST_MOVE)
    page.tap("#hint")
    assert "Jack" in page.text_content("#moves .hint #why")
    page.tap('#table button[data-card="Jr"]')
    game = Game.from_position("fen seed 7 moves draw")
    shown = page.locator(FIRST_MOVE).evaluate_all("(all) => all.map((it) => it.value)")
    assert sorted(shown) == sorted(str(it) for it in game.legal_moves() if "Jr" in it.cards)
    assert shown
    assert page.text_content("#moves p").startswith("As a token, J♥ costs one more red card.")


def test_a_double_tap_on_draw_only_draws(page, url):
    page.goto(url)
    page.tap(FIRST_MOVE, trial=True)
    box = page.locator(FIRST_MOVE).bounding_box()
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert len(saved(page).game().history()) == 2  # the draw and its card


def test_the_game_is_kept_over_a_reload_with_no_network(page):
    with serving(ROOT / "dist" / "site") as url:
        page.goto(url)
        page.select_option("#level", "6")
        page.tap("#new")
        page.tap(FIRST_MOVE)
        table = page.inner_text("#table")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    page.tap("#hint")
    assert page.text_content("#why")
    assert (page.inner_text("#table"), page.input_value("#level")) == (table, "6")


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
