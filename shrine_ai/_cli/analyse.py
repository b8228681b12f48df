"""`shrine-ai analyse`: a position's moves, ranked."""

import json
import os
from typing import TYPE_CHECKING, Any

import click

from shrine_ai._cli.options import rule_options
from shrine_ai._game.rules import DEFAULT_RULES, Rules

if TYPE_CHECKING:
    from shrine_ai._game.records import GameRecord

_NODES = 100_000
_NUMBER = click.IntRange(min=1)


@click.command()
@click.argument("position", nargs=-1, required=True)
@click.option(
    "--turn", type=_NUMBER, metavar="N", help="POSITION is a record file: take this turn."
)
@click.option(
    "--choice", type=_NUMBER, metavar="K", help="The turn's Kth move.  [default: its action]"
)
@click.option("--game", type=_NUMBER, metavar="N", help="The file's game.  [default: its first]")
@click.option(
    "--moves",
    multiple=True,
    metavar="MOVES",
    help='Search only these, as in "pass attack:7b,5b"; or with a number, list so many.',
)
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
    position: tuple[str, ...],
    turn: int | None,
    choice: int | None,
    game: int | None,
    moves: tuple[str, ...],
    nodes: int | None,
    movetime: int | None,
    rules: Rules,
    as_json: bool,
) -> None:
    """Rank the moves of POSITION, with winning chances, margins and reasons.

    \b
    shrine-ai analyse "seed 7 moves draw"
    shrine-ai analyse "hand1 Ah,Kd,9s,5c,4s hand2 5 shrine1 ?,?,?,?,10h
        shrine2 ?,?,?,?,9d grave ?,?,Qs moves draw +7h"
    shrine-ai analyse game.jsonl --turn 12

    A hand may be the number of its cards, and ? in the graveyard is a forgotten card.
    """
    from shrine_ai._base.console import say
    from shrine_ai._base.numbers import whole_number
    from shrine_ai._board.pooling import pooled_search
    from shrine_ai._coach.analysis import ranked, with_reasons
    from shrine_ai._coach.analysis_text import analysis_text
    from shrine_ai._coach.recorded_position import position_in
    from shrine_ai._engine.engine import Engine
    from shrine_ai._game.fillings import Fillings
    from shrine_ai._game.move import Move
    from shrine_ai._game.typed_position import TypedPosition

    if choice and not turn:
        raise click.UsageError("--choice counts the moves of a turn, so it needs --turn")
    text, recorded = " ".join(position), None
    if turn or game or os.path.isfile(text) or text.endswith(".jsonl"):
        record = _read_record(text, game, rules)
        recorded = position_in(record, turn, choice)
        fillings = Fillings(recorded.typed, record.rules)
    else:
        typed = TypedPosition.read(text)
        fillings = Fillings(typed, typed.rules(rules))
    most = whole_number(" ".join(moves))
    if most == 0:
        raise click.UsageError("--moves takes some moves, or a number from 1")
    named = TypedPosition.read(" ".join(("moves", *moves))).items if most is None else ()
    if nodes is None and movetime is None:
        nodes = _NODES
    result = pooled_search(fillings, Engine(), nodes, movetime, [*map(Move.parse, named)] or None)
    view = fillings.game
    report: dict[str, Any] = {
        "player": view.mover,
        "nodes": result.nodes,
        "moves": with_reasons(view, ranked(view, result)[:most]),
    }
    if recorded and recorded.played:
        report["played"] = str(recorded.played.move)
    say(json.dumps(report) if as_json else analysis_text(report, fillings, recorded))


def _read_record(path: str, number: int | None, chosen: Rules) -> "GameRecord":
    from shrine_ai._coach.loading import find_game
    from shrine_ai._game.records import open_records

    name = click.format_filename(path)
    with open_records(path) as stream:
        record = find_game(stream, name, number).record
    if chosen not in (DEFAULT_RULES, record.rules):
        raise click.UsageError(f"{name} has rules of its own, which differ from those flags")
    return record
