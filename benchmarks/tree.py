"""What the tree gains: the net search's nodes a second with it, and with no room for it."""

from time import process_time

import click
from search_support import engine_with_no_tree, positions

from shrine_ai import Engine, Game


def speed(engine, games, nodes):
    started = process_time()
    return sum(engine.search(game, nodes=nodes).nodes for game in games) / (
        process_time() - started
    )


@click.command(help=__doc__)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
def main(repeats):
    games, engines = list(map(Game.from_position, positions())), (Engine(), engine_with_no_tree())
    click.echo(f"{'nodes':>8}{'with':>10}{'without':>10}{'ratio':>7}")
    for nodes in (50, 250, 2500):
        pairs = [[speed(engine, games, nodes) for engine in engines] for _ in range(repeats)]
        ours, without = map(max, zip(*pairs, strict=True))
        click.echo(f"{nodes:8,}{ours:10,.0f}{without:10,.0f}{ours / without:7.2f}")


if __name__ == "__main__":
    main()
