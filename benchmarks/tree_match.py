"""The search with its tree against the same search with none, through the referee.

It takes the flags of `shrine-ai match`, such as --movetime 50 --games 1000 --out FILE.
"""

import shlex
import sys
from functools import cache
from pathlib import Path

import click
from search_support import engine_with_no_tree

from shrine_ai import Engine, ugi
from shrine_ai._cli import cli


def serve(has_tree):
    ready = cache(Engine if has_tree else engine_with_no_tree)  # only after the handshake

    def choose(game, limits):
        return ready().search(game, nodes=limits.nodes, movetime=limits.movetime)

    name = "with the tree" if has_tree else "no tree"
    ugi.serve(choose, name, warm_up=lambda: ready().warm_up())


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.option("--serve", "has_tree", type=bool, hidden=True)
@click.argument("flags", nargs=-1, metavar="[FLAGS OF `shrine-ai match`]")
def main(has_tree, flags):
    if has_tree is not None:
        return serve(has_tree)
    own = sys.executable, Path(__file__).resolve().as_posix(), "--serve"
    return cli(["match", shlex.join([*own, "yes"]), shlex.join([*own, "no"]), *flags])


if __name__ == "__main__":
    main()
