"""The strength ladder: plays every match behind docs/strength.md, and draws the result.

python benchmarks/ladder.py [--folder DIR] [--only TEXT] [--loosen FACTOR] [--jobs N]
"""

import json
import math
import os
import shlex
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import click
from c_programs import YARDSTICK, build

from shrine_ai import Engine, Game, Rules
from shrine_ai._game.rules import CHOICES
from shrine_ai._match.limits import Limit
from shrine_ai._match.referee import Conditions
from shrine_ai._match.run import Entrant, run_match

FIRST_SEED = 2**104  # far from any seed used for tuning
FIRST_BATCH = 200  # games


@dataclass(frozen=True)
class Rung:
    name: str
    ours: Entrant
    theirs: Entrant
    margin: float  # in points at 95%: games are added until it is reached
    target: float | None = None
    rules: Rules = field(default_factory=Rules)
    cores: int = 1
    curve: tuple[str, float] | None = None  # its line in the picture, and the ms that it stands at
    conditions: Conditions = field(default_factory=lambda: Conditions(margin=2000))


def ours(nodes=None, ms=None, **options):
    return Entrant("shrine", Limit(nodes=nodes, movetime=ms), options)


def rungs(yardstick, nodes_per_ms):
    greedy = Entrant(yardstick, Limit(nodes=1), {"Player": "greedy"})
    ismcts = Entrant(yardstick, Limit(movetime=25), {"Rollout": "greedy"})
    alone = ours(nodes=1)
    yield Rung("net alone v greedy", alone, greedy, 1.5, 68, curve=("greedy", 0))
    yield Rung("5 ms v greedy", ours(ms=5), greedy, 1.3, 73, curve=("greedy", 5))
    yield Rung("5 ms v net alone", ours(ms=5), alone, 1.3, 57, curve=("net alone", 5))
    yield Rung("ten times the nodes", ours(10 * nodes_per_ms), ours(nodes_per_ms), 1.0, 53)
    yield Rung("5 ms v ismcts at 25 ms", ours(ms=5), ismcts, 4, 75)
    for heal, fizzle, balance in product(*CHOICES.values()):
        if (rules := Rules(heal, fizzle, balance)) != Rules():
            yield Rung(
                f"2 ms v greedy, {heal} {fizzle} {balance}", ours(ms=2), greedy, 4, 65, rules
            )
    for level in range(1, 11):
        yield Rung(f"level {level} v greedy", ours(200, Level=level), greedy, 4)
    yield Rung("two threads v one", ours(200, Threads=2), ours(200), 5, 45, cores=2)
    clock = Entrant("shrine", Limit(clock=1000, increment=5))
    yield Rung("1 s + 5 ms v greedy", clock, greedy, 2, conditions=Conditions(margin=0))
    yield Rung("1 ms v greedy", ours(ms=1), greedy, 3, curve=("greedy", 1))
    yield Rung("1 ms v net alone", ours(ms=1), alone, 1.5, curve=("net alone", 1))


def play(rung, seed, folder, jobs, loosen):
    """The match's summary, with its score without luck as `fair` and `fair_margin`."""
    games, wanted = FIRST_BATCH, rung.margin * loosen / 100
    out = folder / (rung.name.replace(",", "").replace(" ", "-") + ".jsonl")
    while True:
        summary = run_match(
            [rung.ours, rung.theirs],
            games=games,
            rules=rung.rules,
            seed=seed,
            jobs=max(jobs // rung.cores, 1),
            conditions=rung.conditions,
            out=out,
        ).summary()
        score, margin = summary["luckless_score"], summary["luckless_margin"] or 1
        best = min(margin, summary["score_margin"] or 1)  # where the net is unsure, plain is better
        if best <= wanted:
            return summary | {"fair": score, "fair_margin": margin}
        needed = summary["games"] * (best / wanted) ** 2
        games = min(math.ceil(needed) + 20, 3 * summary["games"])


def nodes_in_a_millisecond(folder):
    """The median over the choices of a few games.

    It is measured once for a folder, so that a ladder resumes with the same limits.
    """
    note = folder / "nodes-per-ms.json"
    if not note.exists():
        engine, counts = Engine(), []
        engine.warm_up()
        for game in map(Game.from_seed, range(6)):
            while game.mover:
                result = engine.search(game.view(game.mover), movetime=1)
                counts += [result.nodes] * (len(result.lines) > 1)
                game.play(result.move)
        note.write_text(json.dumps(sorted(counts)[len(counts) // 2]))
    return json.loads(note.read_text())


def draw(results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    lines = {"net alone": [(0, 50, 0)]}  # against itself
    for rung, summary in results:
        if rung.curve:
            point = rung.curve[1], 100 * summary["fair"], 100 * summary["fair_margin"]
            lines.setdefault(rung.curve[0], []).append(point)
    for (name, points), marker in zip(sorted(lines.items()), "os", strict=False):
        times, scores, margins = zip(*sorted(points), strict=True)
        axes.errorbar(times, scores, margins, marker=marker, capsize=3, label=f"against {name}")
    axes.set(xlabel="milliseconds a move (0: the net alone)", ylabel="score, % with 95% margin")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/ladder")
@click.option("--only", default="", metavar="TEXT", help="Play the rungs whose name holds this.")
@click.option("--loosen", type=click.FloatRange(0.1), default=1, help="Multiply every margin.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(folder, only, loosen, jobs):
    folder.mkdir(parents=True, exist_ok=True)
    yardstick = shlex.quote(build(YARDSTICK, folder.resolve()).as_posix())
    nodes_per_ms, results = nodes_in_a_millisecond(folder), []
    click.echo(f"1 ms is {nodes_per_ms} nodes. The same command resumes from {folder}.")
    click.echo(f"{'':34} target without luck        plain  games  drawn faults")
    for seed, rung in enumerate(rungs(yardstick, nodes_per_ms), FIRST_SEED):
        if only in rung.name:
            summary = play(rung, seed, folder, jobs, loosen)
            results.append((rung, summary))
            fair = f"{100 * summary['fair']:5.1f} +- {100 * summary['fair_margin']:.1f}"
            plain = f"{100 * summary['score']:5.1f} +- {100 * summary['score_margin']:.1f}"
            counts = (
                f"{summary['games']:6} {summary['draws']:6} {sum(summary['faults'].values()):6}"
            )
            click.echo(f"{rung.name:34} {rung.target or '':>6} {fair} {plain} {counts}")
    if any(rung.curve for rung, _ in results):
        draw(results, folder / "strength.png")
        click.echo(f"Drew {folder / 'strength.png'}")


if __name__ == "__main__":
    main()
