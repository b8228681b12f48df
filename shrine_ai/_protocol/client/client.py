"""The public client: any engine, asked about a `Game`."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from shrine_ai._base.errors import SearchError, ShrineError, excerpt, quote
from shrine_ai._base.public import public_in
from shrine_ai._game.rules import Rules
from shrine_ai._protocol.client.answers import PATIENCE, Info, read_answer, read_info
from shrine_ai._protocol.client.engine_client import (
    HANDSHAKE_TIMEOUT,
    READY_TIMEOUT,
    EngineClient,
    EngineOptionError,
    Option,
)
from shrine_ai._protocol.client.process import (
    Command,
    EngineError,
    EngineProtocolError,
    TrafficLog,
)

if TYPE_CHECKING:
    from shrine_ai import Game, Move

_UNTIMED = 300.0  # seconds for a search by nodes or depth


@public_in("shrine_ai.ugi")
@dataclass(frozen=True)
class Reply:
    """What an engine answered to `go`."""

    move: "Move"
    info: Info  # the last `info` line, or empty
    lines: tuple[Info, ...]  # the last line of each `multipv` rank, best first
    seconds: float


@public_in("shrine_ai.ugi")
class Client:
    """Runs an engine as a child process. After a crash, a timeout or a bad answer it is closed.

    Threads may share one: their questions take turns.
    """

    def __init__(
        self,
        command: Command,
        options: Mapping[str, object] | None = None,
        *,
        timeout: float = HANDSHAKE_TIMEOUT,
        log: TrafficLog | None = None,
    ) -> None:
        self._turn = threading.RLock()
        self._engine = EngineClient(command, timeout=timeout, log=log)
        self._rules: Rules | None = None
        self.name, self.author = self._engine.name, self._engine.author
        self.options: dict[str, Option] = {it.name: it for it in self._engine.options.values()}
        try:
            self.configure(options or {})
        except BaseException:
            self._engine.close(0)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Another thread's question is cut short, and ends in an EngineCrashError."""
        if not self._turn.acquire(blocking=False):
            self._engine.kill()
            self._turn.acquire()
        try:
            self._engine.close()
        finally:
            self._turn.release()

    def configure(self, options: Mapping[str, object], timeout: float = READY_TIMEOUT) -> None:
        """Sets the engine's own options, and waits until it is ready. Games bring their rules."""
        if rules := {*map(str.lower, options)} & {*map(str.lower, Rules().options())}:
            raise EngineOptionError(f"{quote(rules.pop())} is a rule: give it to the game")
        with self._talking():
            for name, value in options.items():
                self._engine.set_option(name, value)
            if complaint := self._engine.wait_until_ready(timeout):
                raise EngineOptionError(f"refused an option: {complaint}")

    def new_game(self) -> None:
        with self._talking():
            self._engine.new_game()

    def search(
        self,
        game: "Game",
        *,
        nodes: int | None = None,
        movetime: float | None = None,
        depth: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        infinite: bool = False,
        moves: "Iterable[Move | str] | None" = None,
        stop: threading.Event | None = None,
        on_info: Callable[[Info], None] | None = None,
        timeout: float | None = None,
    ) -> Reply:
        """Takes the limits of `Engine.search`. Of a dealt game, only the mover's view is sent."""
        from shrine_ai._engine.limits import choices_in, new_limits

        new_limits(nodes, movetime, depth, clock, increment, infinite)
        allowed = choices_in(game, moves)
        limits: dict[str, float | None] = {"nodes": nodes, "depth": depth, "movetime": movetime}
        if clock is not None:
            limits |= {"p1time": clock, "p2time": clock, "p1inc": increment, "p2inc": increment}
        given = {
            name: round(min(max(it, 0), 1e12)) for name, it in limits.items() if it is not None
        }
        if infinite and not given and stop is None:
            raise SearchError("an infinite search needs a `stop` event")
        go = " ".join(f"{name} {value}" for name, value in given.items())
        go = go or ("infinite" if infinite else "movetime 1000")
        if timeout is None:
            times = [given[name] / 1000 for name in ("movetime", "p1time") if name in given]
            timeout = min(times) + PATIENCE if times else _UNTIMED if given else 1 + PATIENCE
            timeout = math.inf if go == "infinite" else timeout
        if moves is not None:
            go += f" searchmoves {' '.join(map(str, allowed))}"
        with self._talking():
            started = self._ask(game.shown_to(), f"go {go}")
            return self._await_move(allowed, started, timeout, stop, on_info)

    def query(self, game: "Game", question: str, timeout: float = PATIENCE) -> str:
        """The response to `query QUESTION`. Of a dealt game, only the mover's view is sent."""
        with self._talking():
            self._ask(game.shown_to(), " ".join(["query", *question.split()]))
            words, _, complaint = read_answer(self._engine.process, "response", timeout)
        if words == ["error"]:
            raise EngineError(f"the engine refused the query: {complaint or 'it gave no reason'}")
        return " ".join(words)

    def _ask(self, game: "Game", command: str) -> float:
        if game.rules != self._rules:
            self._rules = None
            self._engine.configure(game.rules)
            self._rules = game.rules
        started = time.perf_counter()
        self._engine.process.send(f"position {game.position()}\n{command}")
        return started

    def _await_move(
        self,
        allowed: "list[Move]",
        started: float,
        timeout: float,
        stop: threading.Event | None,
        on_info: Callable[[Info], None] | None,
    ) -> Reply:
        from shrine_ai._game.move import Move

        ranked: dict[int, Info] = {}

        def note(line: str) -> None:
            info = read_info(line)
            if type(rank := info.get("multipv")) is int:
                ranked[rank] = info
            if on_info:
                on_info(info)

        answer = read_answer(self._engine.process, "bestmove", timeout, stop, note)
        named, info = answer.move, read_info(answer.info)
        with suppress(ShrineError):
            if (move := Move.parse(named)) in allowed:
                lines = tuple(ranked[rank] for rank in sorted(ranked)) or (info,) * bool(info)
                return Reply(move, info, lines, time.perf_counter() - started)
        raise EngineProtocolError(f"played {excerpt(named)}, which is illegal here")

    @contextmanager
    def _talking(self) -> Iterator[None]:
        """A conversation that was cut short could hand the next one a stale answer."""
        with self._turn:
            try:
                yield
            except BaseException as error:
                if not isinstance(error, EngineOptionError):
                    self._engine.close(0)
                if isinstance(error, EngineError):
                    raise type(error)(f"the engine {error}") from None
                raise
