"""What the table's own engine thinks of the player's moves. It is given their view alone."""

from shrine_ai import Engine, Game, RankedMove, analyse
from shrine_ai._coach.analysis import HINT_MOVETIME
from shrine_ai._coach.judging import GRADES


def hint(view: Game, adviser: Engine) -> list[RankedMove]:
    return analyse(view, adviser, movetime=HINT_MOVETIME)


def is_blunder(line: RankedMove, best: RankedMove) -> bool:
    """As a review would call it."""
    return line.worse and best.winrate - line.winrate >= GRADES["blunder"]
