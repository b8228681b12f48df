"""The search with its tree against the same search with none, at equal processor time.

The same command resumes a run, and more `--games` extend it.
"""

from pathlib import Path

import click
from duels import Searcher, play_match


@click.command(help=__doc__)
@click.option("--movetime", type=click.IntRange(1), default=50, show_default=True, help="In ms.")
@click.option("--games", type=click.IntRange(2), default=1000, show_default=True)
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="build/duels")
def main(movetime, games, folder):
    players = Searcher(milliseconds=movetime), Searcher(milliseconds=movetime, tree_bytes=0)
    score = play_match(*players, games, folder / f"tree-v-none-{movetime}-ms.jsonl")
    click.echo(f"with the tree, at {movetime} ms: {score}")


if __name__ == "__main__":
    main()
