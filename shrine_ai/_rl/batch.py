"""`Batch`: many games that advance together."""

import copy
import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shrine_ai._base.errors import IllegalMoveError, OptionError, PositionError, quote
from shrine_ai._base.public import public_in
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.game import Game, read_seed
from shrine_ai._game.rules import DEFAULT_RULES, Rules, set_core_rules
from shrine_ai._rl.decision import refusal
from shrine_ai._rl.fork_safe_lock import ForkSafeLock
from shrine_ai._rl.history import game_from_log
from shrine_ai._seam import batching
from shrine_ai._seam.batching import OUTPUT_TYPES, ROW
from shrine_ai._seam.declaring import LEVEL
from shrine_ai._seam.memory import allocate, clone_record, new_record
from shrine_ai._seam.playing import mix
from shrine_ai._seam.searching import JUDGE

_MAX_SIZE = 1 << 20
# More than one step can add to a log: the action, and all that the opponent does before the next.
_LOG_MARGIN = 128


@public_in("shrine_ai.rl")
class Batch:
    """Games of Shrine as arrays with a row for each. `step` overwrites the arrays in place."""

    def __init__(
        self, size: int, rules: Rules = DEFAULT_RULES, seed: int = 0, *, opponent: int | None = None
    ) -> None:
        """With `opponent`, the net plays one seat of each game at that level."""
        size = _whole_number("a batch's size", size, 1, _MAX_SIZE)
        if not isinstance(rules, Rules):
            raise OptionError(f"rules must be a Rules, not {quote(rules)}")
        high, low = divmod(read_seed(seed), 1 << 64)
        self._rules = rules
        self._opponent = None if opponent is None else _Opponent(opponent)
        self._rows = allocate(ROW, size)
        set_core_rules(self._rows["world"], rules)
        self._logs = _new_logs(size, 4 * _LOG_MARGIN)
        self._outputs: Any = tuple(allocate(kind, size) for kind in OUTPUT_TYPES)
        self._lock = ForkSafeLock()  # the kernels run without the GIL, and trust their rows
        batching.start_rows(self._rows, mix(mix(0, high), low), self._outputs)
        if self._opponent:  # it opens those games in which it starts
            self._opponent.step_rows(self._rows, self._logs, np.empty(0, np.int64), self._outputs)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def observations(self) -> NDArray[np.uint8]:
        """What each game's mover sees."""
        rows: NDArray[np.uint8] = self._outputs[0].view(np.uint8)
        return rows.reshape(len(self), -1)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """Which action ids are legal."""
        rows: NDArray[np.bool_] = self._outputs[1].view(np.bool_)
        return rows.reshape(len(self), -1)

    @property
    def players(self) -> NDArray[np.int8]:
        """Who is to act: 1 or 2."""
        return np.asarray(self._outputs[2])

    @property
    def rewards(self) -> NDArray[np.float32]:
        """For the player who took the last step: 1 if it ended in their win, -1 in their loss."""
        return np.asarray(self._outputs[3])

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether the last step ended the game. The row then shows the next game."""
        return np.asarray(self._outputs[4])

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """Whether it was the turn limit that ended the game."""
        return np.asarray(self._outputs[5])

    def step(self, actions: ArrayLike) -> None:
        """Takes an action id in each game. If any is illegal, no game changes."""
        given = np.asarray(actions)
        if given.shape != self._rows.shape or given.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"actions must be whole numbers of shape ({len(self)},), one for each game,"
                f" not {given.dtype} of shape {given.shape}"
            )
        with self._lock:
            step = self._opponent.step_rows if self._opponent else batching.step_rows
            longest = step(self._rows, self._logs, given.astype(np.int64), self._outputs)
            if (refused := ~longest) >= 0:
                row = self._rows[refused]
                cause = refusal(row["world"], row["draft"], int(given[refused]))
                raise IllegalMoveError(f"row {refused}: {cause}")
            if longest + _LOG_MARGIN > (length := self._logs.shape[-1]):
                longer = _new_logs(len(self), 2 * length)
                longer[..., :length] = self._logs
                self._logs = longer

    def game(self, row: int) -> Game:
        """A row's game up to its last whole move, as a new told game that shows both hands."""
        return self._game(row, 0)

    def finished_game(self, row: int) -> Game:
        """The last game that ended in a row."""
        return self._game(row, 1)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return f"<Batch: {len(self)} games>"

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return copy.deepcopy(vars(self) | {"_lock": None})

    def __setstate__(self, saved: dict[str, Any]) -> None:
        # The arrays may come read-only, or shared with another process, as joblib maps them.
        vars(self).update(saved, _lock=ForkSafeLock())
        self._rows, self._logs = _own_copy(self._rows), np.array(self._logs)
        self._outputs = tuple(map(_own_copy, self._outputs))

    def _game(self, index: int, games_ago: int) -> Game:
        index = _whole_number("a row", index, 0, len(self) - 1)
        with self._lock:
            row = clone_record(self._rows[index])
            row["game"] -= games_ago
            if not row["game"]:
                raise PositionError(f"no game has ended in row {index}")
            log = row["game"] & 1
            actions = self._logs[log, index, : row["logged"][log]].astype(np.int64)
        return game_from_log(row, actions, self._rules)


def _own_copy(given: NDArray[Any]) -> Any:
    own = allocate(given.dtype, len(given))
    own[:] = given
    return own


def _new_logs(size: int, length: int) -> NDArray[np.uint8]:
    """Each is an odd number of cache lines long, or they would crowd into a few cache sets."""
    return np.zeros((2, size, length | 64), np.uint8)


class _Opponent:
    def __init__(self, level: int) -> None:
        self._level = _whole_number("the opponent's level", level, LEVEL.least, LEVEL.most)
        nets = shipped_nets()
        self._player = new_record(JUDGE), nets.value, float(nets.fitted["lapse_rates"][level - 1])

    def step_rows(self, rows: Any, logs: Any, actions: Any, outputs: Any) -> int:
        return batching.step_against(rows, logs, actions, outputs, self._player)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Opponent, (self._level,)


def _whole_number(name: str, value: Any, least: int, most: int) -> int:
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if not is_whole or not least <= value <= most:
        raise OptionError(f"{name} is a whole number from {least} to {most}, not {quote(value)}")
    return operator.index(value)
