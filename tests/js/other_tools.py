"""The package in the tools that people use. Each is installed anew: `make js-tools-check`."""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request

import pytest
from browser_support import lacking
from sites import FIRST_MOVE, IMPORT, ROOT, right_move, run, serving, shown, started, write_app

PRINT = f"{IMPORT}{FIRST_MOVE}firstMove().then(console.log);"


@pytest.fixture
def install(packed, tmp_path):
    """Installs these beside the package, and returns the folder of their commands."""

    def install(*packages):
        (tmp_path / "package.json").write_text("{}")
        run(tmp_path, shutil.which("npm"), "install", "--no-audit", "--no-fund", packed, *packages)
        return tmp_path / "node_modules" / ".bin"

    yield install
    shutil.rmtree(tmp_path / "node_modules", ignore_errors=True)  # hundreds of megabytes


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return str(taken.getsockname()[1])


def fetch(url, body=None):
    """Waits for a server that is starting."""
    request = urllib.request.Request(url, None if body is None else json.dumps(body).encode())
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(300):
        try:
            return json.load(opener.open(request, timeout=120))
        except urllib.error.URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.1)
    raise AssertionError(f"{url} never answered")


@pytest.mark.parametrize("version", [6, 7])
def test_the_development_server_of_vite(install, page, tmp_path, version):
    vite = install(f"vite@{version}") / "vite"
    write_app(tmp_path)
    with started(tmp_path, vite, "--host", "127.0.0.1", "--port", free_port()) as url:
        assert shown(page, url) == right_move()


def test_vite_pwa_with_its_defaults_works_offline(install, page, tmp_path):
    vite = install("vite@7", "vite-plugin-pwa@2") / "vite"
    write_app(tmp_path)
    config = 'import { VitePWA } from "vite-plugin-pwa"; export default { plugins: [VitePWA()] };'
    (tmp_path / "vite.config.mjs").write_text(config)
    (tmp_path / "index.html").write_text("<head></head>" + (tmp_path / "index.html").read_text())
    run(tmp_path, vite, "build")
    with serving(tmp_path / "dist") as url:
        page.goto(url)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert shown(page, url) == right_move()


def test_webpack(install, page, tmp_path):
    webpack = install("webpack@5", "webpack-cli@6") / "webpack"
    write_app(tmp_path)
    run(tmp_path, webpack, "./app.js", "--mode", "production", "--output-filename", "app.js")
    (tmp_path / "dist" / "index.html").write_text('<body><script src="app.js"></script>')
    with serving(tmp_path / "dist") as url:
        assert shown(page, url) == right_move()


def test_a_route_handler_and_a_page_of_next(install, page, tmp_path, monkeypatch):
    monkeypatch.setenv("NEXT_TELEMETRY_DISABLED", "1")
    next_js = install("next@15", "react@19", "react-dom@19") / "next"
    files = {
        "move/route.js": f"{IMPORT}{FIRST_MOVE}"
        "export async function GET() { return Response.json(await firstMove()); }",
        "layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
        "page.js": f'"use client"; import {{ useEffect, useState }} from "react"; {IMPORT}'
        f"{FIRST_MOVE} export default function Page() {{ const [move, setMove] = useState();"
        "useEffect(() => void firstMove().then(setMove), []);"
        "return move ? <output>{move}</output> : null; }",
    }
    (tmp_path / "app" / "move").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "app" / name).write_text(text)
    run(tmp_path, next_js, "build")
    with started(tmp_path, next_js, "start", "-H", "127.0.0.1", "-p", free_port()) as url:
        assert fetch(f"{url}/move") == right_move()
        assert shown(page, url) == right_move()


def test_jest_by_default_and_with_jsdom(install, tmp_path):
    jest = install("jest@30", "jest-environment-jsdom@30") / "jest"
    script = f'const {{ init, Engine, Game }} = require("shrine-ai"); {FIRST_MOVE}'
    check = f'test("a move", async () => expect(await firstMove()).toBe("{right_move()}"), 60000);'
    (tmp_path / "move.test.js").write_text(script + check)
    for environment in ("node", "jsdom"):
        report = json.loads(run(tmp_path, jest, "--json", "--env", environment))
        assert report["numPassedTests"] == 1


