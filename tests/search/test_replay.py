import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shrine_ai import Game, Rules
from shrine_ai._core.cards import ALL_CARDS, common, size
from shrine_ai._core.jit import clone_record, kernel, new_record
from shrine_ai._core.rng import new_rng
from shrine_ai._core.state import STATE
from shrine_ai._search.knowledge import sample_world
from shrine_ai._search.netfile import shipped_nets
from shrine_ai._search.policy import JUDGE
from shrine_ai._search.replay import likelihood_of
from shrine_ai._search.tells import SCENES

SHRINES = "shrine1 ?,?,?,?,5r shrine2 ?,?,?,?,Kr"


@kernel
def replay(judge, net, knowledge, world, rng):
    sample_world(knowledge, world, rng)
    return likelihood_of(judge, net, knowledge, world, rng)


def replayed(view, seed=0):
    """The likelihood of a sampled hand, and the opponent's view in the oldest scene."""
    judge, knowledge = new_record(JUDGE), clone_record(view._knowledge())
    likelihood = replay(judge, shipped_nets().value, knowledge, new_record(STATE), new_rng(seed))
    return likelihood, judge["seen"]


def after_a_pass_with(hand, fields="hand1 9b,8b"):
    return Game.from_position(f"fen {fields} hand2 {hand} {SHRINES} turn 2 moves draw +2r pass")


def test_a_choice_that_the_net_would_make_is_likely_and_a_blunder_is_a_whim():
    assert replayed(after_a_pass_with("9r,7r"))[0] == 1  # nothing else is legal
    assert replayed(after_a_pass_with("Ab,7b"))[0] > 0.9  # the Ace is better kept
    assert replayed(after_a_pass_with("Jb,7b"))[0] == pytest.approx(0.04 / 2, rel=0.1)


def test_the_replayed_opponent_does_not_see_our_hand():
    likelihood, seen = replayed(after_a_pass_with("Kb,7b"))
    assert 0.02 < likelihood < 0.98
    assert seen["players"][0]["hand"] == 0
    assert replayed(after_a_pass_with("Kb,7b", "hand1 Ab,Ar"))[0] == likelihood


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.sampled_from([Rules(), Rules("sum", "three", "recycle")]))
def test_a_hand_traced_back_is_one_that_the_opponent_could_have_held(seed, rules):
    game, choose = Game.from_seed(seed, rules), random.Random(seed).choice
    for step in range(300):
        if not game.mover:
            break
        view, seat = game.view(game.mover), 2 - game.mover
        tells = view._knowledge()["tells"][seat]
        if count := int(tells["scenes_seen"]):
            then = tells["scenes"][max(count - SCENES, 0) % SCENES]["table"]
            likelihood, seen = replayed(view, step)
            hand, own = int(seen["players"][seat]["hand"]), then["players"][seat]
            hidden = hand - int(own["hand"])
            assert 0 < likelihood <= 1
            assert size(hand) == own["held"]
            assert common(hidden, int(then["deck"]) & ALL_CARDS) == hidden
        game.play(choose(game.legal_moves()))
