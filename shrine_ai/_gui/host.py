"""Keeps the game on the table going: seats the opponent, saves each move, and resumes."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from shrine_ai._base.errors import ShrineError
from shrine_ai._base.numbers import whole_number
from shrine_ai._game.records import GameRecord
from shrine_ai._game.rules import Rules
from shrine_ai._gui.opponent import LEVELS, Opponent
from shrine_ai._gui.saved_games import Shelf
from shrine_ai._gui.session import Sitting


class StaleError(ShrineError):
    """A request that was meant for an earlier state of the game."""


class Host:
    """Safe to share between threads. Call `new_game` or `resume` before all else."""

    sitting: Sitting
    game_id: str

    def __init__(self, opponent: Opponent, shelf: Shelf) -> None:
        self.opponent = opponent
        self.shelf = shelf
        self.lock = threading.RLock()
        self.warning: str | None = None  # set while the game cannot be saved

    @property
    def level(self) -> int:
        return level_of(self.sitting)

    @property
    def revision(self) -> str:
        """Names this state of this game. Made from the person's view, so it hides nothing."""
        state = f"{self.game_id} {self.sitting.next} {self.sitting.view.position()}"
        return hashlib.sha256(state.encode()).hexdigest()[:16]

    def new_game(self, rules: Rules, seat: int, level: int, seed: int | None = None) -> None:
        self._seat(Sitting(rules, seat, self.opponent.player(level), seed), None)

    def resume(self, game_id: str) -> None:
        with self.lock:
            record = self.shelf.take(game_id)
        self.load(record, game_id)

    def load(self, record: GameRecord, game_id: str | None = None) -> None:
        self._seat(Sitting.from_record(record), game_id)

    def record(self, game_id: str) -> GameRecord:
        with self.lock:
            return self.sitting.record() if game_id == self.game_id else self.shelf.read(game_id)

    @contextmanager
    def at(self, revision: str) -> Iterator[Sitting]:
        """Holds the game still, provided that it is as the caller last saw it."""
        with self.lock:
            if revision != self.revision:
                raise StaleError("the game has moved on")
            yield self.sitting

    @contextmanager
    def changing(self, revision: str) -> Iterator[Sitting]:
        with self.at(revision) as sitting:
            yield sitting
            self._save(self.game_id)

    def advance(self, revision: str) -> int:
        """Has the engine make one decision, and returns the number of steps before it.

        The game is not held while it thinks.
        """
        with self.at(revision) as sitting:
            view = sitting.engine_view()
        move = self.opponent.choose(view, level_of(sitting), sitting.commitment)
        with self.changing(revision) as sitting:
            known = len(sitting.steps)
            sitting.play(move, "engine")
        return known

    def _seat(self, sitting: Sitting, game_id: str | None) -> None:
        if sitting.next != "none":
            self.opponent.prepare(sitting.rules, level_of(sitting), sitting.commitment)
            sitting.opponent = self.opponent.player(level_of(sitting))
        with self.lock:
            self.sitting = sitting
            self._save(game_id)

    def _save(self, game_id: str | None) -> None:
        self.game_id = self.shelf.claim(game_id)
        try:
            self.shelf.write(self.game_id, self.sitting.record())
            self.warning = None
        except OSError as error:
            self.warning = f"The game cannot be saved in {self.shelf.folder}: {error.strerror}."


def level_of(sitting: Sitting) -> int:
    level = whole_number(sitting.opponent.options.get("Level", ""))
    return level if level is not None and level in LEVELS else LEVELS[-1]
