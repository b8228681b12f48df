"""What the engine shows: a search's `info` lines, and the table for `d`."""

import math

from shrine_ai._engine.engine import Line, SearchResult
from shrine_ai._game.game import Game

_MOST_CENTIPAWNS = 2000
_RESULTS = {"p1win": "Player 1 has won.", "p2win": "Player 2 has won.", "draw": "Drawn."}


def info_lines(result: SearchResult, multi_pv: int) -> str:
    """The last line is always the best move's, since a referee may read no other."""
    best = _info(result, result.lines[0], result.winrate, "")
    if multi_pv == 1:
        return best
    ranked = enumerate(result.lines[:multi_pv], 1)
    lines = [_info(result, line, line.winrate, f" multipv {rank}") for rank, line in ranked]
    return "\n".join([*lines, best])


def _info(result: SearchResult, line: Line, winrate: float, rank: str) -> str:
    winrate = round(winrate, 5)
    speed = round(result.nodes / result.seconds) if result.seconds else 0
    turns = "" if result.turns_left is None else f" turnsleft {round(result.turns_left)}"
    return (
        f"info nodes {result.nodes} time {round(1000 * result.seconds)}"
        f" score cp {centipawns(winrate)} winrate {winrate:.5f} margin {line.margin:.5f}"
        f" visits {line.nodes}{turns} nps {speed}{rank} pv {' '.join(map(str, line.pv))}"
    )


def centipawns(winrate: float) -> int:
    if not 0 < winrate < 1:
        return _MOST_CENTIPAWNS if winrate > 0 else -_MOST_CENTIPAWNS
    score = round(400 * math.log10(winrate / (1 - winrate)))
    return max(-_MOST_CENTIPAWNS, min(score, _MOST_CENTIPAWNS))


def draw_table(game: Game) -> str:
    table = game.table()

    def row(label: str, cards: tuple[str, ...], note: str = "") -> str:
        return f"  {label:<10}{' '.join(cards) or '-'}{note if cards else ''}"

    def side(seat: int) -> list[str]:
        return [
            f"Player {seat + 1}",
            row("hand", table.hands[seat]),
            row("shrine", table.shrines[seat], "  <- top"),
            row("field", table.fields[seat], "  (Triad)" * table.triads[seat]),
        ]

    middle = [
        f"  deck      {table.deck_size} cards",
        row("graveyard", table.grave, "  <- top"),
        row("table", table.table),
    ]
    status = _RESULTS[game.result] if game.result else f"Next: {game.awaited}."
    return "\n".join([*side(1), "", *middle, "", *side(0), "", f"Turn {table.turn}. {status}"])
