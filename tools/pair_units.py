"""Puts side by side the units of a net file that are active together, and rewrites it.

The second layer takes its inputs in pairs and skips the silent ones. So the nets run faster, and
their values stay exactly the same.
"""

from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from shrine_ai import Engine, Game
from shrine_ai._engine.net_file import load_nets, save_nets
from shrine_ai._kernels.nets.net import HIDDEN, NET_NAMES, WIDTH

Activity = NDArray[np.bool_]  # by search, and then by unit


def activity(path: Path, games: int) -> dict[str, Activity]:
    """For each net, which units were active as each of many short searches ended."""
    engine, seen = Engine(eval_file=path), {name: list[Activity]() for name in NET_NAMES}
    space = engine._searchers.first["space"]
    for game in map(Game.from_seed, range(games)):
        while game.mover:
            game.play(engine.search(game, nodes=4).move)
            last = space["judges"]["accumulator"], space["appraising"], space["reading"]
            for name, accumulators in zip(NET_NAMES, last, strict=True):
                seen[name].append(accumulators["active"].reshape(-1, WIDTH) > 0)
    return {name: np.concatenate(rows) for name, rows in seen.items()}


def order_in_pairs(active: Activity) -> NDArray[np.intp]:
    """The two halves of the layer are summed in step, so each gets every other pair."""
    together, pairs = active.T.astype(float) @ active, []
    np.fill_diagonal(together, -1)
    for _ in range(WIDTH // 2):
        pair = list(np.unravel_index(together.argmax(), together.shape))
        together[pair] = together[:, pair] = -1
        pairs.append(pair)
    return np.concatenate(pairs[::2] + pairs[1::2])


def reorder(net: Any, order: NDArray[np.intp]) -> None:
    net["rows"], net["row_bias"] = net["rows"][:, order], net["row_bias"][order]
    by_input = net["hidden"].reshape(-1, HIDDEN, 2).swapaxes(1, 2).reshape(WIDTH, HIDDEN)
    net["hidden"] = by_input[order].reshape(-1, 2, HIDDEN).swapaxes(1, 2).reshape(-1, 2 * HIDDEN)


def active_pairs(active: Activity) -> float:
    return float((active[:, ::2] | active[:, 1::2]).sum(axis=1).mean())


@click.command(help=__doc__)
@click.argument("net", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(1), default=200, show_default=True)
def main(net: Path, games: int) -> None:
    nets = load_nets(net)
    for name, active in activity(net, games).items():
        order = order_in_pairs(active)
        reorder(getattr(nets, name), order)
        before, after = active_pairs(active), active_pairs(active[:, order])
        click.echo(f"{name}: {after:.0f} active pairs, from {before:.0f}")
    save_nets(nets, net)


if __name__ == "__main__":
    main()
