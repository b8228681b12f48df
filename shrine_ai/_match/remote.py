"""Jobs on a Dask cluster: a task for each game.

A game depends only on the plan and its number, so Dask may play it again elsewhere when a worker
dies. Workers keep their engines running between tasks.
"""

import contextlib
import queue
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from shrine_ai import __version__
from shrine_ai._base.cluster import ClusterError, result_of
from shrine_ai._base.errors import ShrineError
from shrine_ai._game.records import GameRecord
from shrine_ai._match.plan import Plan
from shrine_ai._match.pool import Pool
from shrine_ai._match.referee import Conditions, Referee

IDLE_SECONDS = 60.0  # after which a worker ends the engines of a client that may have died
_MAX_TRAFFIC = 20_000  # lines of one game that are kept for the log: the last ones
_RECOUNT_SECONDS = 2.0


@dataclass(frozen=True)
class Order:
    """What a worker needs to serve one run of a match."""

    run: str
    plan: Plan
    conditions: Conditions
    logged: bool
    version: str


class ClusterVenue:
    """As `LocalVenue`, and its own pool."""

    def __init__(
        self,
        client: Any,
        conditions: Conditions,
        jobs: int | None,
        log: Callable[[str], None] | None,
    ) -> None:
        self._client, self._conditions, self._jobs, self._log = client, conditions, jobs, log
        self._futures: set[Any] = set()
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._counted = time.monotonic()
        self._threads = self._count_threads()

    @property
    def size(self) -> int:
        return self._jobs or 2 * self._threads  # one in reserve hides the scheduler's delay

    def audition(self, plan: Plan) -> list[str]:
        with self.pool(plan, 1):
            self._submit(None)
            names: list[str] = self._collect()
        return names

    @contextlib.contextmanager
    def pool(self, plan: Plan, games: int) -> Iterator[Pool]:
        run = uuid.uuid4().hex
        self._order = Order(run, plan, self._conditions, self._log is not None, __version__)
        try:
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

    def _submit(self, number: int | None) -> None:
        if self._client.status != "running":
            raise ClusterError("the connection to the scheduler was lost")
        key = f"shrine-game-{self._order.run}-{number}"
        future = self._client.submit(_serve, self._order, number, key=key, priority=-(number or 0))
        self._futures.add(future)
        future.add_done_callback(self._done.put)

    def _collect(self) -> Any:
        future = None
        while future is None:
            if self._client.status != "running":
                raise ClusterError("the connection to the scheduler was lost")
            with contextlib.suppress(queue.Empty):
                future = self._done.get(timeout=0.5)
        outcome, traffic = result_of(future)
        self._futures.remove(future)
        future.release()
        if self._log:
            self._log(traffic)
        if isinstance(outcome, ShrineError):
            raise outcome
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:  # workers come and go
            self._counted, self._threads = time.monotonic(), self._count_threads()
        return outcome

    def _count_threads(self) -> int:
        try:
            return max(1, sum(self._client.nthreads().values()))
        except OSError as error:
            raise ClusterError(f"the connection to the scheduler was lost: {error}") from None


# All that follows runs on the workers.


class _Job:
    def __init__(self, order: Order) -> None:
        self.run = order.run
        self.traffic: deque[str] = deque(maxlen=_MAX_TRAFFIC)
        log = self.traffic.append if order.logged else None
        self.referee = Referee(order.plan, order.conditions, log)
        self.expiry: threading.Timer | None = None  # set while the job is idle


_lock = threading.Lock()
_jobs: list[_Job] = []
_ended_runs: deque[str] = deque(maxlen=100)  # a cancelled task may still start


def _serve(order: Order, number: int | None) -> tuple[GameRecord | list[str] | ShrineError, str]:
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
    outcome: GameRecord | list[str] | ShrineError
    try:
        outcome = job.referee.audition() if number is None else job.referee.play(number)
    except ShrineError as error:
        outcome = error
    finally:
        traffic = "".join(job.traffic)
        job.traffic.clear()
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
