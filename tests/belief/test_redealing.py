import numpy as np
import pytest

from shrine_ai import Engine, Game, Rules
from shrine_ai._game.game import state_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import allocate, copy_record
from shrine_ai._kernels.belief.redealing import redeal_unseen
from shrine_ai._kernels.core.cards import KINDS, THE_JOKER, copies, size
from shrine_ai._kernels.core.rng import new_rng
from shrine_ai._kernels.core.state import STATE
from shrine_ai._kernels.core.views import hide_from


@kernel
def redeal_many(worlds, views, world, seat, rng):
    """The first is the world itself."""
    for index in range(len(worlds)):
        copy_record(worlds[index], world)
        if index:
            redeal_unseen(worlds[index], seat, rng)
        copy_record(views[index], worlds[index])
        hide_from(views[index], seat)


def redealt(world, seat, count):
    worlds, views = allocate(STATE, count), allocate(STATE, count)
    redeal_many(worlds, views, world, seat, new_rng(1))
    return worlds, views


def hidden_zones(world):
    return np.r_[world["deck"], world["players"]["hand"], world["players"]["buried"]].tolist()


def shapes(zones):
    return [(size(cards), cards & THE_JOKER) for cards in zones]


@pytest.mark.parametrize("rules", [Rules(), Rules(balance="recycle")], ids=str)
def test_the_player_sees_no_change_and_each_zone_keeps_its_size_and_its_joker(rules):
    game, engine, changes = Game.from_seed(3, rules), Engine(), 0
    while game.mover and game.table().turn < 90:
        worlds, views = redealt(state_of(game), game.mover - 1, 2)
        old, new = map(hidden_zones, worlds)
        assert views[0].tobytes() == views[1].tobytes()
        assert shapes(old) == shapes(new)
        changes += old != new
        game.play(engine.search(game, nodes=1).move)
    assert changes > 50


def test_the_new_hand_is_a_fair_one_of_the_drawable_cards():
    world = state_of(Game.from_seed(5)).copy()
    hand, stranded = int(world["players"]["hand"][1]), int(world["players"]["buried"].sum())
    drawable = int(world["deck"]) + hand
    world["recall"]["drawable"][0] = drawable
    worlds = redealt(world, 0, 4001)[0][1:]
    assert set(worlds["players"]["buried"].sum(axis=1).tolist()) == {stranded}
    hands = worlds["players"]["hand"][:, 1]
    for card in range(KINDS):
        due = 5 * copies(drawable, card) / size(drawable)
        assert np.mean(hands >> 2 * card & 3) == pytest.approx(due, abs=0.03)
