"""What a review would call a move, for those who have searched it themselves."""

from typing import Literal, NamedTuple

from shrine_ai._game.game import Game, block_of
from shrine_ai._game.move import Move, code_of
from shrine_ai._seam import coaching
from shrine_ai._seam.coaching import CERTAIN, GOES_ON, GRADE_NAMES
from shrine_ai._seam.texts import run

GRADES = GRADE_NAMES.split()  # the mildest first

Ending = Literal["win", "loss"] | None
_ENDINGS: tuple[Ending, ...] = (None, "win", "loss")  # from GOES_ON on


class Chance(NamedTuple):
    """What a move leaves its player."""

    winrate: float
    ending: Ending = None

    def encoded(self) -> tuple[int, int]:
        return round(self.winrate * CERTAIN), GOES_ON + _ENDINGS.index(self.ending)


def sure_ending(view: Game, move: Move) -> Ending:
    """How the move ends the game for its player, whatever the other hand holds."""
    return _ENDINGS[run(coaching.ending_of, block_of(view), code_of(move))]


def grade_of(played: Chance, better: Chance, is_proven: bool) -> str | None:
    grade = coaching.grade_of(*played.encoded(), *better.encoded(), is_proven)
    return GRADES[grade] if grade >= 0 else None
