import pytest

from shrine_ai import Game
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.game import state_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import allocate, clone_record
from shrine_ai._kernels.nets.critic import appraise
from shrine_ai._kernels.nets.net import ACCUMULATOR


@kernel
def appraise_world(critic, accumulators, world):
    return appraise(critic, accumulators, world)


def points(position):
    world = state_of(Game.from_position("fen " + position))
    before = clone_record(world)
    result = appraise_world(shipped_nets().critic, allocate(ACCUMULATOR, 2), world)
    assert world.tobytes() == before.tobytes()
    return result


def test_the_critic_reads_both_hands():
    table = "shrine1 9r shrine2 5b"
    assert points(f"hand1 5r hand2 2r {table}") > 0.9
    assert points(f"hand1 Kb hand2 9b {table}") < 0.35 < points(f"hand1 Kb hand2 2r {table}")


def test_the_seats_are_alike_to_the_critic():
    first = points("hand1 Jb,7b,4r hand2 Ar,8r shrine1 3b,9r shrine2 Qr,6r,5b field2 Kb turn 11")
    second = points("hand2 Jb,7b,4r hand1 Ar,8r shrine2 3b,9r shrine1 Qr,6r,5b field1 Kb turn 12")
    assert first == pytest.approx(1 - second, abs=1e-6)
    assert abs(first - 0.5) > 0.02
