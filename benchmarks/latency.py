"""The engine's start-up, response times and memory, as a GUI meets them through a pipe."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import click
import psutil

from shrine_ai import Game

ITEMS = 1000
Samples = Iterator[tuple[str, float]]


class Engine:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def send(self, commands: str) -> None:
        self.process.stdin.write(commands + "\n")
        self.process.stdin.flush()

    def time(self, commands: str, reply: str) -> float:
        """The milliseconds from sending the commands to reading the reply."""
        start = time.perf_counter()
        self.send(commands)
        for line in self.process.stdout:
            if line.startswith("info string error"):
                raise click.ClickException(line)
            if line.startswith(reply):
                return 1000 * (time.perf_counter() - start)
        raise click.ClickException("the engine has exited")


@contextmanager
def start_engine(**environment: str) -> Iterator[Engine]:
    command, pipe = [sys.executable, "-m", "shrine_ai"], subprocess.PIPE
    options = {"stdin": pipe, "stdout": pipe, "text": True, "env": os.environ | environment}
    with subprocess.Popen(command, **options) as process:
        yield Engine(process)


def start_up(label: str, **environment: str) -> Samples:
    start = time.perf_counter()
    with start_engine(**environment) as engine:
        for command, reply in ("ugi", "ugiok"), ("isready", "readyok"):
            engine.time(command, reply)
            yield f"{reply}, {label} (ms)", 1000 * (time.perf_counter() - start)


def long_games() -> Iterator[dict[str, tuple[str, str]]]:
    """Random games of ITEMS items that end at a real choice: the mover's last two positions."""
    for seed in range(sys.maxsize):
        rng, game, moves, last = random.Random(seed), Game.from_seed(seed), [], {}
        while game.mover:
            legal = game.legal_moves()
            now = f"fen seed {seed} moves {' '.join(moves)}", game.position(game.mover)
            if len(legal) > 1 and len(game.history()) >= ITEMS:
                yield dict(
                    zip(("dealt", "told"), zip(last[game.mover], now, strict=True), strict=True)
                )
                break
            last[game.mover] = now
            moves.append(str(rng.choice(legal)))
            game.play(moves[-1])


def positions(engine: Engine, pairs: dict[str, tuple[str, str]]) -> Samples:
    for kind, pair in pairs.items():
        engine.time("position startpos\nisready", "readyok")
        for how, position in zip(("fresh", "extended"), pair, strict=True):
            took = engine.time(f"position {position}\ngo nodes 1", "bestmove")
            yield f"{ITEMS} items + go nodes 1, {kind}, {how} (ms)", took


def stopping(engine: Engine) -> Samples:
    engine.send("position startpos moves draw\ngo infinite")
    time.sleep(random.uniform(0.02, 0.2))
    yield "stop to bestmove (ms)", engine.time("stop", "bestmove")


def memory(engine: Engine, seconds: float) -> Samples:
    """Resident memory at each quarter of one search, to show whether it levels off."""
    engine.send("position startpos moves draw\ngo infinite")
    start = time.perf_counter()
    for quarter in range(1, 5):
        while time.perf_counter() < start + seconds * quarter / 4:
            engine.time("", "info")  # a full pipe would hold the search up
        yield f"memory after {seconds * quarter / 4:g} s of go infinite (MB)", resident(engine)
    engine.time("stop", "bestmove")


def resident(engine: Engine) -> float:
    return psutil.Process(engine.process.pid).memory_info().rss / 1e6


def measure(runs: int, seconds: float, cold: bool) -> Samples:
    if cold:
        with tempfile.TemporaryDirectory() as empty:
            yield from start_up("cold", SHRINE_AI_CACHE=empty)
    with start_engine() as engine:
        engine.time("isready", "readyok")
        for _ in range(min(runs, 5)):
            yield from start_up("warm")
        for _, pairs in zip(range(runs), long_games(), strict=False):
            yield from positions(engine, pairs)
            yield from stopping(engine)
        yield from memory(engine, seconds)


@click.command(help=__doc__)
@click.option("--runs", default=30, show_default=True, help="Samples of each response time.")
@click.option("--seconds", default=60.0, show_default=True, help="How long to watch memory.")
@click.option("--cold", is_flag=True, help="Also start once with an empty compile cache.")
@click.option("--json", "as_json", is_flag=True)
def main(runs: int, seconds: float, cold: bool, as_json: bool) -> None:
    samples = defaultdict(list)
    for name, value in measure(runs, seconds, cold):
        samples[name].append(value)
    rows = {
        name: {"median": statistics.median(values), "worst": max(values), "samples": len(values)}
        for name, values in samples.items()
    }
    if as_json:
        print(json.dumps(rows, indent=2))
        return
    print(f"{'':50}{'median':>10}{'worst':>10}{'samples':>9}")
    for name, row in rows.items():
        print(f"{name:50}{row['median']:10.2f}{row['worst']:10.2f}{row['samples']:9}")


if __name__ == "__main__":
    main()
