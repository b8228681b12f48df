"""A world whose chance the caller decides, with its history."""

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.core.chance import chance_pool, happen
from shrine_ai._kernels.core.items import witnessed
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MoveList
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.state import OVER, State, is_decision
from shrine_ai._kernels.game.history import History, append, has_room
from shrine_ai._kernels.game.templates import NO_ROOM


@routine
def step_world(world: State, history: History, applies: int, choice: int, found: MoveList) -> int:
    """Perhaps applies a legal move or a card. Returns NO_ROOM, or else what comes next: the number
    of moves in `found`, or chance's pool.
    """
    if not has_room(history, 1):
        return NO_ROOM
    if applies and is_decision(world):
        append(history, choice)
        play(world, choice)
    elif applies:
        append(history, witnessed(world, choice))
        happen(world, choice)
    if is_decision(world):
        return generate(world, found)
    return 0 if world.phase == OVER else chance_pool(world)
