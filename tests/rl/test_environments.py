import random
import subprocess
import sys

import numpy as np
import pytest
from rl_support import RULE_SETS, random_actions

from shrine_ai import IllegalMoveError, OptionError, Rules, rl

zoo = pytest.importorskip("pettingzoo.test")
gymnasium = pytest.importorskip("gymnasium")


def seeded_env(rules=RULE_SETS[0], render_mode=None):
    """PettingZoo's tests reset with no seed, and choose their actions at random."""
    env = rl.env(rules, render_mode)
    env.unwrapped._seeds = np.random.default_rng(0)
    random.seed(0)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    return env


# PettingZoo asks for a mask beside the observation, yet spares only its own games these warnings.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize("rules", [Rules(), RULE_SETS[-1], Rules(turn_limit=3)], ids=str)
def test_pettingzoos_own_tests_pass(rules):
    zoo.api_test(seeded_env(rules), num_cycles=500)
    zoo.seed_test(lambda: rl.env(rules), num_cycles=100)


def test_it_renders(capsys):
    zoo.render_test(seeded_env)
    assert capsys.readouterr().out.startswith("hand1 ")


def test_each_agent_gets_its_result_and_a_last_look_at_the_table():
    env, rng, results = rl.env(Rules(turn_limit=150)), np.random.default_rng(0), set()
    for seed in range(12):
        env.reset(seed=seed)
        ends = {}
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            assert not truncated
            if terminated:
                assert not seen["action_mask"].any()
                height = seen["observation"][rl.OBSERVATION_PARTS["own_shrine_size"]]
                assert (height == 0) == (reward < 0)
                ends[agent] = reward
            env.step(None if terminated else random_actions(seen["action_mask"], rng))
        results.add(result := env.unwrapped.game().result)
        score = {"p1win": 1, "p2win": -1, "draw": 0}[result]
        assert ends == {"player_1": score, "player_2": -score}
    assert len(results) == 3


def test_the_waiting_agent_does_not_see_the_move_being_built():
    env, rng, building = rl.env(), np.random.default_rng(0), 0
    env.reset(seed=1)
    for _ in range(150):
        (waiting,) = set(env.agents) - {env.agent_selection}
        before = env.observe(waiting)
        assert not before["action_mask"].any()
        env.step(random_actions(env.last()[0]["action_mask"], rng))
        if env.last()[0]["observation"][rl.OBSERVATION_PARTS["opener"]].any():
            building += 1
            assert (env.observe(waiting)["observation"] == before["observation"]).all()
    assert building


def test_an_illegal_action_is_refused_and_play_goes_on():
    env = rl.env()
    env.reset(seed=0)
    with pytest.raises(IllegalMoveError, match="p1 must draw or take"):
        env.step(1)
    env.step(0)
    assert env.unwrapped.game().history()[0] == "draw"


def test_one_agent_plays_the_net_in_gymnasium():
    def episodes(env):
        rng = np.random.default_rng(0)
        for seed in (4, None, None):
            (observation, info), is_over = env.reset(seed=seed), False
            while not is_over:
                assert observation in env.observation_space
                assert (info["action_mask"] == env.action_masks()).all()
                action = random_actions(env.action_masks(), rng)
                observation, reward, is_over, truncated, info = env.step(action)
                assert not truncated
            result = env.game().result
            assert reward == {"draw": 0, f"p{info['player']}win": 1}.get(result, -1)
            with pytest.raises(IllegalMoveError, match="call reset"):
                env.step(0)
            yield env.game().position()

    first = list(episodes(rl.gym_env(2)))
    assert len(set(first)) == 3
    assert list(episodes(rl.gym_env(2))) == first
    with pytest.raises(OptionError, match="render_mode"):
        rl.gym_env(2, render_mode="rgb_array")


@pytest.mark.filterwarnings("ignore:an illegal action", "ignore:.*not having a spec")
def test_gymnasiums_own_check_passes():
    from gymnasium.utils.env_checker import check_env

    env = rl.gym_env(1, render_mode="ansi")
    env.np_random = np.random.default_rng(0)
    env.action_space.seed(0)
    check_env(env)


def test_an_illegal_action_loses_a_gymnasium_episode_aloud():
    env = rl.gym_env(1)
    _, info = env.reset(seed=0)
    for no_id in -1, len(rl.ACTION_NAMES), 0.0, None, [0, 0]:
        with pytest.raises(IllegalMoveError):
            env.step(no_id)
    with pytest.warns(UserWarning, match="an illegal action loses the game: action"):
        _, *outcome, info = env.step(info["action_mask"].argmin())
    assert outcome == [-1, True, False]
    assert " must " in info["illegal_action"]
    with pytest.raises(IllegalMoveError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_environment_always_has_a_usable_mask_and_draws_terminate(mode):
    makers = [lambda: rl.gym_env(1, Rules(turn_limit=4))] * 3
    envs = gymnasium.vector.SyncVectorEnv(makers, autoreset_mode=mode)
    (_, info), rng, draws = envs.reset(seed=0), np.random.default_rng(0), 0
    for _ in range(60):
        assert info["action_mask"].any(axis=1).all()
        assert np.array_equal(envs.call("action_masks"), info["action_mask"])
        _, rewards, terminated, truncated, info = envs.step(
            random_actions(info["action_mask"], rng)
        )
        assert not truncated.any()
        assert "illegal_action" not in info
        draws += (terminated & (rewards == 0)).sum()
    assert draws > 3


def test_np_random_decides_the_deal():
    def deal(generator=None, seed=None):
        env = rl.gym_env(1)
        env.np_random = generator
        env.reset(seed=seed)
        return env.game().position()

    assert deal(np.random.default_rng(5)) == deal(seed=5) != deal(np.random.default_rng(6))


def test_without_pettingzoo_the_error_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = None; from shrine_ai import rl; rl.env()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "[rl]" in done.stderr
