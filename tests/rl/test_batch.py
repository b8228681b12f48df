import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from rl_support import ID, RULE_SETS, contents, play

from shrine_ai import Game, IllegalMoveError, OptionError, PositionError, Rules, rl
from shrine_ai._rl.decision import look


def retrace(game, steps, players=(1, 2)):
    """Checks that a player who is told only their view is asked just what the batch asked."""
    views = {
        it: Game.from_position(game.position(it).split(" moves")[0], game.rules) for it in players
    }
    steps = iter(steps)

    def policy(observation, mask):
        player, *shown, action = next(steps)
        assert (player, observation.tobytes(), mask.tobytes()) == (view.mover, *shown)
        return action

    for index, items in enumerate(zip(*map(game.history, players), strict=True)):
        for (player, view), item in zip(views.items(), items, strict=True):
            if view.mover == player:
                assert str(rl.choose_move(policy, view)) == item, index
            view.play(item)
    assert next(steps, None) is None


def finished_games(batch, length):
    """Each with its steps, and with the last step's reward and `truncated`."""
    steps = [[] for _ in range(len(batch))]
    for actions in play(batch, length):
        for row in np.flatnonzero(batch.done):
            yield batch.finished_game(row), steps[row], batch.rewards[row], batch.truncated[row]
            steps[row] = []
        assert not batch.rewards[~batch.done].any()
        assert not batch.truncated[~batch.done].any()
        assert (batch.observations <= rl.OBSERVATION_HIGH).all()
        for row, action in enumerate(actions):
            shown = batch.observations[row].tobytes(), batch.masks[row].tobytes()
            steps[row].append((batch.players[row], *shown, action))


def check_result(game, steps, reward, truncated):
    winner = {"p1win": 1, "p2win": 2, "draw": None}[game.result]
    assert truncated == (winner is None)
    assert reward == (0 if truncated else 1 if winner == steps[-1][0] else -1)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_row_is_a_legal_game_and_shows_what_its_told_view_does(rules):
    games = list(finished_games(rl.Batch(3, rules, RULE_SETS.index(rules)), 800))
    assert len(games) >= 3
    for game, steps, *outcome in games:
        retrace(game, steps)
        check_result(game, steps, *outcome)


def test_a_win_is_told_from_the_turn_limit():
    batch, seen = rl.Batch(128, Rules(turn_limit=40)), set()
    for _ in play(batch, 400):
        seen.update(zip(batch.rewards[batch.done], batch.truncated[batch.done], strict=True))
    assert {(0, True), (-1, False)} <= seen <= {(0, True), (-1, False), (1, False)}


def test_two_worlds_with_one_view_give_the_same_row():
    batch, rng, compared = rl.Batch(1, Rules(balance="recycle"), 3), np.random.default_rng(0), 0
    for _ in play(batch, 600):
        twin, mover = copy.deepcopy(batch), int(batch.players[0])
        world = twin._rows["world"][0]
        other, own = world["players"][2 - mover], world["players"][mover - 1]
        zones = [(world, "deck", 0), (other, "hand", other["shown"])]
        zones += [(other, "buried", 0), (own, "buried", 0)]
        groups = [
            [card for card in range(26) for _ in range(owner[name] - kept >> 2 * card & 3)]
            for owner, name, kept in zones
        ]
        cards = rng.permutation([card for group in groups for card in group]).tolist()
        for (owner, name, _), group in zip(zones, groups, strict=True):
            owner[name] += sum(4 ** cards.pop() - 4**card for card in group)
        observation, mask = look(world, mover - 1, twin._rows["draft"][0])
        assert (observation == batch.observations[0]).all()
        assert (mask == batch.masks[0]).all()
        hands = [it._rows["world"]["players"]["hand"] for it in (batch, twin)]
        compared += (hands[0] != hands[1]).any()
    assert compared > 300


def test_the_same_seed_gives_the_same_games_at_any_size():
    small, large, other = rl.Batch(2, seed=7), rl.Batch(5, seed=7), rl.Batch(2, seed=7 + 2**64)
    assert contents(small) != contents(other)
    assert large.game(0).position() != large.game(1).position()
    for actions in play(large, 1500):
        assert (small.observations == large.observations[:2]).all()
        small.step(actions[:2])
    assert small.finished_game(1).position() == large.finished_game(1).position()


