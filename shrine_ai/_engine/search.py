"""One search under way, which its owner advances a slice at a time."""

import math
from collections.abc import Sequence
from functools import partial
from time import perf_counter
from typing import Self

from shrine_ai._base.errors import SearchError
from shrine_ai._base.public import public
from shrine_ai._engine.clock import Budget
from shrine_ai._engine.results import SearchResult, summarise
from shrine_ai._engine.searchers import Searcher
from shrine_ai._engine.threads import HelperThread, chunks, drive
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.searching import FINDINGS

_FIRST_INFO_SECONDS = 0.1
_INFO_SECONDS = 0.5


@public
class Search:
    """From `Engine.start`. Where the slices fall, and which thread takes each, changes nothing.

    The end of a `with` block stops it.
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
        self._has_begun = self._is_stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def advance(self) -> bool:
        """Searches for a millisecond or so. False once it has ended."""
        if not self._searchers:
            raise SearchError("the engine has since started another search")
        if self._is_stopped and self._has_begun:
            return False
        if not self._has_begun and not self._is_stopped:
            for helper, searcher in zip(self._helpers, self._searchers[1:], strict=False):
                job = partial(drive, searcher, self._share, self.deadline, lambda: self._is_stopped)
                helper.begin(job)
        self._has_begun = True
        if not next(self._chunks, False):
            self._wait_for_helpers()  # who finish their shares
            self._is_stopped = True
        usual = self._budget.usual_seconds
        if usual < math.inf and self._seconds() >= usual * self._searchers[0].doubt:
            self.stop()
        return not self._is_stopped

    def stop(self) -> None:
        self._is_stopped = True
        self._wait_for_helpers()

    def result(self) -> SearchResult:
        """What has been found so far."""
        if not (self._has_begun and self._searchers):
            self.advance()
        findings = new_record(FINDINGS)
        self._searchers[0].report(findings, self._searchers)
        return summarise(findings, self._seconds())

    def news(self) -> SearchResult | None:
        """The result so far, if it is time to report progress."""
        if perf_counter() < self._next_info:
            return None
        self._next_info = perf_counter() + _INFO_SECONDS
        return self.result()

    def _give_way(self) -> None:
        """The engine needs its memory and its threads for another search."""
        self.stop()
        self._searchers = self._helpers = ()

    def _wait_for_helpers(self) -> None:
        for helper in self._helpers:
            helper.finish()

    def _seconds(self) -> float:
        return perf_counter() - self._started
