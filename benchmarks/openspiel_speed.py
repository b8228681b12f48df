"""The speed of OpenSpiel's ISMCTS bot on Shrine: python benchmarks/openspiel_speed.py [SECONDS]"""

import sys
import time
from typing import Any

SIMULATIONS = 100  # in each search


def iterations_per_second(seconds: float) -> float:
    """Iterations a CPU second, each with one random rollout, from the first action of a game.

    Raises ImportError without the `openspiel` extra.
    """
    import numpy as np
    import pyspiel
    from open_spiel.python.algorithms import ismcts, mcts

    import shrine_ai.openspiel  # noqa: F401

    game, rng = pyspiel.load_game("shrine"), np.random.RandomState(0)

    def search(state: Any, simulations: int) -> None:
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        # 1.4 on returns from -1 to 1 is the yardstick's 0.7 on points from 0 to 1.
        bot = ismcts.ISMCTSBot(game, evaluator, 1.4, simulations, random_state=rng)
        bot.set_resampler(lambda each, player: each.resample_from_infostate(player, rng.uniform))
        bot.step(state)

    def first_action() -> Any:
        while True:
            state = game.new_initial_state()
            while state.is_chance_node() or len(state.history()) == 20:
                if state.is_chance_node():
                    cards, chances = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(rng.choice(cards, p=chances))
                else:
                    state.apply_action(state.string_to_action("draw"))
            if len(state.legal_actions()) > 1:  # the bot does not search a forced move
                return state

    search(first_action(), 2)  # loads the kernels
    iterations, spent = 0, 0.0
    while not iterations or spent < seconds:
        state, start = first_action(), time.process_time()
        search(state, SIMULATIONS)
        spent += time.process_time() - start
        iterations += SIMULATIONS
    return iterations / spent


if __name__ == "__main__":
    print(f"{iterations_per_second(float(sys.argv[1]) if sys.argv[1:] else 10):.0f} iterations/s")
