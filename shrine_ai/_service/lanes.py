"""Threads that work through a backlog of bounded size."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


def started_pool(threads: int, name: str) -> ThreadPoolExecutor:
    """Its threads start now, since later there may be no memory for their stacks."""
    pool, together = ThreadPoolExecutor(threads, f"shrine-{name}"), threading.Barrier(threads)
    try:
        list(pool.map(lambda _: together.wait(), range(threads)))
    finally:
        together.abort()
    return pool


class Lane:
    """Does tasks in order on one thread. Whoever adds to a full backlog waits."""

    def __init__(self, name: str, capacity: int) -> None:
        self.backlog = 0  # the sizes of the tasks that are not done yet
        self._capacity = capacity
        self._shrunk = threading.Condition()
        self._pool = started_pool(1, name)

    def add(self, task: Callable[[], None], size: int) -> None:
        with self._shrunk:
            self._shrunk.wait_for(lambda: self.backlog < self._capacity)
            self._pool.submit(self._do, task, size)
            self.backlog += size

    def close(self) -> None:
        """Waits for every task."""
        self._pool.shutdown()

    def _do(self, task: Callable[[], None], size: int) -> None:
        try:
            task()
        finally:
            with self._shrunk:
                self.backlog -= size
                self._shrunk.notify_all()
