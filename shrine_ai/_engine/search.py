"""One search under way, which its owner advances a slice at a time."""

from typing import Self

from shrine_ai._base.errors import SearchError
from shrine_ai._base.public import public
from shrine_ai._engine.results import SearchResult, summarise
from shrine_ai._engine.searchers import Searchers
from shrine_ai._seam.searching import ENDED, GOING, NEWS, Nets


@public
class Search:
    """From `Engine.start`. Where the slices fall, and which thread takes each, changes nothing.

    The end of a `with` block stops it.
    """

    def __init__(self, searchers: Searchers, nets: Nets) -> None:
        self._searchers: Searchers | None = searchers
        self._nets, self._steps = nets, searchers.steps(nets)
        self.deadline = float(searchers.memory["deadline"]) / 1000  # by `perf_counter`
        self._has_begun = self._has_news = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def advance(self) -> bool:
        """Searches for a millisecond or so. False once it has ended."""
        self._own_searchers()
        status, self._has_begun = next(self._steps, ENDED), True
        self._has_news |= status == NEWS
        return status in (GOING, NEWS)

    def stop(self) -> None:
        if self._searchers:
            self._searchers.stop()

    def result(self) -> SearchResult:
        """What has been found so far."""
        if not self._has_begun:
            self.advance()
        searchers = self._own_searchers()
        searchers.gather(self._nets)
        return summarise(searchers.memory["findings"])

    def news(self) -> SearchResult | None:
        """The result so far, if it is time to report progress."""
        has_news, self._has_news = self._has_news, False
        return self.result() if has_news else None

    def _give_way(self) -> None:
        """The engine needs its memory and its threads for another search."""
        self.stop()
        self._searchers, self._steps = None, iter(())

    def _own_searchers(self) -> Searchers:
        if not self._searchers:
            raise SearchError("the engine has since started another search")
        return self._searchers
