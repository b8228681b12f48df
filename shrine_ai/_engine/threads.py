"""The threads that search beside the caller's."""

import threading
import weakref
from collections.abc import Callable
from queue import SimpleQueue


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
