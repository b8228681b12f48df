"""The engine in the other seat: a child process that is told its own view, and nothing else."""

import logging
import threading
import time

from shrine_ai._base.errors import IllegalMoveError, NotationError
from shrine_ai._game.game import Game
from shrine_ai._game.move import Move
from shrine_ai._game.records import Player
from shrine_ai._game.rules import Rules
from shrine_ai._protocol.client.engine_client import EngineClient, EngineError, EngineProtocolError

LEVELS = range(1, 11)
_ATTEMPTS = 3
_PATIENCE = 15.0  # seconds past its time after which an engine counts as hung


class Opponent:
    """Each answer takes `pace` milliseconds, forced or not, so that its speed betrays nothing."""

    def __init__(self, command: str, pace: int) -> None:
        self._command = command
        self._pace = pace / 1000
        self._movetime = max(1, pace * 2 // 3)  # the rest absorbs an overrun
        self._lock = threading.Lock()
        self._client: EngineClient | None = EngineClient(command)
        self._prepared_for: object = None
        self._closed = False
        self.name = self._client.name or "Engine"
        self.has_levels = "level" in self._client.options

    def player(self, level: int) -> Player:
        options = {"Level": str(level)} if self.has_levels else {}
        return Player(self.name, options=options, limit=f"movetime {self._movetime}")

    def prepare(self, rules: Rules, level: int, game_key: object = None) -> None:
        """Raises EngineError if the engine cannot play by these rules."""
        with self._lock:
            try:
                self._prepare(rules, level, game_key)
            except EngineError as error:
                self._drop()
                raise type(error)(f"the engine {error}") from None

    def choose(self, view: Game, level: int, game_key: object) -> Move:
        """A legal move. An engine that crashes, hangs or errs is restarted and asked again."""
        with self._lock:
            for _ in range(_ATTEMPTS):
                try:
                    return self._ask(self._prepare(view.rules, level, game_key), view)
                except EngineError as error:
                    self._drop()
                    if not self._closed:
                        # Kept from the browser: an engine's last words may name its cards.
                        logging.getLogger(__name__).warning("The engine %s.", error)
        raise EngineError(f"the engine failed {_ATTEMPTS} times in a row; the terminal says how")

    def close(self) -> None:
        self._closed = True
        if client := self._client:
            client.kill()  # ends a search that holds the lock
        with self._lock:
            self._drop()

    def _prepare(self, rules: Rules, level: int, game_key: object) -> EngineClient:
        if self._closed:
            raise EngineError("was shut down")
        if self._client is None:
            self._client = EngineClient(self._command)
        if self._prepared_for != (rules, level, game_key):
            self._prepared_for = None
            options = {}
            if option := self._client.options.get("level"):
                least = level if option.least is None else option.least
                most = level if option.most is None else option.most
                options["Level"] = max(least, min(level, most))
            self._client.configure(rules, options)
            self._client.new_game()
            self._prepared_for = (rules, level, game_key)
        return self._client

    def _ask(self, client: EngineClient, view: Game) -> Move:
        due = time.monotonic() + self._pace
        answer = client.go(view.position(), f"movetime {self._movetime}", self._pace + _PATIENCE)
        try:
            move = Move.parse(answer.move)
            view.copy().play(move)
        except (IllegalMoveError, NotationError):
            # The move is not quoted, since it may name a card of the engine's hand.
            raise EngineProtocolError("played an illegal move") from None
        time.sleep(max(0.0, due - time.monotonic()))
        return move

    def _drop(self) -> None:
        if self._client:
            self._client.close(0)
        self._client = self._prepared_for = None
