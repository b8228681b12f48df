"""The referee of one job: it keeps the engines running and plays a game at a time."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

from shrine_ai._base.errors import ShrineError, excerpt
from shrine_ai._game.records import GameRecord
from shrine_ai._match.errors import MatchError
from shrine_ai._match.limits import MAX_SECONDS, Limit, Timekeeper
from shrine_ai._match.plan import Plan
from shrine_ai._protocol.client.engine_client import HANDSHAKE_TIMEOUT, READY_TIMEOUT, EngineClient
from shrine_ai._protocol.client.process import (
    EngineCrashError,
    EngineError,
    EngineProcess,
    EngineStartError,
    EngineTimeoutError,
    TrafficLog,
)

if TYPE_CHECKING:
    from shrine_ai._game.game import Game


@dataclass(frozen=True)
class Conditions:
    """How engines are run. These may change when a match is resumed."""

    timeout: float = 60.0  # seconds for an answer under a node limit
    margin: float = 200.0  # milliseconds by which an engine may overstep a time limit
    restart: bool = False  # whether each game has fresh processes
    start_timeout: float | None = None  # seconds for `ugiok`, and again for the first `readyok`

    def __post_init__(self) -> None:
        for seconds in (self.timeout, self.start_timeout):
            if seconds is not None and not 0 < seconds <= MAX_SECONDS:
                raise MatchError(f"a timeout must be above 0 and at most {MAX_SECONDS} s")
        if not 0 <= self.margin <= 1000 * MAX_SECONDS:
            raise MatchError(f"the time margin must be from 0 ms to {MAX_SECONDS} s")


class Fault(NamedTuple):
    player: int  # 1 or 2
    kind: str
    detail: str


class Referee:
    """Only `abort` may be called from a second thread. `log` is given lines of traffic."""

    def __init__(
        self, plan: Plan, conditions: Conditions, log: Callable[[str], None] | None = None
    ) -> None:
        self._plan, self._conditions, self._log = plan, conditions, log
        self._limits = [Limit.parse(engine.limit or "") for engine in plan.engines]
        self._processes: dict[int, EngineProcess] = {}  # including one that is still starting
        self._clients: dict[int, EngineClient] = {}
        self._occasion = "start"
        self._aborted = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(0 if kind else 1.0)

    def audition(self) -> list[str]:
        """Starts each engine once and returns the names that they give.

        They start in turn, so that an engine that compiles on first use does so alone.
        """
        names = []
        for engine in range(len(self._plan.engines)):
            names.append(self._client(engine).name)
            self._dismiss(engine, 1.0)
        return names

    def play(self, number: int) -> GameRecord:
        from shrine_ai._game.game import Game

        plan, seats = self._plan, self._plan.seats(number)
        self._occasion = f"game {number}"
        clients = [self._client(engine) for engine in seats]
        clocks = [
            Timekeeper(self._limits[engine], self._conditions.timeout, self._conditions.margin)
            for engine in seats
        ]
        game = Game.from_seed(plan.deal(number), plan.rules)
        times: list[float] = []
        fault = self._greet(clients) or _play_out(game, clients, clocks, times)
        self._check_not_aborted()
        if fault:
            self._dismiss(seats[fault.player - 1], 0)
        if self._conditions.restart:
            self.close()
        return GameRecord.from_game(
            game,
            (plan.engines[seats[0]], plan.engines[seats[1]]),
            loser=fault.player if fault else None,
            end=fault.kind if fault else "",
            detail=fault.detail if fault else None,
            times=times,
            seed=plan.deal(number),
            match=plan.stamp(number),
        )

    def abort(self) -> None:
        """Kills the engines. The game under way ends in a MatchError, not in a result."""
        self._aborted = True
        for process in list(self._processes.values()):
            process.kill()

    def close(self, grace: float = 1.0) -> None:
        try:
            for engine in list(self._processes):
                self._dismiss(engine, grace)
        finally:
            for engine in list(self._processes):  # left by an interrupt
                self._dismiss(engine, 0)

    def _greet(self, clients: list[EngineClient]) -> Fault | None:
        for player, client in enumerate(clients, 1):
            try:
                client.new_game(max(self._conditions.timeout, HANDSHAKE_TIMEOUT))
            except EngineError as error:
                return _fault(player, error, "hang")
        return None

    def _client(self, engine: int) -> EngineClient:
        if engine in self._clients:
            return self._clients[engine]
        player, patience = self._plan.engines[engine], self._conditions.start_timeout
        try:
            process = EngineProcess(player.command or "", self._traffic_log(engine))
            self._processes[engine] = process
            self._check_not_aborted()
            client = EngineClient(process, timeout=patience or HANDSHAKE_TIMEOUT)
            client.configure(self._plan.rules, player.options, patience or READY_TIMEOUT)
        except EngineError as error:
            self._dismiss(engine, 0)
            subject = "" if isinstance(error, EngineStartError) else f"{player.command!r} "
            raise type(error)(f"engine {engine + 1}: {subject}{error}") from None
        self._clients[engine] = client
        return client

    def _dismiss(self, engine: int, grace: float) -> None:
        self._clients.pop(engine, None)
        if engine in self._processes:
            self._processes[engine].close(grace)
            del self._processes[engine]

    def _check_not_aborted(self) -> None:
        if self._aborted:
            raise MatchError("the match was stopped")

    def _traffic_log(self, engine: int) -> TrafficLog | None:
        log = self._log
        if log is None:
            return None
        return lambda arrow, line: log(
            f"{time.time():.3f} {self._occasion} engine {engine + 1} {arrow} {line}\n"
        )


def _play_out(
    game: "Game", clients: list[EngineClient], clocks: list[Timekeeper], times: list[float]
) -> Fault | None:
    while player := game.mover:
        clock = clocks[player - 1]
        try:
            move, seconds, _ = clients[player - 1].go(game.position(player), *clock.request())
        except EngineError as error:
            return _fault(player, error, clock.fault)
        if not clock.charge(1000 * seconds):
            return Fault(player, "time", "overstepped its clock")
        try:
            game.play(move)
        except ShrineError as error:
            return Fault(player, "illegal", excerpt(f"played {excerpt(move, 60)}: {error}"))
        times.append(1000 * seconds)
    return None


def _fault(player: int, error: EngineError, silence: str) -> Fault:
    if isinstance(error, EngineTimeoutError):
        return Fault(player, silence, str(error))
    return Fault(player, "crash" if isinstance(error, EngineCrashError) else "illegal", str(error))


def warm_up() -> None:
    """Compiles or loads the kernels that a referee calls."""
    from shrine_ai._game.game import Game

    game = Game.from_seed(0)
    game.play("draw")
    game.position(game.mover)
