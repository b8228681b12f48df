"""Running searchers against a budget, each on its own thread."""

import threading
import weakref
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from time import perf_counter

from shrine_ai._engine.searchers import Searcher

_CHUNK_SECONDS = 0.001  # how long a searcher runs between looks at the clock and at `stop`
_LAST_CHUNK_SECONDS = 0.0001


def chunks(searcher: Searcher, nodes: int, deadline: float) -> Iterator[bool]:
    """Runs until `nodes` or the `perf_counter` deadline, yielding between chunks; at least one."""
    chunk = searcher.glance
    while nodes:
        chunk, before = min(chunk, nodes), perf_counter()
        searcher.run(chunk)
        nodes -= chunk
        now = perf_counter()
        if now >= deadline or not nodes:
            return
        yield True
        left = deadline - perf_counter()
        if left <= 0:
            return
        # Half of what is left, since the speed of one chunk only roughly foretells the next.
        seconds = min(left / 2 if left > _LAST_CHUNK_SECONDS else left, _CHUNK_SECONDS)
        chunk = min(int(chunk * seconds / max(now - before, 1e-9)) + 1, 8 * chunk)


def drive(searcher: Searcher, nodes: int, deadline: float, stopped: Callable[[], bool]) -> None:
    for _ in chunks(searcher, nodes, deadline):
        if stopped():
            return


class HelperThread:
    """A thread that runs one job at a time. It ends with this object, and never delays an exit."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._ends: SimpleQueue[BaseException | None] = SimpleQueue()
        self._busy = False
        queues = self._jobs, self._ends
        threading.Thread(target=_serve, args=queues, name="shrine-search", daemon=True).start()
        weakref.finalize(self, self._jobs.put, None)

    def begin(self, job: Callable[[], None]) -> None:
        self._busy = True
        self._jobs.put(job)

    def finish(self) -> None:
        """Waits for the job, if there is one, and raises what it raised."""
        if self._busy:
            error = self._ends.get()
            self._busy = False
            if error:
                raise error


def _serve(
    jobs: SimpleQueue[Callable[[], None] | None], ends: SimpleQueue[BaseException | None]
) -> None:
    while job := jobs.get():
        try:
            job()
            ends.put(None)
        except BaseException as error:
            ends.put(error)
        del job  # it holds a tree
