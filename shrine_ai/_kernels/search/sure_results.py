"""Sure wins and avoidable losses at the root, which no estimate may overrule."""

from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.cards import UNSEEN
from shrine_ai._kernels.core.chance import happen
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import (
    ALLOW,
    DRAW,
    FIZZLE,
    MOVE_LIST,
    Move,
    MoveList,
    encode,
    kind_of,
)
from shrine_ai._kernels.core.state import IN_DECK, OVER, REPLY, STATE, State, can_fizzle, player
from shrine_ai._kernels.nets.policy import look_ahead

WIN, SAFE, AT_RISK, LOSS = 3, 2, 1, 0

_new_state = stack_record(STATE)
_new_move_list = stack_record(MOVE_LIST)


@routine
def put_soundest_first(view: State, found: MoveList) -> tuple[int, int]:
    """Moves to the front those that no other surely beats. Returns their number and grade."""
    count, best = 0, LOSS
    for index in range(found.count):
        move = found.moves[index]
        grade = _grade(view, move)
        if grade > best:
            count, best = 0, grade
        if grade == best:
            found.moves[index], found.moves[count] = found.moves[count], move
            count += 1
    return count, best


@routine
def _grade(view: State, move: Move) -> int:
    seat, after, later, spare = view.mover, _new_state(), _new_state(), _new_move_list()
    if _wins(view, move, after):
        return WIN
    if after.phase == OVER and after.winner == seat ^ 1:
        return LOSS
    if kind_of(move) == DRAW and not after.joker & IN_DECK:
        happen(after, UNSEEN)  # a win that the hand holds now is there whatever card comes
        for index in range(generate(after, spare)):
            if _wins(after, spare.moves[index], later):
                return WIN
    if kind_of(move) == FIZZLE and view.phase == REPLY and can_fizzle(player(view, seat ^ 1)):
        look_ahead(view, encode(ALLOW, 0, 0), after)  # a counter comes to the same thing
        if after.phase == OVER and after.winner == seat ^ 1:
            return AT_RISK
    return SAFE


@routine
def _wins(view: State, move: Move, after: State) -> bool:
    pending = look_ahead(view, move, after)
    return bool(not pending and after.phase == OVER and after.winner == view.mover)
