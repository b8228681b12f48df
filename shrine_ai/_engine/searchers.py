"""What a search needs of its host: memory, a clock and threads."""

from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np

from shrine_ai._base.errors import OptionError
from shrine_ai._engine.threads import HelperThread
from shrine_ai._seam import searching
from shrine_ai._seam.loading.entry import load
from shrine_ai._seam.memory import allocate
from shrine_ai._seam.searching import ENDED, ENGINE, FOREVER, SEARCHER, Nets


def now() -> float:
    """As the kernels count time."""
    return 1000 * perf_counter()


def step_by(has_net: object) -> Callable[..., int]:
    return searching.step_by_net if has_net else searching.step_by_playouts


def load_search(settings: Any) -> None:
    """Compiles or loads all that a search with them needs, the slowest last."""
    step = step_by(settings["evaluator"] == searching.BY_NET)
    load(searching.begin_search, searching.gather_findings, step)


class Searchers:
    """An ENGINE's memory, and a thread for each of its searchers but the first."""

    def __init__(self, threads: int, hash_mb: int) -> None:
        room = searching.room_for(threads, hash_mb)
        try:
            self.bytes = allocate(np.dtype("u1"), ENGINE.itemsize + room)
        except MemoryError:
            raise OptionError(f"there is not enough memory for a Hash of {hash_mb} MB") from None
        self.memory = self.bytes[: ENGINE.itemsize].view(ENGINE)[0]
        self.memory["room"] = room
        self.first = self.bytes[ENGINE.itemsize :].view(SEARCHER)[0]  # for those who study it
        self._helpers = [HelperThread() for _ in range(threads - 1)]

    def forget_threads(self) -> None:
        """A forked child has none of its parent's."""
        self._helpers = []

    def steps(self, nets: Nets) -> Iterator[int]:
        """Runs a search that has been begun. Yields its status about every millisecond.

        The last is ENDED, when every thread has.
        """
        helpers = 0 if self.memory["is_stopped"] else int(self.memory["team"]) - 1
        self._helpers += [HelperThread() for _ in range(len(self._helpers), helpers)]
        for thread, helper in enumerate(self._helpers[:helpers], 1):
            helper.begin(partial(self._help, nets, thread))
        yield from self._steps_of(nets, 0)
        self._wait_for_helpers()  # who finish their shares
        yield ENDED

    def stop(self) -> None:
        self.memory["is_stopped"] = True
        self._wait_for_helpers()

    def gather(self, nets: Nets) -> None:
        searching.gather_findings(self.memory, nets, now())

    def _steps_of(self, nets: Nets, thread: int) -> Iterator[int]:
        step, took = step_by(self.memory["has_net"]), 0.0
        while status := step(self.memory, nets, thread, began := now(), took, FOREVER):
            took = now() - began
            yield status

    def _help(self, nets: Nets, thread: int) -> None:
        for _ in self._steps_of(nets, thread):
            pass

    def _wait_for_helpers(self) -> None:
        for helper in self._helpers:
            helper.finish()
