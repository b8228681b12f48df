"""A player's level."""

import pytest
from gui_support import PLAYERS

from shrine_ai import Engine, Game, GameRecord
from shrine_ai._coach.level import Form, level_of, total
from shrine_ai._coach.player_review import findings_in
from shrine_ai._kernels.coach.level_scale import LOSS_A_LEVEL, LOSS_AT_THE_TOP


@pytest.mark.parametrize("level", range(1, 10))
def test_a_levels_usual_loss_gives_that_level_and_more_games_narrow_the_margin(level):
    loss = LOSS_AT_THE_TOP + (10 - level) * LOSS_A_LEVEL
    few, many = (level_of(Form(it * loss, it)) for it in (200, 2000))
    assert few.level == many.level == level
    assert 0 < many.margin < few.margin


def test_the_scale_has_ends_and_needs_some_choices():
    assert [level_of(Form(lost, 100)).level for lost in (0, 100)] == [pytest.approx(10, abs=0.5), 1]
    assert level_of(Form(0.5, 1)) is level_of(total([])) is None


def test_a_weak_level_is_told_from_a_strong_one():
    engines, forms = {1: Engine(level=1), 2: Engine(level=9)}, {1: [], 2: []}
    for seed in range(6):
        game = Game.from_seed(seed)
        while game.mover:
            game.play(engines[game.mover].search(game, nodes=1).move)
        for seat, found in forms.items():
            found.append(findings_in(GameRecord.from_game(game, PLAYERS), [seat], 5000).form)
    assert level_of(total(forms[1])).level + 3 < level_of(total(forms[2])).level
