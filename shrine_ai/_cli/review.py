"""`shrine-ai review`: a recorded game's mistakes and luck."""

import json
from typing import IO

import click


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--game",
    type=click.IntRange(min=1),
    metavar="N",
    help="Which of the file's games to review.  [default: 1]",
)
@click.option(
    "--nodes",
    type=click.IntRange(1000, 10**12),
    metavar="N",
    help="Nodes for each of the two passes; more find smaller mistakes.  [default: 150000]",
)
@click.option("--all", "every_move", is_flag=True, help="List every move, not only the mistakes.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every move.")
def command(
    file: IO[bytes], game: int | None, nodes: int | None, every_move: bool, as_json: bool
) -> None:
    """Review a game from FILE, a record saved by the table or by a match."""
    from tqdm import tqdm

    from shrine_ai._base.console import say
    from shrine_ai._review.loading import pick_game
    from shrine_ai._review.review import NODES, Review
    from shrine_ai._review.review_text import review_text

    name = click.format_filename(getattr(file, "name", "-"))
    review = Review(pick_game(file, name, game or 1), nodes or NODES)
    if game is None and any(line.strip() for line in iter(lambda: file.readline(4096), b"")):
        click.echo("This is the file's first game; --game N picks another.", err=True)
    layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(desc="Reviewing", total=100, bar_format=layout, leave=False) as bar:
        for done in review.run():
            bar.update(int(100 * done) - bar.n)
    report = review.report()
    say(json.dumps(report) if as_json else review_text(report, every_move))
