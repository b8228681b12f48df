"""One search under way, which its owner advances a slice at a time."""

import math
from collections.abc import Sequence
from functools import partial
from time import perf_counter
from typing import Self

from shrine_ai._engine.clock import Budget
from shrine_ai._engine.results import SearchResult, summarise
from shrine_ai._engine.threads import HelperThread, chunks, drive
from shrine_ai._search.interface import Searcher

_FIRST_INFO_SECONDS = 0.1
_INFO_SECONDS = 0.5


class Search:
    """Use it in a `with` block, within which the helper threads run.

    Where the slices fall, and which thread takes each, does not change what is found.
    """

    def __init__(
        self,
        searchers: Sequence[Searcher],
        helpers: Sequence[HelperThread],
        budget: Budget,
        started: float,
    ) -> None:
        self._searchers, self._helpers, self._budget = searchers, helpers, budget
        self._started = started  # by `perf_counter`, like the deadline
        self.deadline = started + budget.seconds
        self._next_info = started + _FIRST_INFO_SECONDS
        self._share, extra = divmod(budget.nodes, len(searchers))
        self._chunks = chunks(searchers[0], self._share + extra, self.deadline)
        self._ended = False

    def __enter__(self) -> Self:
        for helper, searcher in zip(self._helpers, self._searchers[1:], strict=False):
            helper.begin(partial(drive, searcher, self._share, self.deadline, self._is_stopped))
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind:
            self.stop()
        for helper in self._helpers:
            helper.finish()

    def advance(self) -> bool:
        """Searches for a millisecond or so. False once a limit has been reached."""
        if not next(self._chunks, False):
            return False
        usual = self._budget.usual_seconds
        if usual < math.inf and self._seconds() >= usual * self._searchers[0].doubt():
            self.stop()
        return not self._ended

    def stop(self) -> None:
        self._ended = True

    def result(self) -> SearchResult:
        """What has been found so far. It needs one `advance`."""
        return summarise(self._searchers[0].findings(self._searchers), self._seconds())

    def news(self) -> SearchResult | None:
        """The result so far, if it is time to report progress."""
        if perf_counter() < self._next_info:
            return None
        self._next_info = perf_counter() + _INFO_SECONDS
        return self.result()

    def _is_stopped(self) -> bool:
        return self._ended

    def _seconds(self) -> float:
        return perf_counter() - self._started
