import subprocess
import sys

import numpy as np
import pytest
from rl_support import RULE_SETS, random_actions

from shrine_ai import IllegalMoveError, OptionError, Rules, rl

zoo = pytest.importorskip("pettingzoo.test")


# PettingZoo asks for a mask beside the observation, yet spares only its own games these warnings.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize("rules", [Rules(), RULE_SETS[-1], Rules(turn_limit=3)], ids=str)
def test_pettingzoos_own_tests_pass(rules):
    zoo.api_test(rl.env(rules), num_cycles=500)
    zoo.seed_test(lambda: rl.env(rules), num_cycles=100)


def test_it_renders(capsys):
    zoo.render_test(rl.env)
    assert capsys.readouterr().out.startswith("hand1 ")


def test_each_agent_gets_its_result_and_a_last_look_at_the_table():
    env, rng, results = rl.env(Rules(turn_limit=150)), np.random.default_rng(0), set()
    for seed in range(12):
        env.reset(seed=seed)
        ends = {}
        for agent in env.agent_iter():
            seen, reward, won, drawn, _ = env.last()
            if won or drawn:
                assert not seen["action_mask"].any()
                height = seen["observation"][rl.OBSERVATION_PARTS["own_shrine_size"]]
                assert (height == 0) == (reward < 0)
                ends[agent] = reward, won, drawn
            env.step(None if won or drawn else random_actions(seen["action_mask"], rng))
        results.add(result := env.unwrapped.game().result)
        score = {"p1win": 1, "p2win": -1, "draw": 0}[result]
        flags = score != 0, score == 0
        assert ends == {"player_1": (score, *flags), "player_2": (-score, *flags)}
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
                observation, reward, won, drawn, info = env.step(action)
                is_over = won or drawn
            result = env.game().result
            assert reward == (0 if drawn else 1 if result == f"p{info['player']}win" else -1)
            with pytest.raises(IllegalMoveError, match="call reset"):
                env.step(0)
            yield env.game().position()

    first = list(episodes(rl.gym_env(2)))
    assert len(set(first)) == 3
    assert list(episodes(rl.gym_env(2))) == first
    with pytest.raises(OptionError, match="render_mode"):
        rl.gym_env(2, render_mode="rgb_array")


def test_without_pettingzoo_the_error_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = None; from shrine_ai import rl; rl.env()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "[rl]" in done.stderr
