"""Keeps the game on the table going: seats the opponent, saves each move, and resumes."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from shrine_ai import Game, GameRecord, Player, Rules, ShrineError
from shrine_ai._base.numbers import whole_number
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.opponent import LEVELS, Opponent
from shrine_ai._gui.rules_in_force import rules_in_force
from shrine_ai._gui.saved_games import SavedGames
from shrine_ai._gui.session import Session


class StaleError(ShrineError):
    """A request that was meant for an earlier state of the game."""


class Host:
    """Safe to share between threads. Call `new_game` or `resume` before all else."""

    session: Session
    game_id: str

    def __init__(self, opponent: Opponent, saved_games: SavedGames) -> None:
        self.opponent = opponent
        self.saved_games = saved_games
        self.lock = threading.RLock()
        self.warning: str | None = None  # set while the game cannot be saved

    @property
    def level(self) -> int:
        return level_of(self.session.opponent)

    @property
    def setting(self) -> str:
        """The opponent, the seat and the rules, in a line."""
        opponent = self.session.opponent
        level = f", level {self.level}" if "Level" in opponent.options else ""
        order = "first" if self.session.seat == 1 else "second"
        return f"{opponent.name}{level} · You play {order} · {rules_in_force(self.session.rules)}"

    @property
    def revision(self) -> str:
        """Names this state of this game. Made from the person's view, so it hides nothing."""
        state = f"{self.game_id} {self.session.next} {self.session.view.position()}"
        return hashlib.sha256(state.encode(errors="replace")).hexdigest()[:16]

    def new_game(self, rules: Rules, seat: int, level: int, seed: int | None = None) -> None:
        self._seat(Session(rules, seat, self.opponent.player(level), seed), None)

    def take_over(self, origin: Game, seat: int, level: int) -> None:
        """Plays on from a told game that shows both hands, with the unseen cards dealt anew."""
        self._seat(Session(origin.rules, seat, self.opponent.player(level), origin=origin), None)

    def resume(self, game_id: str) -> None:
        with self.lock:
            record = self.saved_games.take(game_id)
        self.load(record, game_id)

    def load(self, record: GameRecord, game_id: str | None = None) -> None:
        self._seat(Session.from_record(record), game_id)

    def record(self, game_id: str) -> GameRecord:
        with self.lock:
            return (
                self.session.record() if game_id == self.game_id else self.saved_games.read(game_id)
            )

    @contextmanager
    def at(self, revision: str) -> Iterator[Session]:
        """Holds the game still, provided that it is as the caller last saw it."""
        with self.lock:
            if revision != self.revision:
                raise StaleError("the game has moved on")
            yield self.session

    @contextmanager
    def changing(self, revision: str) -> Iterator[Session]:
        with self.at(revision) as session:
            yield session
            self._save(self.game_id)

    def advance(
        self, revision: str, beat: int | None = None, autoplay: Autoplay | None = None
    ) -> int:
        """Has the engine make one decision, and returns the number of steps before it.

        With `beat`, it goes on to the end of the turn or the person's next choice, and a draw with
        its action takes that many milliseconds. The game is not held while it thinks.
        """
        pace = self.opponent.pace if beat is None else beat // 2
        with self.at(revision) as session:
            view, known = session.engine_view(), len(session.steps)
        turn, level = view.table().turn, level_of(session.opponent)
        while True:
            decision = self.opponent.choose(view, level, session.commitment, pace)
            with self.lock:
                with self.changing(revision) as session:
                    session.opponent = self.opponent.player(level, pace)
                    session.resignation.note(turn, decision.winrate)
                    session.play(decision.move, "engine", autoplay)
                if beat is None or session.next != "engine" or session.view.table().turn != turn:
                    return known
                view, revision = session.engine_view(), self.revision

    def _seat(self, session: Session, game_id: str | None) -> None:
        if session.next != "none":
            self.opponent.prepare(session.rules, level_of(session.opponent), session.commitment)
            session.opponent = self.opponent.player(level_of(session.opponent))
        with self.lock:
            self.session = session
            self._save(game_id)

    def _save(self, game_id: str | None) -> None:
        self.game_id = self.saved_games.claim(game_id)
        try:
            self.saved_games.write(self.game_id, self.session.record())
            self.warning = None
        except OSError as error:
            self.warning = self.saved_games.complaint(error)


def level_of(player: Player) -> int:
    level = whole_number(player.options.get("Level", ""))
    return level if level is not None and level in LEVELS else LEVELS[-1]
