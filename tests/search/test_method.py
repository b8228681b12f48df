"""Each step of `method.search`, seen in the workspace before and after one node."""

from collections import namedtuple
from itertools import pairwise

import numpy as np
import pytest

from shrine_ai import Engine, Game
from shrine_ai._engine.engine import searchers_of
from shrine_ai._game.game import state_of
from shrine_ai._jit.memory import clone_record
from shrine_ai._kernels.search.net.paired_chance import CYCLE
from shrine_ai._kernels.search.net.rollout import HORIZON, LONG_HORIZON
from shrine_ai._kernels.search.net.root import TRUST

POSITION = (
    "fen hand1 Ar,Kr,9b,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r moves draw +7r"
)
GAME = Game.from_position(POSITION)
Moment = namedtuple("Moment", "root sweep rollout look sampler challenge judge")


def moments(counts, game=GAME, **limits):
    """A search of one node more goes just as far, and then takes one more step."""
    engine, found = Engine(), []
    for nodes in counts:
        engine.search(game, nodes=nodes, **limits)
        searcher = searchers_of(engine).first
        parts = [searcher["space"][name] for name in Moment._fields[:5]]
        parts += searcher["net_tree"]["challenge"], searcher["space"]["judges"][0]
        found.append(Moment(*map(clone_record, parts)))
    return found


@pytest.fixture(scope="module")
def early():
    return moments(range(1, 200))


@pytest.fixture(scope="module")
def later():
    return moments(range(510, 570))


def gaps(moment):
    return moment.root["candidates"]["gap"][: moment.root["moves"]]


def worths(moment):
    return gaps(moment)["mean"]["worth"]


def result(moment, length="short"):
    return moment.rollout[length]["settled"]["worth"]


def openings(series):
    """The moments before and after the first node of each sweep."""
    return [(a, b) for a, b in pairwise(series) if b.root["sweeps"] > a.root["sweeps"]]


def test_step_1_the_first_node_is_the_nets_opinion(early):
    first = early[0]
    opinions = first.judge["worth"][: first.root["moves"]]
    assert first.root["rollouts"] == 0
    assert first.root["moves"] == len(GAME.legal_moves())
    assert first.root["leader"] == opinions.argmax()
    assert worths(first).tolist() == (opinions - opinions.max()).tolist()
    assert set(gaps(first)["weight"]) == {TRUST}
    assert first.root["outlook"]["mean"]["worth"] == opinions.max()


def test_step_2_the_best_move_leads_and_the_gaps_are_restated_against_it():
    changes = 0
    for seed in range(6, 18):
        game = Game.from_position(f"fen seed {seed} moves draw")
        for before, after in openings(moments(range(1, 60), game)):
            assert after.root["leader"] == worths(before).argmax()
            assert worths(after) == pytest.approx(worths(before) - worths(before).max())
            changes += after.root["leader"] != before.root["leader"]
    assert changes


def test_step_3_a_sweep_has_one_world_that_fits_the_view_and_one_stream(early):
    own_hand = state_of(GAME)["players"][0]["hand"]
    chance = {(int(it.root["sweeps"]), int(it.sampler["stream"])) for it in early[1:]}
    worlds = {(int(it.root["sweeps"]), it.sampler["world"].tobytes()) for it in early[1:]}
    assert len(chance) == len(worlds) == early[-1].root["sweeps"] > CYCLE
    assert len({world for _, world in worlds}) == len(worlds)
    assert all(stream % CYCLE == (number - 1) % CYCLE for number, stream in chance)
    assert all(it.sampler["world"]["players"][0]["hand"] == own_hand for it in early[1:])


def test_step_4_rivals_are_near_the_leader_and_the_second_look_waits(early, later):
    nodes, opinions = early[-1].root["nodes"][: len(worths(early[0]))], worths(early[0])
    assert nodes[opinions.argmin()] < nodes[np.argsort(opinions)[-2]] / 4
    for _, after in openings(early) + openings(later):
        rivals = after.sweep["waiting"][: after.sweep["left"]].tolist()
        assert rivals
        assert len({after.root["leader"], *rivals}) == 1 + len(rivals)
    assert not any(it.sweep["is_long"] for it in [*early, later[0]])
    assert later[-1].look["nodes"] == pytest.approx((569 - 512) / 4, abs=4)


def test_step_5_the_leader_is_rolled_out_first_and_each_move_as_far(early, later):
    assert all(after.sweep["tried"] == after.root["leader"] for _, after in openings(early))
    assert {it.rollout["passed"] for it in early[1:]} == {HORIZON}
    assert max(it.rollout["passed"] for it in later if it.sweep["is_long"]) == LONG_HORIZON


def test_step_6_a_rivals_gap_is_the_mean_of_its_differences_from_the_leader(early):
    leaders = None
    for before, after in pairwise(early):
        if before.challenge["is_due"]:
            continue
        tried = after.sweep["tried"]
        if tried == after.root["leader"]:
            leaders, old, new = result(after), before.root["outlook"], after.root["outlook"]
            sample = leaders
        else:
            old, new, sample = gaps(before)[tried], gaps(after)[tried], result(after) - leaders
        mean = np.average([old["mean"]["worth"], sample], weights=[old["weight"], 1])
        assert (new["mean"]["worth"], new["weight"]) == (pytest.approx(mean), old["weight"] + 1)


def test_step_7_a_drift_is_the_long_result_less_the_short_against_the_anchors(later):
    drifts, look = {}, later[-1].look  # by sweep, and then by move
    for before, after in pairwise(later):
        if after.sweep["is_long"] and not before.challenge["is_due"]:
            sweep = drifts.setdefault(int(after.root["sweeps"]), {})
            sweep[int(after.sweep["tried"])] = result(after, "long") - result(after)
    anchor = int(look["anchor"])
    assert len(drifts) > 1
    for move in {move for sweep in drifts.values() for move in sweep}:
        tally = look["anchors_drift"] if move == anchor else look["drifts"][move]
        samples = [it[move] - it[anchor] * (move != anchor) for it in drifts.values() if move in it]
        assert tally["samples"] == len(samples)
        assert tally["mean"]["worth"] * tally["weight"] == pytest.approx(sum(samples))


def challenges(game, move):
    """The moments before and after each challenge, in a search of one move."""
    series = moments(range(100, 220), game, moves=[move], infinite=True)
    found = [(a, b) for a, b in pairwise(series) if a.challenge["is_due"]]
    assert found
    return found


@pytest.fixture(scope="module")
def after_a_draw():
    return challenges(Game.from_position(POSITION.removesuffix(" moves draw +7r")), "draw")


def test_step_8_a_challenge_replays_a_rollout_and_costs_the_root_nothing(after_a_draw):
    for before, after in after_a_draw:
        assert not after.challenge["is_due"]
        assert after.rollout["stream"] == before.rollout["stream"]
        assert after.rollout["world"].tobytes() != before.rollout["world"].tobytes()
        assert after.root["outlook"] == before.root["outlook"]
        assert after.root["rollouts"] == before.root["rollouts"] + 1


def test_step_8_the_opponent_alone_is_challenged_with_the_searchers_hand_dealt_again(after_a_draw):
    redealt = {0: [], 1: []}
    for pair in after_a_draw + challenges(GAME, "pass"):
        before, after = (it.challenge["rollout"]["world"] for it in pair)
        mover, (old, new) = int(before["mover"]), (it["players"]["hand"] for it in (before, after))
        assert old[1] == new[1]
        redealt[mover].append(old[0] != new[0])
    assert set(redealt[0]) == {False}
    assert np.mean(redealt[1]) > 0.9
