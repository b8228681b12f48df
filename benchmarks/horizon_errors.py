"""Choices at which a short search errs: how many the engine avoids, or a search for more of them.

An error is found in games of the engine against itself at 500 nodes, which are all short rollouts.
Between 4% and 96%, its four best moves within 12 points are compared by 200 rollouts of 12 turns.
A rival that leads by 3 points must lead by 3 again in 1,000 fresh ones. So the labels are the
engine's own, and blame a move for the net's later blunders: see disputes.py.
"""

import json
from pathlib import Path

import click
from long_rollouts import choices, rollouts
from search_support import engine_with_no_tree

from shrine_ai import Engine, Game, Move

ERRORS = Path(__file__).with_name("fresh-errors.jsonl")  # horizon-errors.jsonl served for tuning
LONG, LEAD = (12, 0.93), 0.03


@click.group(help=__doc__)
def main():
    pass


@main.command(help="Prints the errors of so many games, as JSON Lines.")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=2**90, help="The first game's.")
def find(games, seed):
    for game, result in choices(range(seed, seed + games), nodes=500):
        moves = [it.move for it in result.lines[:4] if result.winrate - it.winrate <= 0.12]
        if len(moves) < 2 or not 0.04 <= result.winrate <= 0.96:
            continue
        points = rollouts(game, moves, 200, *LONG, seed=1).mean(axis=0)
        if points.max() - points[0] >= LEAD:
            pair = moves[0], moves[points.argmax()]
            played, better = rollouts(game, pair, 1000, *LONG, seed=2).mean(axis=0)
            if (gap := round(better - played, 3)) >= LEAD:
                error = {"position": game.position(game.mover), "played": str(pair[0])}
                click.echo(json.dumps(error | {"better": str(pair[1]), "gap": gap}))


@main.command(help="An error is avoided by the better move, or one that wins back half of the gap.")
@click.argument("file", type=click.File(), default=ERRORS)
@click.option("--movetime", type=click.IntRange(1), default=400, show_default=True)
@click.option("--nodes", type=click.IntRange(1), help="In place of the time.")
@click.option("--no-tree", is_flag=True, help="Leave the search no room for its tree.")
def score(file, movetime, nodes, no_tree):
    engine = engine_with_no_tree() if no_tree else Engine()
    errors, avoided = list(map(json.loads, file)), 0
    engine.warm_up()
    for error in errors:
        game, played = Game.from_position(error["position"]), Move.parse(error["played"])
        move = engine.search(game, nodes=nodes, movetime=None if nodes else movetime).move
        if move != played and str(move) != error["better"]:
            before, now = rollouts(game, [played, move], 1000, *LONG, seed=3).mean(axis=0)
            avoided += now - before >= error["gap"] / 2
        else:
            avoided += move != played
    click.echo(f"{avoided} of {len(errors)} errors avoided")


if __name__ == "__main__":
    main()
