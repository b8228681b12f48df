"""`shrine-ai serve`: one process for all the games of a server."""

from pathlib import Path
from typing import Any

import click

from shrine_ai._seam.declaring import HASH_MB, THREADS


@click.command()
@click.option(
    "--threads",
    type=click.IntRange(THREADS.least, THREADS.most),
    default=THREADS.default,
    show_default=True,
    help="Threads that the searches share.",
)
@click.option(
    "--queue",
    type=click.IntRange(1, 10_000),
    default=1024,
    show_default=True,
    help="The most searches and reviews under way; more are refused.",
)
@click.option(
    "--hash",
    "hash_mb",
    type=click.IntRange(HASH_MB.least, HASH_MB.most),
    default=HASH_MB.default,
    show_default=True,
    help="The most memory that one search's tree may grow to, in MB.",
)
@click.option(
    "--eval-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A net made by `shrine-ai train`.",
)
@click.option(
    "--language",
    "languages",
    metavar="FILE",
    multiple=True,
    help="A language's file, or persian. The first is the default; requests may name any.",
)
def command(**settings: Any) -> None:
    """Answer requests about many games, as JSON Lines on standard input and output.

    \b
    For example:
      {"id": 1, "op": "state", "position": "fen seed 7 moves draw", "player": 1}
      {"id": 2, "op": "search", "position": "fen seed 7 moves draw", "player": 1}

    The other ops are compare, odds, why, review, cancel and ping.
    """
    from shrine_ai._service.process import serve

    serve(**settings)
