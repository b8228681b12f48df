"""The package finds a way to run, whatever the page's bundler, host and policy."""

import json
import shutil
import socket

import pytest
from sites import (
    BIN,
    FIRST_MOVE,
    IMPORT,
    SHOW,
    right_move,
    run,
    serving,
    shown,
    started,
    write_app,
)

STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"


@pytest.fixture
def site(project, tmp_path):
    """A page with no bundler."""
    shutil.copytree(project / "node_modules" / "shrine-ai", tmp_path / "lib")
    write_page(tmp_path)
    return tmp_path


def write_page(site, library="./lib", options="{}"):
    write_app(site)
    script = IMPORT.replace("shrine-ai", f"{library}/shrine-ai.js")
    (site / "app.js").write_text(f"{script} globalThis.options = {options}; {FIRST_MOVE}{SHOW}")


def workers_of(page):
    found = []
    page.on("worker", lambda worker: found.append(worker.url))
    return found


def test_the_script_alone_is_enough(page, site):
    for file in (site / "lib").glob("*.*"):
        if file.name != "shrine-ai.js":
            file.unlink()
    workers = workers_of(page)
    with serving(site) as url:
        assert shown(page, url) == right_move()
    assert workers[-1].startswith("blob:")


def test_the_strictest_documented_policy_has_a_worker_and_is_not_broken(page, site):
    workers, complaints = workers_of(page), []
    page.on("console", lambda line: "Policy" in line.text and complaints.append(line.text))
    with serving(site, STRICT) as url:
        assert shown(page, url) == right_move()
    assert (workers, complaints) == ([f"{url}/lib/worker.js"], [])


def test_the_package_may_be_on_another_host(page, site):
    workers = workers_of(page)
    with serving(site) as cdn, serving(site, f"{STRICT} {cdn}; worker-src blob:") as url:
        write_page(site, f"{cdn}/lib")
        assert shown(page, url) == right_move()
    assert len(workers) == 1


@pytest.mark.parametrize("ban", ["worker-src 'none'", "require-trusted-types-for 'script'"])
def test_where_no_worker_may_start_the_page_searches_in_slices(page, site, ban):
    with serving(site, f"{STRICT}; {ban}") as url:
        assert shown(page, url) == right_move()
        # Only a timer of the same thread can end this search.
        nodes = page.evaluate("""async () => {
            const { Engine, Game } = await import("./lib/shrine-ai.js");
            const game = Game.fromPosition("fen seed 7 moves draw");
            const stop = new AbortController();
            const onInfo = () => setTimeout(() => stop.abort());
            const options = { infinite: true, signal: stop.signal, onInfo };
            return (await new Engine().search(game, options)).nodes;
        }""")
        assert nodes > 1
        assert not page.workers


def test_a_sandboxed_frame(page, site):
    (site / "outer.html").write_text('<iframe sandbox="allow-scripts" src="index.html"></iframe>')
    with serving(site) as url:
        page.goto(f"{url}/outer.html")
        assert page.frame_locator("iframe").locator("output").text_content() == right_move()


def test_a_policy_that_forbids_webassembly_is_named(page, site):
    with serving(site, "default-src 'self'") as url:
        text = shown(page, url)
    assert text.startswith("failed: ")
    assert "content security policy must have 'wasm-unsafe-eval'" in text


def test_the_parts_may_come_from_addresses_and_the_worker_from_a_blob(page, site):
    blob = 'URL.createObjectURL(await (await fetch("lib/worker.js")).blob())'
    write_page(site, options=f'{{ wasm: "lib/shrine.wasm", net: "lib/net.bin", worker: {blob} }}')
    workers = workers_of(page)
    with serving(site) as url:
        assert shown(page, url) == right_move()
    assert [it[:5] for it in workers] == ["blob:"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "it is missing"),
        ("", "it is empty"),
        ("<!doctype html>", "no JavaScript"),
        ("onmessage = () => postMessage('0123456789abcdef')", "another release"),
    ],
)
def test_a_named_worker_that_does_not_work_is_reported(page, site, content, cause):
    if content is not None:
        (site / "mine.js").write_text(content)
    write_page(
        site, options=json.dumps({"worker": "mine.js", "timeout": 30_000 if content != "" else 200})
    )
    with serving(site) as url:
        text = shown(page, url)
    assert text.startswith("engine_failed: cannot run the worker mine.js: ")
    assert cause in text


def test_a_worker_whose_server_stays_silent_fails(page, site):
    with socket.create_server(("127.0.0.1", 0)) as silent, serving(site) as url:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/worker.js"
        write_page(site, options=json.dumps({"worker": address, "timeout": 200}))
        text = shown(page, url)
    assert text.startswith("engine_failed: ")
    assert "silent for 200 ms" in text


def test_a_bundle_of_esbuild(page, project, tmp_path):
    write_app(project)
    write_app(tmp_path)
    run(project, BIN / "esbuild", "app.js", "--bundle", f"--outfile={tmp_path / 'app.js'}")
    with serving(tmp_path) as url:
        assert shown(page, url) == right_move()


def test_a_site_built_with_vite_keeps_its_worker_under_a_policy(page, project, tmp_path):
    write_app(project)
    run(project, BIN / "vite", "build", "--base", "/play/", "--outDir", tmp_path / "play")
    workers = workers_of(page)
    with serving(tmp_path, STRICT) as url:
        assert shown(page, f"{url}/play/") == right_move()
    assert [it.startswith(f"{url}/play/") for it in workers] == [True]


def test_the_development_server_of_vite(page, project):
    write_app(project)
    with started(project, BIN / "vite", "--host", "127.0.0.1", "--port", "0") as url:
        assert shown(page, url) == right_move()
