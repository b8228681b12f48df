"""Shrine for reinforcement learning. docs/rl.md is the manual."""

from typing import Any

from shrine_ai import ugi
from shrine_ai._game.game import Game
from shrine_ai._game.rules import DEFAULT_RULES, Rules
from shrine_ai._rl.batch import Batch
from shrine_ai._rl.decision import Policy, actions_for, choose_among, choose_move
from shrine_ai._seam.batching import (
    ACTION_NAMES,
    LAYOUT_VERSION,
    OBSERVATION_HIGH,
    OBSERVATION_PARTS,
)

__all__ = [
    "ACTION_NAMES",
    "LAYOUT_VERSION",
    "OBSERVATION_HIGH",
    "OBSERVATION_PARTS",
    "Batch",
    "actions_for",
    "choose_move",
    "env",
    "gym_env",
    "serve",
]


def env(rules: Rules = DEFAULT_RULES, render_mode: str | None = None) -> Any:
    """A PettingZoo AEC environment for two agents. Needs the `rl` extra."""
    from shrine_ai._rl.environments import ordered_env

    return ordered_env(rules, render_mode)


def gym_env(opponent: int, rules: Rules = DEFAULT_RULES, render_mode: str | None = None) -> Any:
    """A Gymnasium environment for one agent, against the net at a level. Needs the `rl` extra."""
    from shrine_ai._rl.environments import OnePlayerEnv

    return OnePlayerEnv(rules, opponent, render_mode)


def serve(policy: Policy, name: str = "Policy") -> None:
    """Runs `policy(observation, mask)`, which returns an action id, as a UGI engine."""
    ugi.serve(
        lambda game, limits: choose_among(limits.moves, policy, game),
        name=name,
        warm_up=lambda: choose_move(lambda _, mask: mask.argmax(), Game.from_seed(0)),
    )
