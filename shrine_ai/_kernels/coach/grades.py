"""How bad a move is: by points, by odds, and by whether it gives the game away at once.

Here a *chance* is a winrate as a whole number, of CERTAIN, so that an account adds up exactly.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.coach.prospects import sure_ending
from shrine_ai._kernels.core.moves import Move
from shrine_ai._kernels.game.events import check_preview
from shrine_ai._kernels.game.game import Game, table_of
from shrine_ai._kernels.game.templates import REFUSED
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.words.titles import GOES_ON, LOSS, WIN

CERTAIN = 10_000
POINT = CERTAIN // 100

GRADE_NAMES = "inaccuracy mistake blunder"
NO_GRADE, INACCURACY, MISTAKE, BLUNDER = range(-1, 3)
LEAST_LOSS = 2 * POINT


@compact
def chance_of(winrate: float) -> int:
    return int(winrate * CERTAIN + 0.5)


@compact
def is_decisive(ending: int, better_ending: int) -> bool:
    """Whether a move loses at once where the other does not, or misses the other's sure win."""
    return ending != better_ending and (ending == LOSS or better_ending == WIN)


@compact
def grade_of(chance: int, ending: int, better: int, better_ending: int, is_proven: int) -> int:
    """`is_proven` says that the gap is beyond its margin. What the rules show needs no proof."""
    loss, is_sure = better - chance, is_decisive(ending, better_ending)
    if is_sure and ending == LOSS:
        return BLUNDER
    if not (is_proven or is_sure) or loss < LEAST_LOSS:
        return MISTAKE if is_sure else NO_GRADE
    # Far behind or ahead there are few points to lose, so it counts too how the odds fall.
    kept, had = chance * (CERTAIN - better), better * (CERTAIN - chance)
    if loss >= 12 * POINT or had >= 3 * kept:
        return BLUNDER
    return MISTAKE if loss >= 6 * POINT or had >= 2 * kept or is_sure else INACCURACY


@compact
def ending_of(out: Text, view: Game, move: Move) -> int:
    """`sure_ending`, counted from GOES_ON, so that it is never taken for a refusal."""
    if check_preview(out, view, move) == REFUSED:
        return REFUSED
    return sure_ending(table_of(view), move) - GOES_ON
