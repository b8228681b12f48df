"""`shrine-ai review`: a recorded game's mistakes and luck, or a player's over a match."""

import json
from functools import partial
from typing import IO

import click


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--game",
    type=click.IntRange(min=1),
    metavar="N",
    help="The number of the game to review.  [default: the file's first]",
)
@click.option(
    "--player", metavar="NAME", help="Give this player's level and habits, over all games."
)
@click.option(
    "--nodes",
    type=click.IntRange(1000, 10**12),
    metavar="N",
    help="Nodes for each of a game's two stages; more find smaller mistakes.  "
    "[default: 150000, or 20000 with --player]",
)
@click.option(
    "--all", "every_move", is_flag=True, help="List every move, not only the marked ones."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every move.")
def command(
    file: IO[bytes],
    game: int | None,
    player: str | None,
    nodes: int | None,
    every_move: bool,
    as_json: bool,
) -> None:
    """Review a game from FILE, a record saved by the table or by a match."""
    from tqdm import tqdm

    from shrine_ai import review
    from shrine_ai._base.console import say
    from shrine_ai._coach.loading import find_game
    from shrine_ai._coach.review import NODES
    from shrine_ai._coach.review_text import review_text

    name = click.format_filename(getattr(file, "name", "-"))
    if player is not None:
        if game or every_move:
            raise click.UsageError("--player sums up all the games, so it takes no --game or --all")
        _review_player(player, file, name, nodes, as_json)
        return
    found = find_game(file, name, game)
    record = found.checked(name)
    if game is None and any(line.strip() for line in iter(lambda: file.readline(4096), b"")):
        note = f"This is game {found.number}, the file's first; --game N picks another."
        click.echo(note, err=True)
    layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(desc="Reviewing", total=100, bar_format=layout, leave=False) as bar:
        report = review(
            record, nodes=nodes or NODES, on_progress=lambda it: bar.update(int(100 * it) - bar.n)
        )
    say(json.dumps(report) if as_json else review_text(report, every_move))


def _review_player(
    player: str, file: IO[bytes], name: str, nodes: int | None, as_json: bool
) -> None:
    from tqdm import tqdm

    from shrine_ai._base.console import say
    from shrine_ai._coach.player_review import (
        NODES_A_GAME,
        PlayerReview,
        findings_in,
        games_of,
    )
    from shrine_ai._coach.review_text import player_review_text

    games = games_of(player, file, name, partial(click.echo, err=True))
    review = PlayerReview(player)
    interrupted = False
    try:
        for game in tqdm(games, desc="Reviewing", unit="game", leave=False):
            review.add(game.number, findings_in(game.record, game.seats, nodes or NODES_A_GAME))
    except KeyboardInterrupt:
        click.echo("\nInterrupted. These are the games so far.", err=True)
        interrupted = True
    say(json.dumps(review.report()) if as_json else player_review_text(review.report()))
    if interrupted:
        raise SystemExit(130)
