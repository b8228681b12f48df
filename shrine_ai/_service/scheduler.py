"""Sharing a few threads among many searches, a slice at a time."""

import math
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from time import perf_counter

from shrine_ai._base.errors import quote
from shrine_ai._service.outbox import Reply, refusal
from shrine_ai._service.requests import Id, RequestError

_SLICE = 0.004  # seconds; shorter ones would spend more on refilling the processor's caches
_HEAD_START = 0.02  # seconds that a newcomer may run before it takes turns with the rest

Work = Generator[Reply | None, None, Reply]  # yields every millisecond or so, with any progress


@dataclass(eq=False)
class Job:
    id: Id
    work: Work
    stop: threading.Event  # asks the work to end at its next step
    deadline: float = math.inf  # by `perf_counter`
    endless: bool = False
    brief: bool = False  # it keeps its place until it ends, so that few trees exist at once
    served: float = field(default=0.0, init=False)  # seconds, on the scheduler's scale


class Scheduler:
    """A job whose answer is due goes first, and then the one that has been served least."""

    def __init__(self, threads: int, most_jobs: int, send: Callable[[Reply], None]) -> None:
        self._most_jobs, self._send = most_jobs, send
        self._jobs: dict[Id, Job] = {}
        self._waiting: list[Job] = []
        self._served = 0.0  # how far the jobs that take turns have come
        self._closed = False
        self._changed = threading.Condition()
        self._threads = [
            threading.Thread(target=self._serve, name="shrine-search", daemon=True)
            for _ in range(threads)
        ]
        for thread in self._threads:
            thread.start()

    def check_unused(self, id_: Id) -> None:
        if id_ in self._jobs:
            raise RequestError(f"the id {quote(id_)} belongs to a request that is under way")

    def check_room(self) -> None:
        if len(self._jobs) >= self._most_jobs:
            raise RequestError(f"the queue is full: {self._most_jobs} requests are under way")

    def add(self, job: Job) -> None:
        with self._changed:
            job.served = self._served - _HEAD_START
            self._jobs[job.id] = job
            self._waiting.append(job)
            self._changed.notify()

    def cancel(self, id_: Id) -> bool:
        """Whether such a job was under way."""
        if job := self._jobs.get(id_):
            job.stop.set()
            job.deadline = -math.inf
        return job is not None

    def close(self) -> None:
        """Stops the endless jobs, and waits for all."""
        with self._changed:
            for job in self._jobs.values():
                if job.endless:
                    self.cancel(job.id)
            self._closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        job = None
        while job := self._next(job):
            started = perf_counter()
            reply = self._advance(job, started + _SLICE)
            job.served += 0 if job.brief else perf_counter() - started
            if reply is not None:
                with self._changed:
                    del self._jobs[job.id]  # first, so that the reply's reader may use the id again
                self._send({"id": job.id} | reply)
                job = None

    def _next(self, unfinished: Job | None) -> Job | None:
        with self._changed:
            if unfinished:
                self._waiting.insert(0, unfinished)
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if not self._waiting:
                return None
            job = min(self._waiting, key=lambda job: job.deadline)
            if job.deadline > perf_counter():
                job = min(self._waiting, key=lambda job: job.served)
                self._served = max(self._served, job.served)
            self._waiting.remove(job)
            return job

    def _advance(self, job: Job, until: float) -> Reply | None:
        """The job's reply, if it ends."""
        try:
            while True:
                if progress := next(job.work):
                    self._send({"id": job.id, "progress": True} | progress)
                if perf_counter() >= until:
                    return None
        except StopIteration as end:
            return dict(end.value)
        except Exception as error:
            return refusal(error)
