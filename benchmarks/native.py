"""`shrine-ugi` beside the wheel, and how far a step of the C library overruns its time.

make wheel native ARGS="--only linux-x86_64"
python benchmarks/native.py
"""

import ctypes
import gzip
import json
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import click
from builds import SEARCHES, bench, first_move, show

from shrine_ai import __version__
from tools import BUILD, DIST
from tools.environments import make_environment, user_variables, wheel_for_this_system
from tools.trial import Install

NATIVE = BUILD / "native" / f"shrine-{__version__}-linux-x86_64"
STEP = 2.0  # milliseconds


def overruns(games):
    """In milliseconds of processor time, for each kind of work, in whole games."""
    shrine, text = (
        ctypes.CDLL(str(NATIVE / "lib" / "libshrine.so")),
        ctypes.create_string_buffer(99),
    )
    found = {"search": [], "compare": [], "review": []}

    def new(kind, *arguments):
        function = getattr(shrine, f"shrine_{kind}_new")
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments, None))

    def finish(kind, *arguments):
        work, is_going = new(kind, *arguments), True
        while is_going:
            before = time.thread_time()
            is_going = shrine.shrine_search_step(work, ctypes.c_double(STEP))
            found[kind].append(1000 * (time.thread_time() - before) - STEP)
        if kind == "search":
            shrine.shrine_search_move(work, text, len(text))
        shrine.shrine_search_free(work)

    for seed in range(games):
        game = new("game", f"fen seed {seed}".encode(), b"")
        while player := shrine.shrine_mover(game):
            finish("search", game, player, b"nodes 2000")
            if len(found["compare"]) < len(found["search"]) / 2:
                finish("compare", game, player, text, text)
            shrine.shrine_play(game, text, None)
        finish("review", game, 0, 0, 0)
    return found


@click.command(help=__doc__)
@click.option("--repeats", type=click.IntRange(1), default=5, show_default=True)
@click.option("--games", type=click.IntRange(1), default=3, show_default=True)
def main(repeats, games):
    engine = NATIVE / "shrine-ugi"
    click.echo(f"shrine-ugi, packed: {len(gzip.compress(engine.read_bytes())) / 1e6:.2f} MB")
    with TemporaryDirectory() as name:
        python = make_environment(Path(name, "wheel"), wheel_for_this_system(DIST))
        commands = [engine], [python.with_name("shrine-ai")]
        ours, wheel = (Install(command, Path(name), user_variables()) for command in commands)
        first_move(wheel)
        starts = [(*first_move(ours), *first_move(wheel)) for _ in range(repeats)]
        seconds, memory, wheels_seconds, wheels_memory = map(median, zip(*starts, strict=True))
        click.echo(f"{'':50}{'shrine-ugi':>12}{'Wheel':>12}{'Ratio':>8}")
        show("seconds to a move, median", seconds, wheels_seconds, 3)
        show("MiB of memory after it", memory, wheels_memory, 1)
        runs = [(json.loads(ours.run("bench")), bench(wheel)) for _ in range(repeats)]
        for key, search in SEARCHES.items():
            best = (max(run[key] for run in side) for side in zip(*runs, strict=True))
            show(f"nodes a second, {search}, the best repeat", *best)
    for kind, late in overruns(games).items():
        usual = quantiles(late, n=100)[-1]
        click.echo(
            f"{kind}: of {len(late)} steps, 99% overrun by {usual:.2f} ms or less;", nl=False
        )
        click.echo(f" the worst by {max(late):.2f}")


if __name__ == "__main__":
    main()
