"""What the table's own engine thinks of the player's moves. It is given their view alone."""

from dataclasses import replace

from shrine_ai import Engine, Game, Move, RankedMove, analyse
from shrine_ai._coach.analysis import HINT_MOVETIME
from shrine_ai._coach.grades import Chance, grade_of, sure_ending

_FIRST = ("win", None, "loss")


def hint(view: Game, adviser: Engine) -> list[RankedMove]:
    """A move that loses at once, or misses a sure win, is never shown as tied with the best."""
    lines = analyse(view, adviser, movetime=HINT_MOVETIME)
    best, marked = best_of(view, lines), grades(view, lines)
    others = (line for line in lines if line is not best)
    return [best, *(replace(it, worse=it.worse or it.move in marked) for it in others)]


def best_of(view: Game, lines: list[RankedMove]) -> RankedMove:
    """A search cannot tell a sure win from a likely one, nor a loss from a hopeless game."""
    return min(lines, key=lambda line: _FIRST.index(_chance(view, line).ending))


def grades(view: Game, lines: list[RankedMove]) -> dict[str, str]:
    """By move, what a review would call each that it would mark."""
    best = _chance(view, best_of(view, lines))
    found = {line.move: grade_of(_chance(view, line), best, line.worse) for line in lines}
    return {move: grade for move, grade in found.items() if grade}


def warnings(view: Game, lines: list[RankedMove]) -> dict[str, str]:
    """By move, what is wrong with each blunder."""
    best, graded = _chance(view, best_of(view, lines)), grades(view, lines)
    blunders = (line for line in lines if graded.get(line.move) == "blunder")
    return {line.move: _warning(_chance(view, line), best) for line in blunders}


def _chance(view: Game, line: RankedMove) -> Chance:
    return Chance(line.winrate, sure_ending(view, Move.parse(line.move)))


def _warning(played: Chance, best: Chance) -> str:
    if played.ending == "loss":
        return "It loses the game at once, and another move does not."
    if best.ending == "win":
        return "Another move wins the game at once."
    return (
        f"With best play on both sides it leaves you a {played.winrate:.0%} chance, "
        f"and the best move {best.winrate:.0%}."
    )
