import pytest

from shrine_ai import Game, Rules
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.game import state_of
from shrine_ai._game.move import code_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.nets.critic import appraise
from shrine_ai._kernels.search.net.method import roll_out
from shrine_ai._kernels.search.net.rollout import open_rollout
from shrine_ai._kernels.search.net.tree import new_tree
from shrine_ai._kernels.search.net.workspace import WORKSPACE

TABLE = (
    "fen hand1 Ar,Kr,9b,5b,3r hand2 Jb,8r,7r,4b,2b shrine1 2r,3b,4r,6b,9r shrine2 6r,7b,8b,Tb,Qr"
)


@kernel
def roll(space, tree, nets, world, move, turns, stride):
    rollout = space.rollout
    open_rollout(rollout, world, 5, turns, 0.8, stride)
    roll_out(space, nets, tree, move)
    return (
        rollout.long.settled.points,
        rollout.world.turn - world.turn,
        appraise(nets.critic, space.appraising, rollout.world),
        rollout.short.settled.points,
    )


def after_a_draw(game, turns, stride=1):
    """The mover's points, the turns played, the critic's last value, and the short estimate."""
    (draw,) = (move for move in game.legal_moves() if move.kind == "draw")
    memory = new_record(WORKSPACE), new_tree(0)
    return roll(*memory, shipped_nets(), state_of(game), code_of(draw), turns, stride)


@pytest.mark.parametrize("turn", [1, 2])
def test_each_turn_settles_a_fifth_of_what_is_open_and_the_last_turn_the_rest(turn):
    game, settled, share = Game.from_position(f"{TABLE} turn {turn}"), 0.0, 1.0
    for turns in range(1, 6):
        points, played, first_seat, _ = after_a_draw(game, turns)
        value = first_seat if game.mover == 1 else 1 - first_seat
        assert played == turns
        assert points == pytest.approx(settled + share * value)
        settled, share = settled + 0.2 * share * value, 0.8 * share


def test_a_turn_that_is_not_valued_leaves_its_share_to_the_next():
    game = Game.from_position(TABLE)
    values = [after_a_draw(game, turns)[2] for turns in (1, 3, 6, 7)]
    shares = [0.2, 0.8 - 0.8**3, 0.8**3 - 0.8**6, 0.8**6]
    expected = sum(share * value for share, value in zip(shares, values, strict=True))
    assert after_a_draw(game, 7, stride=3)[0] == pytest.approx(expected)


@pytest.mark.parametrize("turns", [3, 7])
def test_the_short_estimate_is_of_the_first_turn_and_the_third(turns):
    game = Game.from_position(TABLE)
    first, third = (after_a_draw(game, each)[2] for each in (1, 3))
    assert after_a_draw(game, turns, stride=3)[3] == pytest.approx(0.28 * first + 0.72 * third)


def test_a_game_that_ends_on_the_way_settles_all_that_is_open():
    game = Game.from_position(f"{TABLE} turn 9", Rules(turn_limit=10))
    first_turn = after_a_draw(game, 1)[0]
    assert after_a_draw(game, 7)[0] == pytest.approx(0.2 * first_turn + 0.8 * 0.5)


def test_a_win_within_the_turn_owes_nothing_to_the_critic():
    game = Game.from_position("fen hand1 5r hand2 2b shrine1 9r shrine2 5b")
    assert after_a_draw(game, 3)[:2] == (1.0, 0)
