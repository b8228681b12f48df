import random
import statistics
from collections import Counter

import numpy as np
import pytest

from shrine_ai import Game, Rules
from shrine_ai._game.cards import names_of
from shrine_ai._game.game import state_of
from shrine_ai._game.openings import deal_opening
from shrine_ai._match.luck_judge import LuckJudge

JOKER = Rules(balance="recycle")


@pytest.fixture(scope="module")
def judge():
    return LuckJudge()


@pytest.mark.parametrize("rules", [Rules(), JOKER])
@pytest.mark.parametrize("seed", range(4))
def test_the_luck_of_a_draw_averages_exactly_zero(judge, rules, seed):
    start = Game.from_seed(seed, rules)
    deck, lucks = Counter(names_of(int(state_of(start)["deck"]))), []
    for card in deck:
        drawn = start.until(0)
        drawn.play_all(["draw", f"+{card}"])
        lucks.append(judge.luck(start, drawn, None).values)
    assert np.ptp(lucks, axis=0).min() > 0.01
    assert np.average(lucks, axis=0, weights=list(deck.values())) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize(
    "opening", [None, "fen hand1 Jb,2b,? hand2 ?,?,? shrine1 ?,?,9r shrine2 ?,5r"]
)
def test_luck_averages_zero_for_a_random_player_who_gives_up_on_bad_cards(judge, opening):
    rng, lucks = random.Random(1), []
    for seed in range(1600):  # enough to meet the rare Joker that turns a game
        start = deal_opening(opening, seed, JOKER) if opening else Game.from_seed(seed, JOKER)
        game = start.copy()
        while game.mover and not {"+2b", "+2r", "+3b", "+3r"} & set(game.history()):
            game.play(rng.choice(game.legal_moves()))
        lucks.append(judge.luck(start, game, None if opening else seed).values)
    for figure in zip(*lucks, strict=True):
        assert abs(statistics.mean(figure)) < 3.5 * statistics.stdev(figure) / len(figure) ** 0.5


def test_the_deal_counts_and_a_game_is_judged_alike_whatever_came_before(judge):
    game = Game.from_seed(3)
    first = judge.luck(game, game, 3)
    judge.luck(Game.from_seed(4), Game.from_position("fen seed 4 moves draw pass draw"), 4)
    assert first == judge.luck(game, game, 3)
    assert any(first.values)
    assert not any(judge.luck(game, game, None).values)
