"""`shrine-ai train`"""

import math
from pathlib import Path

import click

from shrine_ai._base.cores import usable_cores


@click.command("train")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--millions",
    type=click.FloatRange(0, 1e9, min_open=True),
    default=200,
    show_default=True,
    help="Positions to learn from, in millions, counting those already learnt in FOLDER.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    help="Threads that play and learn; they change only the speed.  [default: one for each core]",
)
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), help="Of a new run.  [default: 0]")
@click.option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
@click.option(
    "--critic-for",
    metavar="NET",
    type=click.Path(path_type=Path),
    help="Keep the value net and the reader of this net file, and train only a new critic.",
)
@click.option(
    "--from",
    "start",
    metavar="NET",
    type=click.Path(path_type=Path),
    help="Start a new run from this net file, not from random weights.",
)
def command(
    folder: Path,
    millions: float,
    jobs: int | None,
    seed: int | None,
    scheduler: str | None,
    critic_for: Path | None,
    start: Path | None,
) -> None:
    """Teach a net by self-play.

    FOLDER gets net.npz (for EvalFile), curve.csv and a checkpoint. The same command resumes.
    """
    from shrine_ai._train.command import run_training  # not above: `--help` need not wait for Numba

    if math.isnan(millions):
        raise click.BadParameter("nan is no number of positions", param_hint="--millions")
    if critic_for and start:
        raise click.UsageError("give only one of --from and --critic-for")
    goal = max(round(millions * 1e6), 1)
    run_training(folder, goal, jobs or usable_cores(), seed, scheduler, critic_for, start)
