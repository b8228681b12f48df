"""What the table's own engine thinks of the player's moves. It is given their view alone."""

from shrine_ai import Engine, Game, Move, RankedMove, analyse
from shrine_ai._coach.analysis import HINT_MOVETIME
from shrine_ai._coach.grades import Chance, grade_of, sure_ending


def hint(view: Game, adviser: Engine) -> list[RankedMove]:
    return analyse(view, adviser, movetime=HINT_MOVETIME)


def warnings(view: Game, lines: list[RankedMove]) -> dict[str, str]:
    """By move, what is wrong with each that a review would call a blunder."""
    chances = [Chance(it.winrate, sure_ending(view, Move.parse(it.move))) for it in lines]
    best = max(chances, key=lambda it: (it.ending == "win", it.ending != "loss"))
    return {
        line.move: _warning(chance, best)
        for line, chance in zip(lines, chances, strict=True)
        if grade_of(chance, best, line.worse) == "blunder"
    }


def _warning(played: Chance, best: Chance) -> str:
    if played.ending == "loss":
        return "It loses the game at once, and another move does not."
    if best.ending == "win":
        return "Another move wins the game at once."
    return (
        f"With best play on both sides it leaves you a {played.winrate:.0%} chance, "
        f"and the best move {best.winrate:.0%}."
    )
