"""How bad a move is: by points, by odds, and by whether it gives the game away at once."""

from typing import Literal, NamedTuple

from shrine_ai._explain.effects import ending_for
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move

GRADES = {"blunder": 0.12, "mistake": 0.06, "inaccuracy": 0.02}  # the least loss of each
LEAST_LOSS = min(GRADES.values())
# Far behind or ahead there are few points to lose, so it also counts how many times the odds fall.
_FALL_IN_ODDS = {"blunder": 3, "mistake": 2}

Ending = Literal["win", "loss"] | None


class Chance(NamedTuple):
    """What a move leaves its player."""

    winrate: float
    ending: Ending = None


def sure_ending(view: Game, move: Move) -> Ending:
    """How the move ends the game for its player, whatever the other hand holds."""
    if min(map(len, view.table().shrines)) > 1:
        return None
    _, _, may_be_stopped, result = view.preview(move)
    ending = ending_for(view.mover or 1, result)
    return "loss" if ending == "loss" else "win" if ending == "win" and not may_be_stopped else None


def is_decisive(played: Chance, better: Chance) -> bool:
    """Whether the move loses at once where the other does not, or misses the other's sure win."""
    return played.ending != better.ending and (played.ending == "loss" or better.ending == "win")


def grade_of(played: Chance, better: Chance, is_proven: bool) -> str | None:
    """`is_proven` says that the gap is beyond its margin. What the rules show needs no proof."""
    loss, is_sure = round(better.winrate - played.winrate, 4), is_decisive(played, better)
    if is_sure and played.ending == "loss":
        return "blunder"
    if (is_proven or is_sure) and loss >= LEAST_LOSS:
        kept, had = played.winrate * (1 - better.winrate), better.winrate * (1 - played.winrate)
        for grade, least in GRADES.items():
            if loss >= least or (grade in _FALL_IN_ODDS and had >= _FALL_IN_ODDS[grade] * kept):
                return grade
    return "mistake" if is_sure else None
