"""The strength ladder: the engine and each of its levels against `greedy`, for docs/strength.md.

python benchmarks/ladder.py [--folder DIR] [--only TEXT] [--loosen FACTOR]
"""

import math
import os
import shlex
import statistics
from dataclasses import dataclass, field
from pathlib import Path

import click

from shrine_ai import read_records
from shrine_ai._match.limits import Limit
from shrine_ai._match.referee import Conditions
from shrine_ai._match.run import Entrant, run_match
from tools.c_programs import YARDSTICK, build

FIRST_SEED = 2**105  # far from any seed used for tuning
FIRST_BATCH = 200  # games


@dataclass(frozen=True)
class Rung:
    name: str
    ours: Entrant
    theirs: Entrant
    margin: float  # in points at 95%: games are added until it is reached
    conditions: Conditions = field(default_factory=lambda: Conditions(margin=2000))


def ours(nodes=None, ms=None, **options):
    return Entrant("shrine", Limit(nodes=nodes, movetime=ms), options)


def rungs(yardstick):
    greedy = Entrant(yardstick, Limit(nodes=1), {"Player": "greedy"})
    yield Rung("5 ms v greedy", ours(ms=5), greedy, 1.5)
    for level in range(1, 11):
        yield Rung(f"level {level} v greedy", ours(200, Level=level), greedy, 3)
    clock = Entrant("shrine", Limit(clock=1000, increment=5))
    yield Rung("1 s + 5 ms v greedy", clock, greedy, 5, Conditions(margin=0))


def file_of(rung, folder):
    return folder / (rung.name.replace(" ", "-") + ".jsonl")


def play(rung, seed, folder, jobs, loosen):
    """The match's summary."""
    games, wanted = FIRST_BATCH, rung.margin * loosen / 100
    while True:
        summary = run_match(
            [rung.ours, rung.theirs],
            games=games,
            seed=seed,
            jobs=jobs,
            conditions=rung.conditions,
            out=file_of(rung, folder),
        ).summary()
        margin = summary["luckless_margin"] or 1
        if margin <= wanted:
            return summary
        needed = summary["games"] * (margin / wanted) ** 2
        games = min(math.ceil(needed) + 20, 3 * summary["games"])


@click.command(help=__doc__)
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/ladder")
@click.option("--only", default="", metavar="TEXT", help="Play the rungs whose name holds this.")
@click.option("--loosen", type=click.FloatRange(0.1), default=1, help="Multiply every margin.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(folder, only, loosen, jobs):
    folder.mkdir(parents=True, exist_ok=True)
    yardstick = shlex.quote(build(YARDSTICK, folder.resolve()).as_posix())
    click.echo(f"The same command resumes from {folder}.")
    click.echo(f"{'':24}without luck        plain  games  drawn faults  median turns")
    for seed, rung in enumerate(rungs(yardstick), FIRST_SEED):
        if only in rung.name:
            summary = play(rung, seed, folder, jobs, loosen)
            fair = (
                f"{100 * summary['luckless_score']:5.1f} +- {100 * summary['luckless_margin']:.1f}"
            )
            plain = f"{100 * summary['score']:5.1f} +- {100 * summary['score_margin']:.1f}"
            counts = (
                f"{summary['games']:6} {summary['draws']:6} {sum(summary['faults'].values()):6}"
            )
            turns = statistics.median(
                it.game().table().turn for it in read_records(file_of(rung, folder))
            )
            click.echo(f"{rung.name:24}{fair} {plain} {counts} {turns:13.0f}")


if __name__ == "__main__":
    main()
