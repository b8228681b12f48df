"""What time buys: the score of searches of more and more nodes, against the net and `greedy`.

The matches go through the referee. The same command resumes them, and more `--games` extend them.
None is adjudicated, since `greedy` throws away many a game that the judge would give it.
"""

import os
import shlex
from pathlib import Path

import click
from ladder import ours

from shrine_ai._match.limits import Limit
from shrine_ai._match.run import Entrant, run_match
from tools.c_programs import YARDSTICK, build

FIRST_SEED = 2**106  # far from any seed used for tuning
NODES = 1, 50, 500, 5000, 20_000  # the last is about a GUI's 400 ms
RIVALS = "net", "greedy"


@click.command(help=__doc__)
@click.option("--nodes", type=click.IntRange(1), multiple=True, default=NODES, show_default=True)
@click.option("--against", type=click.Choice(RIVALS), multiple=True, default=RIVALS)
@click.option("--games", type=click.IntRange(2), default=1000, show_default=True, help="Of each.")
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/time")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
def main(nodes, against, games, folder, jobs):
    folder.mkdir(parents=True, exist_ok=True)
    yardstick = shlex.quote(build(YARDSTICK, folder.resolve()).as_posix())
    rivals = {"net": ours(1), "greedy": Entrant(yardstick, Limit(nodes=1), {"Player": "greedy"})}
    click.echo(f"{'nodes':>7} {'against':8} without luck  games")
    for count in nodes:
        for rival in against:
            if (count, rival) == (1, "net"):
                continue  # the same player
            out = folder / f"{count}-v-{rival}.jsonl"
            entrants = ours(count), rivals[rival]
            summary = run_match(
                entrants, games=games, seed=FIRST_SEED, jobs=jobs, out=out
            ).summary()
            score, margin = 100 * summary["luckless_score"], 100 * (summary["luckless_margin"] or 1)
            click.echo(f"{count:7,} {rival:8} {score:5.1f} +- {margin:3.1f} {summary['games']:6}")


if __name__ == "__main__":
    main()
