"""Who is right where the search, with its tree and without, treats an error of the horizon apart.

Both moves are played on in the same sampled deals, for ten turns. The players search, and have no
tree. What the tree's move gains is given without luck, over all the disputes together.

The same command resumes a run, and more `--deals` extend it.
"""

import json
from pathlib import Path

import click
import numpy as np
from search_support import engine_with_no_tree

from shrine_ai import Engine, Game
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.game import codes_of, state_of
from shrine_ai._jit.memory import clone_record, new_record
from shrine_ai._kernels.coach.luck import GAUGE, HANDICAPS
from shrine_ai._seam import measuring

ERRORS = [Path(__file__).with_name(f"{name}-errors.jsonl") for name in ("fresh", "horizon")]
DISPUTED_AT = 35_000  # nodes
TURNS = 10
CLEAR, DECIDED = 0.2, 0.98  # a lead and a winrate at which the net alone chooses


def disputes(judge):
    """Each position, with the tree's move and the other."""
    engine = Engine()
    for line in "".join(file.read_text() for file in ERRORS).splitlines():
        error = json.loads(line)
        game = Game.from_position(error["position"])
        moves = [it.search(game, nodes=DISPUTED_AT).move for it in (engine, judge)]
        if [str(move) for move in moves].count(error["played"]) == 1:
            yield game, moves


def choose(judge, game, nodes):
    first = judge.search(game, nodes=1)
    is_close = len(first.lines) > 1 and first.winrate - first.lines[1].winrate < CLEAR
    is_open = 1 - DECIDED < first.winrate < DECIDED
    return judge.search(game, nodes=nodes).move if is_close and is_open else first.move


def points_after(move, game, judge, nodes):
    """The mover's, less the luck on the way."""
    seat, end, gauge = game.mover, game.table().turn + TURNS, new_record(GAUGE)
    world, known = clone_record(state_of(game)), len(codes_of(game))
    game.play(move)
    while game.mover and game.table().turn < end:
        game.play(choose(judge, game, nodes))
    measuring.sum_luck(gauge, shipped_nets(), world, codes_of(game)[known:], False)
    points = {"p1win": 1.0, "draw": 0.5, "p2win": 0.0}.get(game.result)
    if points is None:
        points = measuring.appraise_world(gauge, shipped_nets(), world)
    points -= gauge["luck"][HANDICAPS.index(1)]
    return points if seat == 1 else 1 - points


@click.command(help=__doc__)
@click.option("--nodes", type=click.IntRange(1), default=2000, show_default=True, help="A move.")
@click.option("--deals", type=click.IntRange(2), default=40, show_default=True, help="Of each.")
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/duels")
def main(nodes, deals, folder):
    judge, file = engine_with_no_tree(), folder / f"disputes-{nodes}.jsonl"
    folder.mkdir(parents=True, exist_ok=True)
    file.touch()
    found, rows = list(disputes(judge)), list(map(json.loads, file.read_text().splitlines()))
    with file.open("a", buffering=1) as out:
        for seed in range(len(rows), deals):
            pairs = [
                [points_after(move, game.sample(seed), judge, nodes) for move in moves]
                for game, moves in found
            ]
            rows.append([ours - other for ours, other in pairs])
            out.write(json.dumps(rows[-1]) + "\n")
    gains = 100 * np.array(rows)
    margin = 1.96 * np.sqrt(gains.var(axis=0, ddof=1).sum() / len(rows)) / len(found)
    click.echo(f"in {len(found)} disputes the tree's move gains {gains.mean():.1f} +- {margin:.1f}")


if __name__ == "__main__":
    main()
