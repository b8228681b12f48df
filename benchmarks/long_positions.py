"""Times `position` and the service's `state` beside those of OTHER, a checkout of another release.

Both answer through a pipe, and take turns at each task.
"""

import json
import os
import sys
from itertools import islice
from pathlib import Path
from subprocess import PIPE, Popen

import click
from in_turn import best_seconds
from latency import ITEMS, long_games

from shrine_ai import Game

OURS = Path(__file__).parents[1]
LAST_MOVES = 40


def started(checkout, *arguments):
    command = [sys.executable, "-m", "shrine_ai", *arguments]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return Popen(command, cwd=checkout, env=environment, stdin=PIPE, stdout=PIPE)


def asker(process, answer):
    def ask(question):
        process.stdin.write(question.encode() + b"\n")
        process.stdin.flush()
        lines = (line for line in process.stdout if answer in line or b"error" in line)
        if answer not in next(lines, b""):
            raise click.ClickException(f"{question[:60]}... was refused")

    return ask


def state(position, **keys):
    return json.dumps({"id": 0, "op": "state", "position": position, "player": 1} | keys)


def last_states(position):
    """As a game's server asks: after each move, for what is new."""
    words = position.split()
    positions = [" ".join(words[:-left]) for left in range(LAST_MOVES, 0, -1)]
    return [state(it, since=Game.from_position(it).item_count - 2, steps=True) for it in positions]


def report(name, sides, tasks, repeats):
    ours, other = (1000 * it / len(tasks) for it in best_seconds(sides, tasks, repeats))
    click.echo(f"{name:48}{ours:8.2f}{other:8.2f}{other / ours:15.1f}")


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@click.option("--games", type=click.IntRange(2), default=10, show_default=True)
def main(other, games):
    pairs = list(islice(long_games(), games))
    dealt, told = ([pair[kind][1] for pair in pairs] for kind in ("dealt", "told"))
    click.echo(f"{f'ms, with {ITEMS} items':48}{'ours':>8}{'other':>8}{'times as fast':>15}")
    with started(OURS) as ours, started(other) as theirs:
        sides = [asker(it, b"bestmove") for it in (ours, theirs)]
        for kind, positions in ("dealt", dealt), ("told", told):
            tasks = [f"position {it}\ngo nodes 1" for it in positions]
            report(f"a new {kind} position, and go nodes 1", sides, tasks, 5)
    with started(OURS, "serve") as ours, started(other, "serve") as theirs:
        sides = [asker(it, b'"events"') for it in (ours, theirs)]
        best_seconds(sides, [state("fen seed 0 moves draw", steps=True)], 1)  # they have started
        report("state of a new game, with all events", sides, list(map(state, dealt)), 1)
        report("the same again", sides, list(map(state, dealt)), 5)
        tasks = [task for position in dealt for task in last_states(position)]
        report("state after one more move, with its steps", sides, tasks, 1)


if __name__ == "__main__":
    main()
