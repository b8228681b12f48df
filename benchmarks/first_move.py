"""The time to a first move from source with an empty cache, against another checkout's."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

HERE = Path(__file__).parents[1]
SEARCH = "from shrine_ai import *; Engine().search(Game.from_seed(0), nodes=9)"
WAYS = {
    "UGI": (["-m", "shrine_ai"], "ugi\nisready\nposition startpos moves draw\ngo nodes 9\n"),
    "Python": (["-c", SEARCH], ""),
}


def seconds(checkout: Path, arguments: list[str], commands: str) -> float:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"SHRINE_AI_CACHE": empty, "PYTHONPATH": str(checkout)}
        command, started = [sys.executable, *arguments], time.perf_counter()
        replies = subprocess.check_output(
            command, input=commands, text=True, cwd=checkout, env=environment
        )
        if "error" in replies:
            raise click.ClickException(replies)
        return time.perf_counter() - started


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--way", "ways", type=click.Choice(list(WAYS)), multiple=True, default=list(WAYS))
def main(other: Path, ways: list[str]) -> None:
    click.echo(f"{'':8}{'ours':>8}{'other':>8}{'ratio':>7}")
    for way in ways:
        ours, theirs = (seconds(checkout, *WAYS[way]) for checkout in (HERE, other))
        click.echo(f"{way:8}{ours:8.1f}{theirs:8.1f}{ours / theirs:7.2f}")


if __name__ == "__main__":
    main()
