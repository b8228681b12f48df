"""The adapter's calls into the core: one for each step of a game."""

from shrine_ai._belief.knowledge import Knowledge, sample_world
from shrine_ai._core.chance import chance_pool, happen
from shrine_ai._core.movegen import generate
from shrine_ai._core.moves import MoveList
from shrine_ai._core.play import play
from shrine_ai._core.rng import Rng
from shrine_ai._core.state import OVER, State, is_decision
from shrine_ai._core.views import open_view
from shrine_ai._jit.decorators import kernel

APPLY, OPEN, LOOK = range(3)


@kernel
def step(world: State, task: int, item: int, found: MoveList) -> tuple[int, int, int]:
    """Applies a legal move or card, opens a table, or only looks.

    Returns the phase, the mover, and either the number of moves in `found` or chance's pool.
    """
    if task == OPEN:
        open_view(world)
    elif task == APPLY and is_decision(world):
        play(world, item)
    elif task == APPLY:
        happen(world, item)
    choices = 0
    if is_decision(world):
        choices = generate(world, found)
    elif world.phase != OVER:
        choices = chance_pool(world)
    return world.phase, world.mover, choices


@kernel
def deal_unseen(knowledge: Knowledge, world: State, rng: Rng) -> None:
    sample_world(knowledge, world, rng)
