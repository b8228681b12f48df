"""One game at a time, for PettingZoo and Gymnasium. Each is a batch of one."""

import warnings
from typing import Any, ClassVar

import numpy as np

try:
    from gymnasium import Env, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("this needs PettingZoo: pip install 'shrine-ai[rl]'") from error

from shrine_ai._base.errors import IllegalMoveError, OptionError, PositionError, quote
from shrine_ai._game.game import Game
from shrine_ai._game.rules import Rules
from shrine_ai._rl.batch import Batch
from shrine_ai._rl.decision import Mask, Observation, look, view_of
from shrine_ai._seam.batching import ACTIONS, DRAFT, LAYOUT_VERSION, OBSERVATION_HIGH
from shrine_ai._seam.memory import new_record

_AGENTS = ("player_1", "player_2")
_NO_GAME = "no game is under way: call reset()"
_METADATA = {
    "name": f"shrine_v{LAYOUT_VERSION}",
    "render_modes": ["ansi", "human"],
    "render_fps": 1,
    "is_parallelizable": False,
}


class _Episodes:
    """What both environments are made of."""

    def __init__(self, rules: Rules, opponent: int | None, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise OptionError(f"render_mode is None, 'ansi' or 'human', not {quote(render_mode)}")
        self.render_mode = render_mode
        self._opponent = opponent
        self._batch = Batch(1, rules, opponent=opponent)
        self._is_dealt = False

    def game(self) -> Game:
        """The episode so far, with both hands."""
        if not self._is_dealt:
            raise PositionError("there is no game before reset()")
        return self._batch.finished_game(0) if self._batch.done[0] else self._batch.game(0)

    def render(self) -> Any:
        text = str(self.game().table()) if self.render_mode else None
        return print(text) if self.render_mode == "human" else text

    def close(self) -> None:
        pass

    def _deal(self, seed: int) -> None:
        self._batch = Batch(1, self._batch.rules, seed, opponent=self._opponent)
        self._is_dealt = True
        self._show()

    def _act(self, action: Any) -> tuple[float, bool]:
        """The reward of the player who acts, and whether the game is over.

        The turn limit is a rule of the game, so no episode is ever truncated.
        """
        batch = self._batch
        if not self._is_dealt or batch.done[0]:
            raise IllegalMoveError(_NO_GAME)
        batch.step(np.ravel(action))
        self._show()
        return float(batch.rewards[0]), bool(batch.done[0])

    def _seen_by(self, seat: int) -> tuple[Observation, Mask]:
        """A player who is not to act has no draft, and so no legal action."""
        batch = self._batch
        if batch.done[0]:
            return look(view_of(self.game(), seat + 1), seat, new_record(DRAFT))
        if batch.players[0] != seat + 1:
            return look(batch._rows[0]["world"], seat, new_record(DRAFT))
        return batch.observations[0].copy(), batch.masks[0].copy()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()


class TwoPlayerEnv(_Episodes, AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = _METADATA

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__(rules, None, render_mode)
        self._seeds = np.random.default_rng()
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_observation_space(), action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8)
            )
            for agent in _AGENTS
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        chosen = int(self._seeds.integers(1 << 63)) if seed is None else seed
        self._deal(chosen)
        self._seeds = np.random.default_rng(chosen)
        self.agents = list(_AGENTS)
        self.agent_selection = _AGENTS[0]
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, Any] = {agent: {} for agent in _AGENTS}

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = self._seen_by(_AGENTS.index(agent))
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        actor = self.agent_selection
        if self.terminations[actor] or self.truncations[actor]:
            self._was_dead_step(action)
            return
        reward, is_over = self._act(action)
        self.rewards = {agent: reward if agent == actor else 0 - reward for agent in _AGENTS}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(_AGENTS, is_over)
        self.agent_selection = _AGENTS[self._batch.players[0] - 1]


class OnePlayerEnv(_Episodes, Env[Observation, Any]):
    metadata = _METADATA

    def __init__(self, rules: Rules, opponent: int, render_mode: str | None) -> None:
        if opponent is None:
            raise OptionError("a Gymnasium environment needs an opponent's level")
        super().__init__(rules, opponent, render_mode)
        self.action_space, self.observation_space = spaces.Discrete(ACTIONS), _observation_space()
        self._is_under_way = False

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, Any]:
        Env.reset(self, seed=seed)
        self._deal(int(self.np_random.integers(1 << 63)))
        self._seat, self._is_under_way = int(self._batch.players[0]) - 1, True
        return self._report()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Any]:
        """Gymnasium's tools may take any id of the action space, so an illegal one only loses."""
        if not self._is_under_way:
            raise IllegalMoveError(_NO_GAME)
        forfeit = {}
        try:
            reward, is_over = self._act(action)
        except IllegalMoveError as error:
            if not _is_id(action):
                raise
            cause = str(error).removeprefix("row 0: ")
            warnings.warn(f"an illegal action loses the game: {cause}", stacklevel=2)
            reward, is_over, forfeit = -1.0, True, {"illegal_action": cause}
        self._is_under_way = not is_over
        observation, info = self._report()
        return observation, reward, is_over, False, info | forfeit

    def action_masks(self) -> Mask:
        """What sb3-contrib's MaskablePPO asks for.

        Between games it allows all: a vector environment asks for one more action, and ignores it.
        """
        return self._batch.masks[0].copy() if self._is_under_way else np.ones(ACTIONS, np.bool_)

    def _report(self) -> tuple[Observation, dict[str, Any]]:
        info = {"action_mask": self.action_masks().astype(np.int8), "player": self._seat + 1}
        return self._seen_by(self._seat)[0], info


def ordered_env(rules: Rules, render_mode: str | None) -> Any:
    """With PettingZoo's own errors for a call before `reset`."""
    return OrderEnforcingWrapper(TwoPlayerEnv(rules, render_mode))


def _is_id(action: Any) -> bool:
    given = np.ravel(action)
    return given.size == 1 and given.dtype.kind in "iu" and 0 <= given[0] < ACTIONS


def _observation_space() -> Any:
    return spaces.Box(0, OBSERVATION_HIGH.copy(), dtype=np.uint8)
