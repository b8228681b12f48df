"""Where a winning chance went, as each player saw it: to the deal, to luck, or to mistakes."""

from typing import Any

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import clear_record
from shrine_ai._kernels.coach.grades import CERTAIN, NO_GRADE, POINT
from shrine_ai._kernels.coach.verdicts import (
    PLAYER,
    Review,
    gap_of,
    loss_of,
    prospect_of,
    verdict_at,
)
from shrine_ai._kernels.core.moves import DRAW, kind_of
from shrine_ai._kernels.core.state import DRAWN
from shrine_ai._kernels.game.spelling import played_cards

TERM_NAMES = "start deal luck own_mistakes their_mistakes other_mistakes ending rest result"
ACCOUNT = np.dtype([(name, "i8") for name in TERM_NAMES.split()])

_OF_THE_OPPONENT = "their_mistake their_mistake_and_hand shown stronger_hand weaker_hand"
CAUSE_NAMES = f"deal luck mistake unproven {_OF_THE_OPPONENT}"
_DEAL, _LUCK, _MISTAKE, _UNPROVEN, _THEIRS, _THEIRS_AND_HAND, _SHOWN, _STRONGER, _WEAKER = range(9)

_EVEN, _UNKNOWN = CERTAIN // 2, -1
_LARGE_SWING = 10 * POINT


@compact
def count_luck(review: Review) -> None:
    """Luck is how the cards changed a winning chance, both ends seen by the same player."""
    for seat in range(2):
        coming = _score(review.winner, seat)
        for index in range(review.count - 1, -1, -1):
            move = verdict_at(review, index)
            if move.seat == seat:
                move.has_luck = move.meets_chance != 0 and coming != _UNKNOWN
                move.luck, coming = (coming - move.chance) * move.has_luck, prospect_of(move)


@compact
def draw_up(account: Any, review: Review, seat: int) -> None:
    """Terms that add up to `result`. A game that was not played out may yet have a result."""
    clear_record(account)
    last, has_begun = _EVEN, False
    for index in range(review.count):
        move = verdict_at(review, index)
        sign = 1 if move.seat == seat else -1
        if move.seat == seat and not has_begun:
            # What the other player did before this is counted under its own heads.
            account.deal, has_begun = prospect_of(move) - _EVEN - _explained(account), True
        last = move.chance if move.seat == seat else last
        account.luck += sign * move.luck
        if move.made_by != PLAYER:
            account.other_mistakes -= sign * loss_of(move)
        elif move.seat == seat:
            account.own_mistakes -= loss_of(move)
        else:
            account.their_mistakes += loss_of(move)
    last = last if review.winner < 0 else _score(review.winner, seat)
    account.result = last if review.recorded_winner < 0 else _score(review.recorded_winner, seat)
    account.start, account.ending = _EVEN, account.result - last
    account.rest = last - _EVEN - account.deal - _explained(account)


@compact
def find_swings(review: Review) -> None:
    """Each steep stretch of a player's line in the graph is told at the move that caused it."""
    for seat in range(2):
        chance, since = _EVEN, 0  # from the player's latest move on
        for index in range(review.count):
            move = verdict_at(review, index)
            if move.seat == seat:
                _note_stretch(review, seat, prospect_of(move) - chance, since, index)
                if gap_of(move) >= _LARGE_SWING:
                    cause = _UNPROVEN if move.grade == NO_GRADE else _MISTAKE
                    _note_swing(review, index, seat, -gap_of(move), cause)
                chance, since = move.chance, index
        if review.winner >= 0 and review.count:
            _note_stretch(review, seat, _score(review.winner, seat) - chance, since, review.count)


@compact
def _note_stretch(review: Review, seat: int, change: int, start: int, end: int) -> None:
    if abs(change) >= _LARGE_SWING:
        index, cause = _chief_cause(review, seat, change, start, end)
        _note_swing(review, index, seat, change, cause)


@compact
def _chief_cause(review: Review, seat: int, change: int, start: int, end: int) -> tuple[int, int]:
    """Of the moves from `start` to `end`, only the first may be the player's own."""
    opening = verdict_at(review, start)
    is_own = start < end and opening.seat == seat
    if is_own and (opening.has_luck or start + 1 == end):
        return start, _LUCK
    worst, loss, lucky, shown = -1, 0, -1, -1
    for index in range(end - 1, start + is_own - 1, -1):
        move = verdict_at(review, index)
        if loss_of(move) >= max(loss, 1):
            worst, loss = index, loss_of(move)
        # A card that they draw is unseen, so it cannot move this player's line until it is played.
        if kind_of(move.move) != DRAW and -move.luck / change > 0.5:
            lucky = index
        shown = index if played_cards(move.move) else shown
    if not (is_own or loss or end == review.count):
        return end, _DEAL
    if change > 0 and loss:
        return worst, _THEIRS if 2 * (change - loss) < _LARGE_SWING else _THEIRS_AND_HAND
    if lucky >= 0:
        return lucky, _LUCK
    if change < 0 and shown >= 0:
        return shown, _SHOWN
    return end - 1, _WEAKER if change > 0 else _STRONGER


@compact
def _note_swing(review: Review, index: int, seat: int, change: int, cause: int) -> None:
    move = verdict_at(review, index)
    swing = move.swings[move.swing_count]
    swing.seat, swing.change, swing.cause = seat, change, cause
    move.swing_count += 1


@compact
def _explained(account: Any) -> int:
    mistakes = account.own_mistakes + account.their_mistakes + account.other_mistakes
    return int(account.luck + mistakes)


@compact
def _score(winner: int, seat: int) -> int:
    return _UNKNOWN if winner < 0 else _EVEN if winner == DRAWN else CERTAIN * (winner == seat)
