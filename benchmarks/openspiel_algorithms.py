"""Runs OpenSpiel's algorithms on short games of Shrine, to show that they work. Needs PyTorch."""

import numpy as np
import pyspiel
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import (
    evaluate_bots,
    generate_playthrough,
    ismcts,
    mcts,
    outcome_sampling_mccfr,
    tabular_qlearner,
)
from open_spiel.python.bots import uniform_random
from open_spiel.python.pytorch import deep_cfr, dqn, nfsp, policy_gradient

import shrine_ai.openspiel  # noqa: F401

NAME = "shrine(turn_limit=4)"
GAME, RNG = pyspiel.load_game(NAME), np.random.RandomState(0)
SIZES = GAME.observation_tensor_size(), GAME.num_distinct_actions()


class ISMCTSBot(ismcts.ISMCTSBot):
    def restart_at(self, state):
        """`evaluate_bots` calls this, and OpenSpiel's class lacks it."""


def against_random(bot):
    bots = [bot, uniform_random.UniformRandomBot(1, RNG)]
    evaluate_bots.evaluate_bots(GAME.new_initial_state(), bots, RNG)


def learn(new_agent, episodes=12):
    environment, agents = rl_environment.Environment(GAME), [new_agent(0), new_agent(1)]
    for _ in range(episodes):
        step = environment.reset()
        while not step.last():
            agent = agents[step.observations["current_player"]]
            step = environment.step([agent.step(step).action])
        for agent in agents:
            agent.step(step)


def iterate(solver):
    for _ in range(3):
        solver.iteration()


def main():
    rollouts = mcts.RandomRolloutEvaluator(1, RNG)
    small = {"hidden_layers_sizes": [8], "batch_size": 8}
    early = small | {"min_buffer_size_to_learn": 8, "learn_every": 8}
    runs = {
        "random_sim_test": lambda: pyspiel.random_sim_test(GAME, 2, True, False),
        "generate_playthrough": lambda: generate_playthrough.playthrough(NAME, None),
        "ISMCTS": lambda: against_random(ISMCTSBot(GAME, rollouts, 1.4, 10)),
        "MCTS": lambda: against_random(mcts.MCTSBot(GAME, 1.4, 10, rollouts)),
        "outcome-sampling MCCFR": lambda: iterate(
            outcome_sampling_mccfr.OutcomeSamplingSolver(GAME)
        ),
        "tabular Q-learning": lambda: learn(lambda it: tabular_qlearner.QLearner(it, SIZES[1])),
        "DQN": lambda: learn(lambda it: dqn.DQN(it, *SIZES, replay_buffer_capacity=100, **early)),
        "NFSP": lambda: learn(
            lambda it: nfsp.NFSP(
                it,
                *SIZES,
                reservoir_buffer_capacity=100,
                replay_buffer_capacity=100,
                anticipatory_param=0.5,
                **early,
            )
        ),
        "A2C": lambda: learn(lambda it: policy_gradient.PolicyGradient(it, *SIZES, **small)),
        "Deep CFR": lambda: deep_cfr.DeepCFRSolver(GAME, (8,), (8,), 1, 1).solve(),
    }
    for name, run in runs.items():
        try:
            run()
        except Exception as error:  # a failure is a result here
            print(f"{name:24} {type(error).__name__}: {error}", flush=True)
        else:
            print(f"{name:24} ran", flush=True)


if __name__ == "__main__":
    main()
