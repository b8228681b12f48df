"""Positions to search, and an engine in a process of its own to search them."""

import os
import subprocess
from contextlib import contextmanager

import click

from shrine_ai import Engine, Game
from shrine_ai._engine.engine import searchers_of

GAMES, POSITIONS_PER_GAME = 6, 8


def positions():
    """Real choices, evenly spread over games of the net against itself."""
    engine = Engine()
    for game in map(Game.from_seed, range(GAMES)):
        choices = []
        while game.mover:
            result = engine.search(game, nodes=1)
            choices += [game.position(game.mover)] * (len(result.lines) > 1)
            game.play(result.move)
        for stage in range(1, 2 * POSITIONS_PER_GAME, 2):
            yield choices[len(choices) * stage // (2 * POSITIONS_PER_GAME)]


def engine_with_no_tree():
    engine = Engine()
    engine.warm_up()
    searchers_of(engine).first["net_tree"]["capacity"] = 0
    return engine


@contextmanager
def started(command, **settings):
    """A ready engine, as a function that asks it something and waits for the answer."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment | settings, **pipes) as process:

        def ask(question, answer="bestmove"):
            print(question, file=process.stdin, flush=True)
            if not any(line.startswith(answer) for line in process.stdout):
                raise click.ClickException(f"{command[0]} has exited")

        ask("isready", "readyok")
        yield ask
