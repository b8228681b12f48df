"""A proven mistake, as every report gives it."""

from typing import Any

from shrine_ai._coach.comparison import Comparison
from shrine_ai._coach.habits import habit_of
from shrine_ai._coach.judging import Verdict
from shrine_ai._explain.words import Words
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move


def mistake_json(view: Game, move: Move, verdict: Verdict) -> dict[str, Any]:
    """`view` is the mover's, just before the move. docs/review.md describes the keys."""
    return {
        "grade": verdict.grade,
        "habit": habit_of(move, verdict.rival),
        "better": str(verdict.rival),
        "better_text": Words().title(view, verdict.rival).text,
        "winrate": verdict.winrate,
        "better_winrate": verdict.rival_winrate,
        "loss": verdict.loss,
        "margin": verdict.margin,
        "position": view.position(),
    }


def reasons_json(comparison: Comparison) -> dict[str, Any]:
    """Without the typical lines, which are worked out only for one who asks."""
    return {
        "reasons": [reason.to_json() for reason in comparison.reasons],
        "answer": comparison.answer and comparison.answer.to_json(),
    }
