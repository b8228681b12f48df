"""Players for the tests of `shrine_ai.rl`."""

from itertools import product

import numpy as np

from shrine_ai import Rules, rl
from shrine_ai._game.rules import CHOICES

ID = {name: action for action, name in enumerate(rl.ACTION_NAMES)}
RULE_SETS = [
    Rules(**dict(zip(CHOICES, values, strict=True)), turn_limit=120)
    for values in product(*CHOICES.values())
]

# Uniform play keeps hands too small for the long moves.
_LIKING = np.ones(len(ID))
_LIKING[[ID["draw"], ID["pass"], ID["allow"]]] = 3, 2, 4


def random_actions(masks, rng):
    return np.where(masks, _LIKING / rng.exponential(size=masks.shape), -1).argmax(axis=-1)


def play(batch, steps, seed=0):
    """Yields each step's actions before they are taken."""
    rng = np.random.default_rng(seed)
    for _ in range(steps):
        actions = random_actions(batch.masks, rng)
        yield actions
        batch.step(actions)


def contents(batch):
    names = ("observations", "masks", "players", "rewards", "done", "truncated")
    return b"".join(getattr(batch, name).tobytes() for name in names)
