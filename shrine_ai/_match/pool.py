"""Playing games side by side, and taking their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from shrine_ai._game.records import GameRecord
from shrine_ai._match.plan import game_number

_WAITING_PER_JOB = 200  # finished games that may wait behind a slow one


class Pool(Protocol):
    """Referees at work on one plan."""

    @property
    def size(self) -> int:
        """How many games may be under way at once."""

    def submit(self, number: int) -> None: ...

    def collect(self) -> GameRecord:
        """Waits for any submitted game to end."""


def play_in_order(
    pool: Pool, numbers: Iterable[int], is_ready: Callable[[int], bool] = lambda _: True
) -> Iterator[GameRecord]:
    """Yields the games in the order of `numbers`, whichever ends first.

    A game's length depends on its result, so a test that counted games as they ended would be
    biased whenever it stopped. A game that is not ready waits for earlier ones to be yielded.
    """
    unplayed = iter(numbers)
    number = next(unplayed, None)
    submitted: deque[int] = deque()
    finished: dict[int, GameRecord] = {}
    while True:
        while len(submitted) - len(finished) < pool.size:
            if len(finished) >= _WAITING_PER_JOB * pool.size:
                break
            if number is None or not is_ready(number):
                break
            pool.submit(number)
            submitted.append(number)
            number = next(unplayed, None)
        if not submitted:
            return
        if submitted[0] in finished:
            yield finished.pop(submitted.popleft())
        else:
            record = pool.collect()
            finished[game_number(record)] = record
