"""The npm package: its size, its speed, its start, and its answer to a stop. Run `make js` first.

    python benchmarks/javascript.py [--release FOLDER]

Each figure stands beside the Python engine's, taken in turn with it. FOLDER is a release's npm
package, unpacked, whose start is then measured too.
"""

import argparse
import gzip
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

from shrine_ai import Engine
from shrine_ai._bench.bench import sample_positions

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "js" / "build" / "package" / "shrine-ai.js"
NODES = 2000

# Each counts from before its import to the move of a search of one node.
PYTHON_START = """
from time import perf_counter
started = perf_counter()
from shrine_ai import Engine, Game
Engine().search(Game.from_position("fen seed 7 moves draw"), nodes=1)
print(perf_counter() - started)
"""
NODE_START = """
const started = performance.now();
const { init, Engine, Game } = await import(process.argv[1]);
await init();
await new Engine().search(Game.fromPosition("fen seed 7 moves draw"), { nodes: 1 });
console.log((performance.now() - started) / 1000);
"""
NODE_SEARCHES = """
import { createInterface } from "node:readline";
const { init, Engine, Game } = await import(process.argv[1]);
await init();
const engine = new Engine();
const used = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
for await (const line of createInterface({ input: process.stdin })) {
  const [position, nodes] = JSON.parse(line);
  const [game, before] = [Game.fromPosition(position), used()];
  await engine.search(game, { nodes });
  console.log(used() - before);
}
"""
NODE_STOPS = """
import { setTimeout } from "node:timers/promises";
const { init, Engine, Game } = await import(process.argv[1]);
await init();
const [engine, game, waits] = [new Engine(), Game.fromPosition("fen seed 7 moves draw"), []];
await engine.search(game, { nodes: 1 });
for (let round = 0; round < 20; round++) {
  const stop = new AbortController();
  const search = engine.search(game, { infinite: true, signal: stop.signal });
  await setTimeout(150 + round);
  const stopped = performance.now();
  stop.abort();
  await search;
  waits.push(performance.now() - stopped);
}
console.log(Math.max(...waits));
"""


def in_node(script, package=PACKAGE):
    return ["node", "--input-type=module", "--eval", script, package.resolve().as_uri()]


def figure(command, folder=ROOT):
    return float(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def speeds(repeats):
    """Nodes a second of processor time, natively and in Node, by each position's best search."""
    engine, games, best = Engine(), sample_positions(2), []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(in_node(NODE_SEARCHES), **pipes) as node:

        def both(game):
            started = process_time()
            engine.search(game, nodes=NODES)
            native = process_time() - started
            print(json.dumps([game.position(), NODES]), file=node.stdin, flush=True)
            return native, float(node.stdout.readline())

        rounds = [[both(game) for game in games] for _ in range(repeats)]
    for side in range(2):
        seconds = sum(min(each[side] for each in tries) for tries in zip(*rounds, strict=True))
        best.append(NODES * len(games) / seconds)
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    given = parser.parse_args()
    site = [file for file in (ROOT / "dist" / "site").rglob("*") if file.is_file()]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in site)
    print(f"the example page downloads {size / 1e6:.3f} MB, by gzip")
    native, wasm = speeds(given.repeats)
    print(f"nodes a second: {wasm:,.0f}, against {native:,.0f} natively: {wasm / native:.2f}")

    python = [sys.executable, "-c", PYTHON_START]
    sides = {"Node": (in_node(NODE_START),), "Python": (python,)}
    if given.release:
        sides["the release"] = (in_node(NODE_START, given.release / "shrine-ai.js"),)
    rounds = [[figure(*side) for side in sides.values()] for _ in range(1 + given.repeats)]
    ours, *others = map(median, zip(*rounds[1:], strict=True))  # the first fills the caches
    for name, seconds in zip(list(sides)[1:], others, strict=True):
        print(f"first move: {ours:.3f} s, against {seconds:.3f} s for {name}: {ours / seconds:.2f}")
    print(f"from a stop to the move: {figure(in_node(NODE_STOPS)):.1f} ms, the longest of 20")


if __name__ == "__main__":
    main()
