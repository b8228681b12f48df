"""An analysis, laid out for a terminal."""

from collections.abc import Iterator
from typing import Any

from shrine_ai._base.console import chance
from shrine_ai._coach.recorded_position import RecordedPosition
from shrine_ai._explain.picture import picture
from shrine_ai._game.fillings import FILLINGS, Fillings

_EXPLAINED = 6  # moves, besides the one that was played


def analysis_text(
    report: dict[str, Any], fillings: Fillings, recorded: RecordedPosition | None
) -> str:
    game, player = fillings.game, report["player"]
    table = game.view(player).table() if game.is_dealt else fillings.table()
    lines = [picture(table, player), "", *_moves(report)]
    if "?" in fillings.typed.grave:
        lines.append(f"The forgotten cards were filled in {FILLINGS} ways, and the figures pooled.")
    if recorded and len(recorded.turn) > 1:
        lines.append("\nThe moves of this turn:")
        lines += [f"  --choice {at}  {step.text}" for at, step in enumerate(recorded.turn, 1)]
    return "\n".join(lines)


def _moves(report: dict[str, Any]) -> Iterator[str]:
    moves = report["moves"]
    player, nodes = report["player"], report["nodes"]
    yield f"Player {player} to move; {nodes:,} nodes."
    yield "Figures are their winning chances, if both sides play their best from here on."
    width = max(len(line["move"]) for line in moves)
    for rank, line in enumerate(moves, 1):
        mark = "=" if rank > 1 and not line["worse"] else " "
        was_played = line["move"] == report.get("played")
        odds, note = chance(line["winrate"], line["margin"]), " (played)" * was_played
        yield f"{rank:3}.{mark} {odds:13}  {line['move']:{width}}  {line['text']}{note}"
        if line["worse"] and (rank <= _EXPLAINED or was_played):
            yield from (f"{'':8}{reason['text']}" for reason in line.get("reasons", ()))
    if any(not line["worse"] for line in moves[1:]):
        yield "= marks a move that this search cannot tell from the best."
    if len(moves) > _EXPLAINED:
        yield "For the reasons against a later move, name it and the best with --moves."
