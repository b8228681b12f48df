"""The engine in the other seat: a child process that is told its own view, and nothing else."""

import logging
import re
import threading
import time
from typing import NamedTuple, cast

from shrine_ai import Game, IllegalMoveError, Move, NotationError, Player, Rules
from shrine_ai._protocol.client.answers import read_info
from shrine_ai._protocol.client.engine_client import EngineClient, EngineError, EngineProtocolError

LEVELS = range(1, 11)
MOST_PACE = 600_000  # ms
_ATTEMPTS = 3
_PATIENCE = 15.0  # seconds past its time after which an engine counts as hung
_VERSION = re.compile(r" \d+\.\d\S*")


class Decision(NamedTuple):
    move: Move
    winrate: float | None  # by the engine's own account; never shown to the player


class Opponent:
    """Each answer takes `pace` milliseconds, forced or not, so that its speed betrays nothing."""

    def __init__(self, command: str, pace: int) -> None:
        self._command = command
        self.pace = pace
        self._lock = threading.Lock()
        self._client: EngineClient | None = EngineClient(command)
        self._prepared_for: object = None
        self._closed = False
        self.name = self._client.name or "Engine"
        self.has_levels = "level" in self._client.options

    def player(self, level: int, pace: int | None = None) -> Player:
        options = {"Level": str(level)} if self.has_levels else {}
        limit = _limit(self.pace if pace is None else pace)
        return Player(self.name, command=self._command, options=options, limit=limit)

    def is_same_as(self, player: Player) -> bool:
        """By its command, since people rename players. An older record has only the name."""
        if player.command is not None:
            return player.command == self._command
        return _VERSION.sub("", player.name) == _VERSION.sub("", self.name)

    def prepare(self, rules: Rules, level: int, game_key: object = None) -> None:
        """Raises EngineError if the engine cannot play by these rules."""
        with self._lock:
            try:
                self._prepare(rules, level, game_key)
            except EngineError as error:
                self._drop()
                raise type(error)(f"the engine {error}") from None

    def choose(self, view: Game, level: int, game_key: object, pace: int) -> Decision:
        """A legal move. An engine that crashes, hangs or errs is restarted and asked again."""
        with self._lock:
            for _ in range(_ATTEMPTS):
                try:
                    return self._ask(self._prepare(view.rules, level, game_key), view, pace)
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

    def _ask(self, client: EngineClient, view: Game, pace: int) -> Decision:
        due = time.monotonic() + pace / 1000
        answer = client.go(view.position(), _limit(pace), pace / 1000 + _PATIENCE)
        try:
            move = Move.parse(answer.move)
            view.copy().play(move)
        except (IllegalMoveError, NotationError):
            # The move is not quoted, since it may name a card of the engine's hand.
            raise EngineProtocolError("played an illegal move") from None
        time.sleep(max(0.0, due - time.monotonic()))
        stated = read_info(answer.info).get("winrate")
        is_chance = isinstance(stated, int | float) and 0 <= stated <= 1
        return Decision(move, cast(float, stated) if is_chance else None)

    def _drop(self) -> None:
        if self._client:
            self._client.close(0)
        self._client = self._prepared_for = None


def _limit(pace: int) -> str:
    return f"movetime {max(1, pace * 2 // 3)}"  # the rest absorbs an overrun
