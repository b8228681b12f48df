"""Uses an installed build as its users would, through its commands alone."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from shrine_ai._bench.bench import run_bench

_SECONDS = 900  # emulators are slow
_PATIENT = ("--timeout", "300", "--start-timeout", "300")
_POSITION = "fen seed 7 moves draw"


@dataclass(frozen=True)
class Install:
    command: Sequence[str | Path]  # that starts `shrine-ai`, or its Python
    folder: Path  # to work in
    variables: Mapping[str, str]

    def run(self, *arguments: str, typed: str = "") -> str:
        with self.started(*arguments) as process:
            output, errors = process.communicate(typed, _SECONDS)
        expect(process.returncode == 0, f"{' '.join(arguments)} failed:\n{output}{errors}")
        return output

    @contextmanager
    def started(self, *arguments: str) -> Iterator["subprocess.Popen[str]"]:
        with subprocess.Popen(
            [*self.command, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # under Wine, Python cannot start if this is a file
            encoding="utf-8",
            errors="replace",
            cwd=self.folder,
            env=self.variables,
        ) as process:
            try:
                yield process
            finally:
                if process.poll() is None:
                    for child in psutil.Process(process.pid).children(recursive=True):
                        child.kill()
                    process.kill()

    def choosing(self, build: str) -> "Install":
        return replace(self, variables={**self.variables, "SHRINE_AI_BUILD": build})


def expect(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"shrine-ai {complaint}")


def list_builds(python: Install) -> list[str]:
    """Those that its processor runs, the best first."""
    code = "from shrine_ai._seam.loading.library import runnable_builds; print(*runnable_builds())"
    return python.run("-c", code).split()


def try_signature(install: Install) -> str:
    """Returns the name of the build that gave it."""
    result = json.loads(install.run("bench", "--json", "--repeats", "1"))
    expect(result["signature"] == _checkouts_signature(), f"gave another signature: {result}")
    return str(result["build"])


def try_check(install: Install) -> None:
    install.run("check", "shrine", *_PATIENT)


def try_move(install: Install) -> None:
    lines = install.run(typed=f"position {_POSITION}\nquery moves\ngo nodes 1000\n").splitlines()
    legal = [f"bestmove {move}" for move in lines[0].split()[1:]]
    expect(lines[-1] in legal, f"gave no legal move: {lines}")


def try_commands(install: Install) -> None:
    try_move(install)
    for each in _try_match, _try_service, _try_table, _try_training:
        each(install)


@cache
def _checkouts_signature() -> int:
    return run_bench().signature


def _try_match(install: Install) -> None:
    """It is then resumed, reported and reviewed."""
    match = ["match", "shrine", "shrine:random", "--nodes", "100", "--jobs", "2", "--seed", "1"]
    for games in "2", "4":
        install.run(*match, *_PATIENT, "--games", games, "--out", "a match.jsonl")
    report = json.loads(install.run("report", "a match.jsonl", "--json"))
    expect(report["games"] == 4 and not any(report["faults"].values()), f"reported {report}")
    expect(
        json.loads(install.run("review", "a match.jsonl", "--nodes", "1000", "--json")), "review"
    )


def _try_service(install: Install) -> None:
    game = {"position": _POSITION, "player": 1}
    requests: list[dict[str, Any]] = [
        {"op": "state"},
        {"op": "search", "nodes": 500},
        {"op": "odds"},
    ]
    typed = "".join(json.dumps(it | game | {"id": it["op"]}) + "\n" for it in requests)
    lines = install.run("serve", "--threads", "2", typed=typed).splitlines()
    replies = {reply["id"]: reply for reply in map(json.loads, lines)}
    expect(
        len(replies) == 3 and not any("error" in it for it in replies.values()), f"serve: {lines}"
    )
    legal = [offer["move"] for offer in replies["state"]["moves"]]
    expect(replies["search"]["move"] in legal, f"served no legal move: {lines}")


def _try_table(install: Install) -> None:
    """A whole game, saved at each move while the list of games is read."""
    options = ["--no-browser", "--port", "0", "--pace", "0", "--seed", "7", "--games-dir", "games"]
    with install.started("play", *options) as table, ThreadPoolExecutor(1) as lister:
        assert table.stdout
        found = re.search(r"http://[\d.:]+", table.stdout.readline())
        url = found[0] if found else sys.exit("shrine-ai play gave no address")
        for page in "/", "/static/rules.html":
            expect(b"<title>" in _fetch(url + page), f"play has no page at {page}")
        state = json.loads(_fetch(f"{url}/api/game"))
        while state["next"] != "none":
            listing = lister.submit(_fetch, f"{url}/api/games")
            move = {"move": state["moves"][0]["move"]} if state["next"] == "you" else {}
            route = f"{url}/api/game/{'move' if move else 'advance'}"
            state = json.loads(_fetch(route, move | {"revision": state["revision"]}))
            expect(not state["warning"], f"play warned: {state['warning']}")
            expect(b'"error"' not in listing.result(), f"play listed {listing.result()!r}")
        [saved] = json.loads(_fetch(f"{url}/api/games"))["games"]
        expect(saved["finished"], f"play did not save the game's end: {saved}")


def _try_training(install: Install) -> None:
    install.run("train", "training", "--millions", "0.001", "--jobs", "1")
    expect((install.folder / "training" / "net.npz").exists(), "trained no net")


def _fetch(url: str, body: Any = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=_SECONDS) as reply:
        return bytes(reply.read())
