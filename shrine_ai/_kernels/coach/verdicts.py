"""A review's memory: a verdict for each move of a game. Its figures are chances, as in `grades`."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, inline
from shrine_ai._jit.memory import array_after
from shrine_ai._kernels.coach.comparison import COMPARISON
from shrine_ai._kernels.coach.grades import NO_GRADE
from shrine_ai._kernels.coach.reasons import REASONS
from shrine_ai._kernels.core.dealing import MOST_ITEMS_A_MOVE
from shrine_ai._kernels.game.game import GAME
from shrine_ai._kernels.text.text import TEXT

MAKER_NAMES = "player table earlier opening"
PLAYER, TABLE, EARLIER, OPENING = range(4)
SCREENING, CHECKING, SETTLING, EXPLAINING, DONE = range(5)  # the stages

_SWING = np.dtype([(name, "i8") for name in ("seat", "change", "cause")])
VERDICT = np.dtype(
    [
        *((name, "i8") for name in ("item", "move", "seat", "forced", "meets_chance")),
        ("made_by", "i8"),  # a host may set it before the first step
        # The move and its best rival, in one search. A forced move is its own rival.
        *((name, "i8") for name in ("chance", "ending", "rival", "rival_chance", "rival_ending")),
        ("margin", "i8"),  # of their difference
        ("is_checked", "i8"),  # or is to be
        *((name, "i8") for name in ("grade", "is_good", "habit", "luck", "has_luck")),
        ("reasons", REASONS),  # none until it is explained
        ("swing_count", "i8"),
        ("swings", _SWING, (4,)),  # the mover's line before, at and after it; and the other's
    ]
)
Verdict: TypeAlias = Any

# What one player knows so far. It keeps no history, and has only the room that an item asks for.
_VIEW = np.dtype([("game", GAME), ("spare", "i8", (MOST_ITEMS_A_MOVE,)), ("seen", "i8")])

# A block, whose room holds the verdicts.
REVIEW = np.dtype(
    [
        ("comparison", COMPARISON),
        ("views", _VIEW, (2,)),  # by seat
        ("unheard", TEXT),  # for refusals that cannot come
        ("nodes", "i8"),  # for each of the two searching stages
        ("is_brief", "i8"),  # then it finds no reasons and no good moves
        ("winner", "i8"),  # by the moves: a seat, DRAWN or -1
        *((name, "i8") for name in ("recorded_winner", "end")),  # as `say_outcome` takes them
        *((name, "i8") for name in ("stage", "at", "is_busy")),
        *((name, "i8") for name in ("wanted", "done")),  # moves, in this stage
        ("count", "i8"),
        ("room", "i8"),
    ]
)
Review: TypeAlias = Any

_verdicts_of = array_after(VERDICT)


@inline
def verdict_at(review: Review, index: int) -> Verdict:
    return _verdicts_of(review)[np.uint64(index)]


@compact
def gap_of(verdict: Verdict) -> int:
    """By how much the rival is better."""
    return int(verdict.rival_chance - verdict.chance)


@compact
def prospect_of(verdict: Verdict) -> int:
    """What the position was worth."""
    return int(max(verdict.chance, verdict.rival_chance))


@compact
def is_mistake(verdict: Verdict) -> bool:
    """Only a proven one is, and an opening's moves are nobody's choice."""
    return bool(verdict.grade != NO_GRADE and verdict.made_by != OPENING)


@compact
def loss_of(verdict: Verdict) -> int:
    return gap_of(verdict) if is_mistake(verdict) else 0
