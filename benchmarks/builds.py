"""The wheel in dist/ beside an install that compiles: first move, size, memory and speed.

    make wheel
    python benchmarks/builds.py ../other/.venv/bin/shrine-ai

The wheel is installed afresh, and OTHER's cache is filled first. The searches are compared with
this checkout's, which are the same code as Numba compiles it for this processor.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil

from tools import DIST
from tools.environments import make_environment, user_variables, wheel_for_this_system
from tools.trial import Install

SEARCHES = {"net_nodes_per_second": "net search", "nodes_per_second": "playout search"}


def first_move(install):
    """The seconds from starting it to `bestmove`, and the MiB that it then holds."""
    start = time.perf_counter()
    with install.started() as process:
        print("position fen seed 7 moves draw\ngo nodes 1000", file=process.stdin, flush=True)
        if not any(line.startswith("bestmove") for line in process.stdout):
            raise click.ClickException(f"{install.command[0]} has exited")
        return time.perf_counter() - start, psutil.Process(process.pid).memory_info().rss / 2**20


def installed_size(program):
    """The MiB on disk of the packages in its environment, less those that `venv` puts there."""
    [packages] = Path(program).parents[1].glob("lib/*/site-packages")
    own = ("pip", "setuptools", "pkg_resources")
    counted = [path for path in packages.iterdir() if not path.name.startswith(own)]
    return int(subprocess.check_output(["du", "-sck", *counted]).split()[-2]) / 1024


def bench(install):
    return json.loads(install.run("bench", "--json", "--repeats", "1"))


def show(name, ours, theirs, digits=0):
    click.echo(f"{name:50}{ours:12,.{digits}f}{theirs:12,.{digits}f}{ours / theirs:8.2f}")


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--repeats", type=click.IntRange(1), default=5, show_default=True)
def main(other, repeats):
    with TemporaryDirectory() as name:
        folder, variables = Path(name), user_variables()
        program = make_environment(folder / "new", wheel_for_this_system(DIST)).with_name(
            "shrine-ai"
        )
        wheel, theirs, checkout = (
            Install(command, folder, variables)
            for command in ([program], [other.absolute()], [sys.executable, "-m", "shrine_ai"])
        )
        first_move(theirs)
        starts = [(*first_move(wheel), *first_move(theirs)) for _ in range(repeats)]
        seconds, memory, their_seconds, their_memory = map(median, zip(*starts, strict=True))
        click.echo(f"{'':50}{'Wheel':>12}{'Other':>12}{'Ratio':>8}")
        show("seconds to a move, the first time, against warm", starts[0][0], their_seconds, 2)
        show("seconds to a move, median", seconds, their_seconds, 2)
        show("MiB of memory after it", memory, their_memory)
        show("MiB installed", installed_size(program), installed_size(other.absolute()))

        runs = [(bench(wheel), bench(checkout)) for _ in range(repeats)]
        click.echo(f"\n{'The best repeat':50}{runs[0][0]['build']:>12}{'Checkout':>12}{'Ratio':>8}")
        for key, search in SEARCHES.items():
            best = (max(run[key] for run in side) for side in zip(*runs, strict=True))
            show(f"nodes a second, {search}", *best)


if __name__ == "__main__":
    main()
