"""The classes that OpenSpiel calls."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, NoReturn

import pyspiel

from shrine_ai._base.errors import OptionError
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._game.move import move_of
from shrine_ai._game.rules import Rules
from shrine_ai._openspiel.actions import MOVES
from shrine_ai._openspiel.observer import Observer
from shrine_ai._openspiel.world import World
from shrine_ai._seam.playing import DEAL_LENGTH, DRAWN, OVER

# A bound on the moves, and another on the outcomes: two rounds, Balance and the discards.
_MOST_A_TURN = 32

GAME_TYPE = pyspiel.GameType(
    short_name="shrine",
    long_name="Shrine",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=asdict(Rules()),
)


def _refuse_tensor(*_: Any, **__: Any) -> NoReturn:
    """OpenSpiel would give an empty list, on which a net trains without complaint."""
    raise OptionError(
        "Shrine has no information state tensor, since a history has no useful bound;"
        " use observation_tensor, or information_state_string"
    )


class ShrineGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = Rules(**params or {})
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=len(CARD_NAMES),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=DEAL_LENGTH + _MOST_A_TURN * rules.turn_limit,
        )
        super().__init__(GAME_TYPE, info, asdict(rules))
        self.rules = rules

    def new_initial_state(self) -> "ShrineState":
        return ShrineState(self, World(self.rules))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # OpenSpiel passes only `params` for the default kind
            iig_obs_type, params = None, iig_obs_type
        return Observer(iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False), params)

    information_state_tensor_shape = information_state_tensor_size = _refuse_tensor

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling restores only the C++ half of a game.
        return ShrineGame, (asdict(self.rules),)


class ShrineState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: ShrineGame, world: World) -> None:
        super().__init__(game)
        self.world = world

    def current_player(self) -> Any:
        if self.world.moves:
            return self.world.mover
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else pyspiel.PlayerId.CHANCE

    def is_terminal(self) -> bool:
        return self.world.phase == OVER

    def returns(self) -> list[float]:
        winner = self.world.state["winner"] if self.is_terminal() else DRAWN
        return [0.0, 0.0] if winner == DRAWN else [-1.0, 1.0] if winner else [1.0, -1.0]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.world.outcomes() if self.world.is_chance else []

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "ShrineState":
        """`sampler` gives numbers from 0 to 1."""
        return ShrineState(self.get_game(), self.world.resampled(player, int(sampler() * 2**53)))

    information_state_tensor = _refuse_tensor

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.world.moves)

    def _apply_action(self, action: int) -> None:
        self.world.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return "+" + CARD_NAMES[action]
        # Only the mover may be shown the hand that a fizzle gives up.
        own = self.world.moves if player == self.world.mover else {}
        return str(move_of(own.get(action, MOVES[action])))

    def __str__(self) -> str:
        return self.world.position((0, 1))


# Here, so that a process which only unpickles a game or a state knows the name too.
pyspiel.register_game(GAME_TYPE, ShrineGame)
