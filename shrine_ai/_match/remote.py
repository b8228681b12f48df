"""Jobs on a Dask cluster: a task for each game.

A game depends only on the plan and its number, so Dask may play it again elsewhere when a worker
dies. Workers keep their engines running between tasks.
"""

import contextlib
import os
import queue
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from shrine_ai import __version__
from shrine_ai._base.cluster import ClusterError, result_of, watch_workers, worker_variables
from shrine_ai._base.errors import ShrineError
from shrine_ai._game.records import GameRecord
from shrine_ai._match.plan import Plan, Settings
from shrine_ai._match.pool import Pool
from shrine_ai._match.referee import Audition, Conditions, Referee
from shrine_ai._match.traffic import Log, Traffic

IDLE_SECONDS = 60.0  # after which a worker ends the engines of a client that may have died
_MOST_TRIES = 4  # of a game that Dask has given up, each time after losing several workers


@dataclass(frozen=True)
class Order:
    """What a worker needs to serve one run of a match."""

    run: str
    plan: Plan
    conditions: Conditions
    logged: bool
    version: str
    # The client's value of each variable that Dask sets on a worker, or None if it has none.
    variables: Mapping[str, str | None] = field(default_factory=dict)


class ClusterVenue:
    """As `LocalVenue`, and its own pool."""

    def __init__(
        self,
        client: Any,
        conditions: Conditions,
        jobs: int | None,
        log: Log | None,
        on_notice: Callable[[str], None],
    ) -> None:
        self._client, self._conditions, self._jobs, self._log = client, conditions, jobs, log
        self._on_notice = on_notice
        self._futures: dict[Any, tuple[int | None, int]] = {}  # each one's game and try
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()

    @property
    def size(self) -> int:
        return self._jobs or 2 * max(
            1, self._threads()
        )  # one in reserve hides the scheduler's delay

    def audition(self, plan: Plan) -> list[Audition]:
        with self.pool(plan, 1, lambda _: ()):
            self._submit(None)
            heard: list[Audition] = self._collect()
        return heard

    @contextlib.contextmanager
    def pool(self, plan: Plan, games: int, settings: Callable[[int], Settings]) -> Iterator[Pool]:
        run = uuid.uuid4().hex
        variables = {name: os.environ.get(name) for name in worker_variables()}
        self._plan, self._settings, logged = plan, settings, self._log is not None
        self._order = Order(run, plan.for_jobs(), self._conditions, logged, __version__, variables)
        try:
            with watch_workers(self._client, self._on_notice) as self._threads:
                yield self
        finally:
            if self._client.status == "running":
                with contextlib.suppress(OSError):
                    self._client.cancel(list(self._futures))
                    self._client.run(_end_run, run, on_error="ignore")

    def submit(self, number: int) -> None:
        self._submit(number)

    def collect(self) -> GameRecord:
        record: GameRecord = self._collect()
        return record

    def _submit(self, number: int | None, tries: int = 1) -> None:
        if self._client.status != "running":
            raise ClusterError("the connection to the scheduler was lost")
        key = f"shrine-game-{self._order.run}-{number}-{tries}"
        game = () if number is None else (self._plan.opening(number), self._settings(number))
        future = self._client.submit(
            _serve, self._order, number, *game, key=key, priority=-(number or 0)
        )
        self._futures[future] = number, tries
        future.add_done_callback(self._done.put)

    def _collect(self) -> Any:
        future = None
        while future is None:
            if self._client.status != "running":
                raise ClusterError("the connection to the scheduler was lost")
            with contextlib.suppress(queue.Empty):
                future = self._done.get(timeout=0.5)
        number, tries = self._futures.pop(future)
        if future.status == "error" and tries < _MOST_TRIES and _lost_its_workers(future):
            self._submit(number, tries + 1)
            return self._collect()
        outcome, traffic = result_of(future)
        future.release()
        if self._log:
            self._log(traffic)
        if isinstance(outcome, ShrineError):
            raise outcome
        return outcome


def _lost_its_workers(future: Any) -> bool:
    from distributed import KilledWorker

    return isinstance(future.exception(), KilledWorker)


# All that follows runs on the workers.


class _Job:
    def __init__(self, order: Order) -> None:
        self.run = order.run
        self.traffic = Traffic()
        log = self.traffic.add if order.logged else None
        wanted = {**os.environ, **order.variables}
        environment = {name: value for name, value in wanted.items() if value is not None}
        self.referee = Referee(order.plan, order.conditions, log, environment, elsewhere=True)
        self.expiry: threading.Timer | None = None  # set while the job is idle


_lock = threading.Lock()
_jobs: list[_Job] = []
_ended_runs: deque[str] = deque(maxlen=100)  # a cancelled task may still start


def _serve(
    order: Order, number: int | None, opening: str | None = None, settings: Settings = ()
) -> tuple[GameRecord | list[Audition] | ShrineError, str]:
    """Plays a game, or with no number auditions the engines. Also returns the traffic."""
    if order.version != __version__:
        return ClusterError(f"a worker has shrine-ai {__version__}, not {order.version}"), ""
    with _lock:
        if order.run in _ended_runs:
            return ClusterError("the match was stopped"), ""
        job = next((each for each in _jobs if each.run == order.run and each.expiry), None)
        if job and job.expiry:
            job.expiry.cancel()
            job.expiry = None
        else:
            job = _Job(order)
            _jobs.append(job)
    outcome: GameRecord | list[Audition] | ShrineError
    try:
        referee = job.referee
        outcome = referee.audition() if number is None else referee.play(number, opening, settings)
    except ShrineError as error:
        outcome = error
    finally:
        traffic = job.traffic.take()
        with _lock:
            delay = 0 if order.run in _ended_runs else IDLE_SECONDS
            job.expiry = threading.Timer(delay, _retire, [job])
            job.expiry.daemon = True
            job.expiry.start()
    return outcome, traffic


def _retire(job: _Job) -> None:
    with _lock:
        if not job.expiry or job not in _jobs:
            return
        job.expiry.cancel()
        _jobs.remove(job)
    job.referee.close()


def _end_run(run: str) -> None:
    with _lock:
        _ended_runs.append(run)
        jobs = [job for job in _jobs if job.run == run]
        for job in jobs:
            if not job.expiry:
                job.referee.abort()
    for job in jobs:
        _retire(job)
