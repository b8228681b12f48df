"""The bench's result: repeated measurements, with what they were measured on."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from statistics import median, stdev
from time import perf_counter
from typing import Any

from shrine_ai._bench.bench import run_bench, sample_positions
from shrine_ai._bench.comparison import FORMAT
from shrine_ai._bench.machine import describe_machine
from shrine_ai._engine.engine import Engine
from shrine_ai._game.game import Game

_NODES_A_THREAD = 2000


def measure(repeats: int, threads: int, on_repeat: Callable[[], object]) -> dict[str, Any]:
    """docs/performance.md describes the keys. Each repeat measures every figure in turn."""
    counts = _thread_counts(threads)
    positions = sample_positions(2) if counts else []
    samples: dict[str, list[int]] = defaultdict(list)
    for _ in range(repeats):
        figures = asdict(run_bench())
        signature = figures.pop("signature")
        figures |= {f"threads_{count}": _nodes_a_second(positions, count) for count in counts}
        for name, figure in figures.items():
            samples[name].append(figure)
        on_repeat()
    medians = {name: int(median(values)) for name, values in samples.items()}
    spread = {
        name: round(stdev(values) / medians[name], 4) if repeats > 1 else None
        for name, values in samples.items()
    }
    speeds = {count: medians.pop(f"threads_{count}") for count in counts}
    scaling = [
        {"threads": count, "nodes_per_second": speed, "speedup": round(speed / speeds[1], 3)}
        for count, speed in speeds.items()
    ]
    return {
        **medians,
        "signature": signature,
        "format": FORMAT,
        **describe_machine(),
        "repeats": repeats,
        "threads": threads,
        "scaling": scaling,
        "spread": spread,
        "samples": dict(samples),
    }


def _thread_counts(most: int) -> list[int]:
    return [*(1 << power for power in range((most - 1).bit_length())), most] if most > 1 else []


def _nodes_a_second(positions: list[Game], threads: int) -> int:
    """Of the net search, by the clock on the wall."""
    engine = Engine(threads=threads)
    engine.warm_up()
    started = perf_counter()
    nodes = sum(engine.search(each, nodes=_NODES_A_THREAD * threads).nodes for each in positions)
    return int(nodes / (perf_counter() - started))
