"""The installed package in Node: its own tests, its command, its types and its manual."""

import json
import re
import shlex
import subprocess
import threading
from subprocess import PIPE

import pytest
from click.testing import CliRunner
from sites import BIN, FIRST_MOVE, IMPORT, ROOT, right_move, run

from shrine_ai import Game
from shrine_ai._cli import cli


@pytest.fixture
def command(project):
    return str(project / "node_modules" / ".bin" / "shrine-ai")


@pytest.mark.parametrize("name", sorted(it.name for it in ROOT.glob("js/test/*.test.js")))
def test_its_own_tests(project, name):
    assert "# fail 0" in run(project, "node", "--test-reporter=tap", f"test/{name}")


def test_the_command_passes_every_check_and_conformance_case(command):
    result = CliRunner().invoke(cli, ["check", "--timeout", "60", shlex.quote(command)])
    assert result.exit_code == 0, result.output
    cases = len((ROOT / "protocol" / "cases.jsonl").read_text().splitlines())
    assert f"{cases} of {cases} passed" in result.output
    assert "FAIL" not in result.output.upper()


@pytest.mark.parametrize("limits", ["movetime 2", "p1time 99 p2time 99", "depth 1", "infinite"])
def test_the_command_plays_a_whole_game_under_each_kind_of_limit(command, limits):
    game = Game.from_seed(3)
    with subprocess.Popen([command], stdin=PIPE, stdout=PIPE, text=True) as engine:
        watchdog = threading.Timer(60, engine.kill)
        watchdog.start()
        while game.mover:
            lines = [f"position {game.position(game.mover)}", f"go {limits}"]
            print(
                *lines, *["stop"] * (limits == "infinite"), sep="\n", file=engine.stdin, flush=True
            )
            game.play(next(it for it in engine.stdout if it.startswith("bestmove")).split()[1])
        watchdog.cancel()
    assert game.result


def test_the_command_plays_a_match(command, tmp_path):
    out = tmp_path / "games.jsonl"
    flags = ["--games", "2", "--nodes", "20", "--seed", "1", "--out", out]
    result = CliRunner().invoke(cli, ["match", shlex.quote(command), "shrine:random", *flags])
    assert result.exit_code == 0, result.output
    games = [game for game in map(json.loads, out.read_text().splitlines()) if "result" in game]
    assert [(game["result"], game["end"]) for game in games] == [
        ("p1win", "shrine"),
        ("p2win", "shrine"),
    ]


def test_the_published_deals(ask):
    deals = list(map(json.loads, (ROOT / "protocol" / "deals.jsonl").read_text().splitlines()))
    found = ask("position", [(deal["dealt"], deal["options"]) for deal in deals])
    assert [position for position, *_ in found] == [deal["told"] for deal in deals]


def test_a_position_that_goes_on_reads_like_a_new_one(project, command):
    start = "position fen seed 7 moves draw"
    lines = [start, f"{start} pass", f"{start} pass attack:", f"{start} pass", f"{start} pass draw"]
    script = [f"{line}\nquery state\n" for line in lines]
    apart = run(project, command, text="uginewgame\n".join(script))
    assert run(project, command, text="".join(script)) == apart
    assert apart.count("response hand1") == 4


@pytest.mark.parametrize("page", ["web-guide.md", "javascript.md"])
def test_the_manuals_examples_run_and_fit_the_types(project, page):
    blocks = re.findall(r"```js\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    for name in ("manual.js", "manual.ts"):
        (project / name).write_text("\n".join(blocks), "utf-8")
    assert "The engine plays" in run(project, "node", "manual.js")
    run(project, BIN / "tsc", "--strict", "--noEmit", "--module", "nodenext", "manual.ts")


@pytest.mark.parametrize("form", ["cjs", "esm"])
def test_a_bundle_for_node_needs_no_other_file(project, tmp_path, form):
    bundle = tmp_path / f"app.{'cjs' if form == 'cjs' else 'mjs'}"
    flags = ["--bundle", "--platform=node", f"--format={form}", f"--outfile={bundle}"]
    run(project, BIN / "esbuild", *flags, text=f"{IMPORT}{FIRST_MOVE}firstMove().then(console.log)")
    assert run(tmp_path, "node", bundle).strip() == right_move()


def test_the_package_may_be_required(project):
    script = 'const { init, Engine, Game } = require("shrine-ai");' + FIRST_MOVE
    (project / "required.cjs").write_text(script + "firstMove().then(console.log);")
    assert run(project, "node", "required.cjs").strip() == right_move()
    (project / "required.cts").write_text(IMPORT + "init().then(() => [Engine, Game]);")
    run(project, BIN / "tsc", "--strict", "--noEmit", "--module", "node16", "required.cts")


def test_a_worker_whose_file_is_empty_fails(project):
    (project / "empty.js").write_text("")
    script = (
        IMPORT
        + FIRST_MOVE
        + 'firstMove({ worker: "empty.js" }).catch((it) => console.log(it.code))'
    )
    assert run(project, "node", "--input-type=module", text=script) == "engine_failed\n"
