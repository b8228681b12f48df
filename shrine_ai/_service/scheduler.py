"""Sharing a few threads among many jobs, a slice at a time."""

import math
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from time import perf_counter

from shrine_ai._service.lanes import started_pool
from shrine_ai._service.outbox import Reply

_SLICE = 0.004  # seconds; shorter ones would spend more on refilling the processor's caches
_HEAD_START = 0.02  # seconds that a newcomer may run before it takes turns with the rest
_OPENERS = 3  # so that a very long game is not replayed at the cost of the next job


class Pause(Enum):
    BRIEFLY = auto()
    FOR_MEMORY = auto()  # until another job ends. If none will, the job is asked to stop


# The first step may be long, and runs beside the slices. Each later one takes a millisecond or so,
# and may yield progress.
Work = Generator[Reply | Pause | None, None, Reply]


@dataclass(eq=False)
class Job:
    work: Work
    stop: threading.Event  # asks the work to end at its next step
    deadline: float = math.inf  # by `perf_counter`
    infinite: bool = False
    brief: bool = False  # it keeps its place until it ends, so that few trees exist at once
    on_progress: Callable[[Reply], None] = field(default=lambda news: None, init=False)
    reply: Future[Reply] = field(default_factory=Future, init=False)
    served: float = field(default=0.0, init=False)  # seconds, on the scheduler's scale


class Scheduler:
    """A job whose answer is due goes first, and then the one that has been served least."""

    def __init__(self, threads: int, name: str) -> None:
        self._openers = started_pool(_OPENERS, f"{name}-opener")
        self._slicers = started_pool(threads, name)  # has one task for each waiting job
        self._lock = threading.Lock()
        self._waiting: list[Job] = []
        self._parked: list[Job] = []  # paused for memory
        self._in_round = 0  # the jobs that wait for a slice, or are having one
        self._served = 0.0  # how far those have come

    def add(self, job: Job) -> None:
        self._openers.submit(self._open, job)

    def cancel(self, job: Job) -> None:
        with self._lock:
            job.stop.set()
            job.deadline = -math.inf
            if job in self._parked:
                self._parked.remove(job)
                self._join(job)

    def close(self) -> None:
        """Call it once every job has its reply."""
        self._openers.shutdown()
        self._slicers.shutdown()

    def _open(self, job: Job) -> None:
        if _advance(job, until=0):
            with self._lock:
                self._join(job)

    def _join(self, job: Job) -> None:
        job.served = self._served - _HEAD_START
        self._in_round += 1
        self._waiting.append(job)
        self._slicers.submit(self._slice)

    def _slice(self) -> None:
        job, started = self._next(), perf_counter()
        pause = _advance(job, started + _SLICE)
        job.served += 0 if job.brief else perf_counter() - started
        with self._lock:
            if pause is Pause.FOR_MEMORY and self._in_round == 1:
                job.stop.set()
            if pause is Pause.BRIEFLY or (pause and job.stop.is_set()):
                self._waiting.insert(0, job)
                self._slicers.submit(self._slice)
                return
            self._in_round -= 1
            if pause:
                self._parked.append(job)
            elif self._parked:
                self._join(self._parked.pop(0))

    def _next(self) -> Job:
        with self._lock:
            job = min(self._waiting, key=lambda job: job.deadline)
            if job.deadline > perf_counter():
                job = min(self._waiting, key=lambda job: job.served)
                self._served = max(self._served, job.served)
            self._waiting.remove(job)
            return job


def _advance(job: Job, until: float) -> Pause | None:
    """Takes at least one step. None if the job has ended."""
    try:
        while (step := next(job.work)) is not Pause.FOR_MEMORY:
            if isinstance(step, dict):
                job.on_progress(step)
            if perf_counter() >= until:
                return Pause.BRIEFLY
        return Pause.FOR_MEMORY
    except StopIteration as end:
        job.reply.set_result(end.value)
    except Exception as error:
        job.work.close()
        job.reply.set_exception(error.with_traceback(None))  # whose frames would keep a tree
    return None
