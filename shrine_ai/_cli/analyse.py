"""`shrine-ai analyse`: a position's moves, ranked."""

import json
from dataclasses import asdict

import click

from shrine_ai._cli.options import rule_options
from shrine_ai._game.rules import Rules

_NODES = 100_000


@click.command()
@click.argument("position", nargs=-1, required=True)
@click.option(
    "--nodes",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help=f"Nodes to search.  [default: {_NODES}]",
)
@click.option("--movetime", type=click.IntRange(0, 10**9), metavar="MS", help="Time to search.")
@rule_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    position: tuple[str, ...], nodes: int | None, movetime: int | None, rules: Rules, as_json: bool
) -> None:
    """Rank the moves of POSITION, with winning chances and margins.

    \b
    shrine-ai analyse "seed 7 moves draw"
    shrine-ai analyse "hand1 Ah,Kd,9s,5c,4s hand2 5 shrine1 ?,?,?,?,10h
        shrine2 ?,?,?,?,9d grave ?,?,Qs moves draw +7h"

    A hand may be the number of its cards, and ? in the graveyard is a forgotten card.
    """
    from shrine_ai._base.console import chance, say
    from shrine_ai._board.pooling import pooled_search
    from shrine_ai._engine.engine import Engine
    from shrine_ai._game.fillings import FILLINGS, Fillings
    from shrine_ai._game.typed_position import TypedPosition
    from shrine_ai._review.analysis import ranked

    typed = TypedPosition.read(" ".join(position))
    fillings = Fillings(typed, typed.rules(rules))
    game = fillings.game
    if nodes is None and movetime is None:
        nodes = _NODES
    result = pooled_search(fillings, Engine(), nodes, movetime)
    moves = ranked(game, result)
    if as_json:
        summary = {"player": game.mover, "nodes": result.nodes, "moves": list(map(asdict, moves))}
        click.echo(json.dumps(summary))
        return
    say(f"Player {game.mover} to move; {result.nodes:,} nodes. Figures are their winning chances.")
    width = max(len(line.move) for line in moves)
    for rank, line in enumerate(moves, 1):
        mark = "=" if rank > 1 and not line.worse else " "
        odds = chance(line.winrate, line.margin)
        say(f"{rank:3}.{mark} {odds:13}  {line.move:{width}}  {line.text}")
    if any(not line.worse for line in moves[1:]):
        say("= marks a move that this search cannot tell from the best.")
    if "?" in fillings.typed.grave:
        say(f"The forgotten cards were filled in {FILLINGS} ways, and the figures pooled.")
