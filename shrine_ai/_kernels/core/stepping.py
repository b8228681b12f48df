"""One step of a world whose chance the caller decides."""

from shrine_ai._jit.decorators import routine
from shrine_ai._kernels.core.chance import chance_pool, happen
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MoveList
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.state import OVER, State, is_decision


@routine
def step_world(world: State, applies: int, choice: int, found: MoveList) -> int:
    """Perhaps applies a legal move or a card. Returns what comes next: the number of moves in
    `found`, or chance's pool.
    """
    if applies and is_decision(world):
        play(world, choice)
    elif applies:
        happen(world, choice)
    if is_decision(world):
        return generate(world, found)
    return 0 if world.phase == OVER else chance_pool(world)
