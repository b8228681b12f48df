"""The referee of one job: it keeps the engines running and plays a game at a time."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from shrine_ai._base.errors import ShrineError, excerpt
from shrine_ai._game.records import GameRecord, Opening, Player
from shrine_ai._match.adjudication import Adjudicator
from shrine_ai._match.builds.digests import Digests, EngineFiles, changed_files, digests_of
from shrine_ai._match.errors import MatchError
from shrine_ai._match.limits import MAX_SECONDS, Limit, Timekeeper
from shrine_ai._match.plan import Plan, Settings
from shrine_ai._match.stalls import StallWatch
from shrine_ai._match.traffic import Log
from shrine_ai._protocol.client.engine_client import (
    HANDSHAKE_TIMEOUT,
    READY_TIMEOUT,
    EngineClient,
    Option,
)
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
    from shrine_ai._match.luck_judge import LuckJudge

_MOST_REPLAYS = 10  # of one game: on a machine that stalls all the time, a match must still end


@dataclass(frozen=True)
class Conditions:
    """How engines are run. These may change when a match is resumed."""

    timeout: float = 60.0  # seconds for an answer under a node limit
    margin: float = 200.0  # milliseconds by which an engine may overstep a time limit
    restart: bool = False  # whether each game has fresh processes
    start_timeout: float | None = None  # seconds for `ugiok`, and again for the first `readyok`
    allow_changes: bool = False  # whether a new build of an engine may go on with the match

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


class Audition(NamedTuple):
    name: str  # that the engine gives
    files: Digests
    options: Mapping[str, Option]  # that it declares, by their names in lower case


class _Place(NamedTuple):
    """An engine has a process for each seat. One that played both would know the other hand."""

    engine: int
    player: int  # 1 or 2


class _StallError(Exception):
    """The referee lost time for which an engine would have paid."""


class Referee:
    """Only `abort` may be called from a second thread. `log` is called from several."""

    def __init__(
        self,
        plan: Plan,
        conditions: Conditions,
        log: Log | None = None,
        environment: Mapping[str, str] | None = None,
        *,
        elsewhere: bool = False,  # than the audition, so that the engines may be other builds
    ) -> None:
        self._builds = plan.files
        if elsewhere:
            self._builds = tuple(
                digests_of(engine, filter(files.get, files))
                for engine, files in zip(plan.engines, plan.files, strict=False)
            )
        self._plan, self._conditions, self._log = plan, conditions, log
        self._environment = environment  # the engines', if not ours
        self._limits = [Limit.parse(engine.limit or "") for engine in plan.engines]
        self._processes: dict[_Place, EngineProcess] = {}  # including one that is still starting
        self._clients: dict[_Place, EngineClient] = {}
        self._judge: LuckJudge | None = None
        self._occasion = "start"
        self._aborted = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(0 if kind else 1.0)

    def audition(self) -> list[Audition]:
        """Starts the engines in turn, so that one that compiles on first use does so alone."""
        heard = []
        for engine, player in enumerate(self._plan.engines):
            place, files = _Place(engine, 1), EngineFiles(player)
            client = self._client(place)
            in_use = files.in_use(client.process.pid)
            self._dismiss(place, 1.0)
            heard.append(Audition(client.name, files.digests(in_use), client.options))
        return heard

    def play(self, number: int, opening: str | None = None, settings: Settings = ()) -> GameRecord:
        self._occasion = f"game {number + 1}"
        watch = StallWatch()
        try:
            for _ in range(_MOST_REPLAYS):
                try:
                    return self._play(number, opening, settings, watch)
                except _StallError:
                    self._note("is played again, as the referee itself lost time")
                    self.close(0)
        finally:
            watch.close()
        return self._play(number, opening, settings, None)

    def abort(self) -> None:
        """Kills the engines. The game under way ends in a MatchError, not in a result."""
        self._aborted = True
        for process in list(self._processes.values()):
            process.kill()

    def close(self, grace: float = 1.0) -> None:
        try:
            for place in list(self._processes):
                self._dismiss(place, grace)
        finally:
            for place in list(self._processes):  # left by an interrupt
                self._dismiss(place, 0)

    def _play(
        self, number: int, opening: str | None, settings: Settings, watch: StallWatch | None
    ) -> GameRecord:
        from shrine_ai._game.game import Game
        from shrine_ai._game.openings import deal_opening, face_down_cards
        from shrine_ai._match.luck_judge import LuckJudge

        plan, seats, deal = self._plan, self._plan.seats(number), self._plan.deal(number)
        judge = self._judge = self._judge or LuckJudge()
        places = [_Place(engine, player) for player, engine in enumerate(seats, 1)]
        clients = list(map(self._client, places))
        options = [settings[engine] if settings else {} for engine in seats]
        clocks = [
            Timekeeper(self._limits[engine], self._conditions.timeout, self._conditions.margin)
            for engine in seats
        ]
        adjudicator = None
        if plan.adjudication and plan.adjudication.net == judge.net:
            adjudicator = Adjudicator(plan.adjudication, judge, deal)
        start = (
            deal_opening(opening, deal, plan.rules) if opening else Game.from_seed(deal, plan.rules)
        )
        game = start.copy()
        times: list[float] = []
        fault = self._greet(clients, options, watch) or _play_out(
            game, clients, clocks, times, adjudicator, watch
        )
        self._check_not_aborted()
        if fault:
            self._dismiss(places[fault.player - 1], 0)
        if self._conditions.restart:
            self.close()

        verdict = adjudicator.verdict if adjudicator else None
        loser = 1 + (verdict.result == "p1win") if verdict else None
        first, second = map(_with_options, (plan.engines[engine] for engine in seats), options)
        record = GameRecord.from_game(
            game,
            (first, second),
            loser=fault.player if fault else loser,
            end=fault.kind if fault else "adjudication",
            detail=fault.detail if fault else None,
            times=times,
            seed=None if opening else deal,
            match=plan.stamp(number),
        )
        return replace(
            record,
            luck=judge.luck(start, game, record.seed),
            verdict=verdict,
            opening=Opening(len(start.history()), face_down_cards(start)) if opening else None,
        )

    def _greet(
        self,
        clients: list[EngineClient],
        options: list[Mapping[str, str]],
        watch: StallWatch | None,
    ) -> Fault | None:
        patience = max(self._conditions.timeout, HANDSHAKE_TIMEOUT)
        for player, client in enumerate(clients, 1):
            before = _lost(watch)
            try:
                for name, value in options[player - 1].items():
                    client.set_option(name, value)
                if options[player - 1] and (complaint := client.wait_until_ready(patience)):
                    raise MatchError(f"{client.process.command!r} refused an option: {complaint}")
                client.new_game(patience)
            except EngineError as error:
                return _fault(player, error, "hang", _lost(watch) > before)
        return None

    def _client(self, place: _Place) -> EngineClient:
        if place in self._clients:
            return self._clients[place]
        engine = place.engine
        player, patience = self._plan.engines[engine], self._conditions.start_timeout
        log = self._traffic_log(engine)
        self._check_build(engine)
        try:
            process = EngineProcess(
                player.command or "", log, log_stderr=True, environment=self._environment
            )
            self._processes[place] = process
            self._check_not_aborted()
            client = EngineClient(process, timeout=patience or HANDSHAKE_TIMEOUT)
            client.configure(self._plan.rules, player.options, patience or READY_TIMEOUT)
        except EngineError as error:
            self._dismiss(place, 0)
            subject = "" if isinstance(error, EngineStartError) else f"{player.command!r} "
            raise type(error)(f"engine {engine + 1}: {subject}{error}") from None
        self._clients[place] = client
        return client

    def _check_build(self, engine: int) -> None:
        """A process that starts in mid-match loads the files as they are by then."""
        if self._builds and not self._conditions.allow_changes:
            before = self._builds[engine]
            now = digests_of(self._plan.engines[engine], filter(before.get, before))
            if changed := changed_files(before, now):
                raise MatchError(
                    f"engine {engine + 1} must be started again, but its "
                    f"{excerpt(', '.join(changed))} changed during the match. Put that back and "
                    "resume, or give --allow-changes to count both builds as one"
                )

    def _dismiss(self, place: _Place, grace: float) -> None:
        self._clients.pop(place, None)
        if place in self._processes:
            self._processes[place].close(grace)
            del self._processes[place]

    def _check_not_aborted(self) -> None:
        if self._aborted:
            raise MatchError("the match was stopped")

    def _traffic_log(self, engine: int) -> TrafficLog | None:
        if self._log is None:
            return None
        return lambda arrow, line: self._note(f"engine {engine + 1} {arrow} {line}")

    def _note(self, text: str) -> None:
        if self._log:
            self._log(f"{time.time():.3f} {self._occasion} {text}\n")


def _play_out(
    game: "Game",
    clients: list[EngineClient],
    clocks: list[Timekeeper],
    times: list[float],
    adjudicator: Adjudicator | None,
    watch: StallWatch | None,
) -> Fault | None:
    while player := game.mover:
        clock, position, before = clocks[player - 1], game.position(player), _lost(watch)
        try:
            move, seconds, _ = clients[player - 1].go(position, *clock.request())
        except EngineError as error:
            clock.note_stall(_lost(watch) - before)
            return _fault(player, error, clock.fault, clock.stalled > 0)
        clock.note_stall(_lost(watch) - before)
        in_time = clock.charge(1000 * seconds)
        if clock.is_cheated() or (clock.stalled and not in_time):
            raise _StallError
        if not in_time:
            return Fault(player, "time", "overstepped its clock")
        try:
            game.play(move)
        except ShrineError as error:
            return Fault(player, "illegal", excerpt(f"played {excerpt(move, 60)}: {error}"))
        times.append(1000 * seconds)
        if adjudicator and adjudicator.ends(game):
            break
    return None


def _with_options(engine: Player, options: Mapping[str, str]) -> Player:
    """They replace any of the same names, in whatever case."""
    replaced = {name.lower() for name in options}
    kept = {name: value for name, value in engine.options.items() if name.lower() not in replaced}
    return replace(engine, options={**kept, **options})


def _lost(watch: StallWatch | None) -> float:
    return watch.lost() if watch else 0


def _fault(player: int, error: EngineError, silence: str, stalled: bool) -> Fault:
    if isinstance(error, EngineTimeoutError):
        if stalled:
            raise _StallError
        return Fault(player, silence, str(error))
    return Fault(player, "crash" if isinstance(error, EngineCrashError) else "illegal", str(error))


def warm_up(plan: Plan) -> None:
    """Compiles or loads the kernels that a referee calls."""
    from shrine_ai._game.game import Game
    from shrine_ai._game.openings import deal_opening
    from shrine_ai._match.luck_judge import LuckJudge

    start, judge = Game.from_seed(0), LuckJudge()
    game = deal_opening(start.position(), 0, start.rules) if plan.book else start.copy()
    judge.luck(game, game, 0)
    judge.points(game)
    game.play("draw")
    game.position(game.mover)