def test_a_page_of_vue_follows_a_move(install, page, tmp_path):
    esbuild = install("vue@3", "esbuild") / "esbuild"
    write_app(tmp_path)
    script = """import { init, Engine, Game, Words } from "shrine-ai";
        import { createApp, h, ref } from "vue";
        await init();
        const [game, words] = [ref(Game.fromSeed(7)), ref(new Words(1))];
        const engine = ref(new Engine({ hashMb: 4 }));
        const limits = ref({ nodes: 300, moves: null });
        const steps = () => words.value.steps(game.value).map((it) => h("p", it.move));
        createApp({ render: steps }).mount(document.body);
        game.value.play("draw");
        limits.value.moves = game.value.legalMoves();
        game.value.play((await engine.value.search(game.value, limits.value)).move);"""
    run(tmp_path, esbuild, "--bundle", "--format=esm", "--outfile=app.js", text=script)
    with serving(tmp_path) as url:
        page.goto(url)
        assert page.text_content("p:nth-of-type(2)") == right_move()


@pytest.mark.parametrize(
    ("package", "command"),
    [("node@22.0", ["node"]), ("bun@1", ["bun"]), ("deno@2", ["deno", "run", "--allow-read"])],
)
def test_other_runtimes(install, tmp_path, package, command):
    program = install(package) / command[0]
    (tmp_path / "app.mjs").write_text(PRINT)
    assert package.partition("@")[2] + "." in run(tmp_path, program, "--version")
    assert run(tmp_path, program, *command[1:], "app.mjs").strip() == right_move()


def test_the_types_fit_typescript_5_4(install, tmp_path):
    tsc = install("typescript@5.4") / "tsc"
    (tmp_path / "app.ts").write_text(PRINT.replace("(options) {", "(options?: {}) {"))
    for module, resolution in (("node16", "node16"), ("esnext", "bundler"), ("commonjs", "node")):
        flags = ["--module", module, "--moduleResolution", resolution, "--target", "es2020"]
        run(tmp_path, tsc, "--strict", "--noEmit", *flags, "app.ts")


BUSY_PAGE = """
const done = arguments[0];
import("./shrine-ai.js").then(async ({ init, Engine, Game }) => {
  await init();
  const [engine, game] = [new Engine(), Game.fromPosition("fen seed 7 moves draw")];
  await engine.search(game, { nodes: 2000 });
  // The page is busy for all of the search's time, and longer.
  const reports = [];
  const search = engine.search(game, { movetime: 1500, onInfo: (it) => reports.push(it.seconds) });
  await new Promise((resolve) => setTimeout(resolve, 20));
  for (const end = performance.now() + 4000; performance.now() < end; );
  return [(await search).seconds, reports];
}).then(done, (error) => done(String(error)));
"""


def test_in_webkit_a_search_does_not_wait_for_a_busy_page():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        lacking("Debian's webkit2gtk-driver and xvfb")
    port, screen = free_port(), ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        shown_on = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
        driver = subprocess.Popen(["WebKitWebDriver", f"--port={port}"], env=shown_on)
        try:
            seconds, reports = _in_webkit(f"http://127.0.0.1:{port}/session", BUSY_PAGE)
        finally:
            driver.terminate()
            display.terminate()
    assert seconds < 3
    assert sum(it < 1.5 for it in reports) >= 2


def _in_webkit(driver, script):
    session = f"{driver}/{fetch(driver, {'capabilities': {}})['value']['sessionId']}"
    try:
        with serving(ROOT / "js" / "build" / "package") as url:
            fetch(f"{session}/url", {"url": url})
            return fetch(f"{session}/execute/async", {"script": script, "args": []})["value"]
    finally:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.open(urllib.request.Request(session, method="DELETE"))