def test_a_game_keeps_its_whole_history_however_long():
    batch = rl.Batch(1, Rules(turn_limit=700))
    while not batch.done[0]:
        batch.step(batch.masks.argmax(axis=1))  # draw, pass and discard
    game = batch.finished_game(0)
    assert (game.result, game.history().count("pass")) == ("draw", 700)
    assert batch.game(0).history() == []
    assert pickle.loads(pickle.dumps(game)).position() == game.position()


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 0, ID["take"]], r"row 2: action 9 \(take\) .* p1 must draw or take; .* 0 \(draw\)$"),
        ([0, 82, 0], "row 1: action '82' is not an id from 0 to 81"),
        ([0, 128, 0], "row 1: action '128'"),
        ([-64, 0, 0], "row 0: action '-64'"),
        (np.array([0, 0, 2**64 - 64], np.uint64), "row 2: action '18446744073709551552'"),
        ([0, 0], r"shape \(3,\), one for each game, not int64 of shape \(2,\)"),
        ([0.0, 0.0, 0.0], "whole numbers .* not float64"),
        ([False] * 3, "not bool"),
        (0, r"not int64 of shape \(\)"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause_and_changes_nothing(actions, message):
    batch = rl.Batch(3)
    batch.masks[:] = True  # the user's copy decides nothing
    before = pickle.dumps(batch)
    with pytest.raises(IllegalMoveError, match=message):
        batch.step(actions)
    assert pickle.dumps(batch) == before


def test_a_refusal_within_a_move_says_what_has_been_chosen():
    batch = rl.Batch(1)
    for _ in play(batch, 500):
        if batch.observations[0, rl.OBSERVATION_PARTS["opener"]].any():
            break
    with pytest.raises(IllegalMoveError, match=r"must choose an action, and has chosen \w+"):
        batch.step([ID["pass"]])


def test_bad_arguments_are_refused():
    for size in (0, -1, 2.0, "3", True, 2**40):
        with pytest.raises(OptionError, match="size is a whole number from 1 to"):
            rl.Batch(size)
    with pytest.raises(OptionError, match="rules must be a Rules"):
        rl.Batch(1, 5)
    with pytest.raises(PositionError, match="a seed is"):
        rl.Batch(1, seed=-1)
    with pytest.raises(OptionError, match="a row is a whole number from 0 to 1, not '2'"):
        rl.Batch(2).game(2)
    with pytest.raises(PositionError, match="no game has ended in row 0"):
        rl.Batch(2).finished_game(0)
    for level in (0, 11, "1", 1.0):
        with pytest.raises(OptionError, match="level is a whole number from 1 to 10"):
            rl.Batch(1, opponent=level)


@pytest.mark.parametrize("opponent", [None, 3, 10])
def test_copies_play_on_alike_in_threads_of_their_own(opponent):
    def run(batch):
        return [contents(batch) for _ in play(batch, 200)]

    batch = rl.Batch(16, opponent=opponent)
    run(batch)
    with ThreadPoolExecutor() as pool:
        runs = pool.map(run, [copy.copy(batch), pickle.loads(pickle.dumps(batch)), batch])
    first, *others = runs
    assert others == [first, first]


def test_only_numpy_is_needed():
    code = "import sys, shrine_ai.rl as rl; rl.Batch(1).step([0]); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "shrine_ai._rl.batch" in loaded
    assert not {"gymnasium", "pettingzoo"} & loaded


@pytest.mark.parametrize("rules", [RULE_SETS[0], RULE_SETS[-1], Rules(turn_limit=1)], ids=str)
def test_against_the_net_the_learner_has_one_seat_in_each_game(rules):
    seats = set()
    for game, steps, *outcome in finished_games(rl.Batch(4, rules, opponent=5), 200):
        (seat,) = {int(player) for player, *_ in steps}
        seats.add(seat)
        retrace(game, steps, [seat])
        check_result(game, steps, *outcome)
    assert seats == {1, 2}


def test_the_level_is_the_nets_strength():
    liking = np.ones(len(ID))
    liking[[ID["draw"], ID["allow"], ID["token"], ID["attack"], ID["dagger@shrine"]]] = range(2, 7)

    def mean_reward(level):
        batch, rewards = rl.Batch(256, opponent=level), []
        for _ in range(400):
            batch.step((batch.masks * liking).argmax(axis=1))
            rewards += batch.rewards[batch.done].tolist()
        return np.mean(rewards)

    assert mean_reward(1) > mean_reward(9)
