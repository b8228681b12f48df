"""A match's file of records: counting it, and adding to it so that a kill loses nothing."""

import os
import time
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, Self, TypeAlias

from shrine_ai._base.files import make_private
from shrine_ai._game.record_appender import RecordAppender
from shrine_ai._game.records import (
    GameRecord,
    RecordError,
    TornRecordError,
    open_records,
    scan_records,
)
from shrine_ai._match.plan import Plan, game_number
from shrine_ai._match.tally import Tally
from shrine_ai._match.tuning.tally import new_tally

if TYPE_CHECKING:
    from shrine_ai._match.rejudging import Rejudge

Notice: TypeAlias = Callable[[str], None]

_MANY_TO_JUDGE = 100  # games, which take about a second
_SYNC_INTERVAL = 5.0  # seconds of games that a power cut may cost


def count_games(
    stream: IO[bytes],
    name: str,
    rejudge: "Rejudge | None" = None,
    on_notice: Notice = lambda _: None,
) -> Iterator[Tally]:
    """Yields one and the same tally after each game. With `rejudge`, all luck is our judge's."""
    tally = None
    for line, record in scan_records(stream, name):
        try:
            plan = Plan.of(record)
            tally = tally or new_tally(plan)
            if plan != tally.plan:
                raise RecordError(f"a game of another match: {plan.difference(tally.plan)}")
            if rejudge and rejudge.is_due(record):
                record = rejudge(record, plan.deal(game_number(record)))
                if rejudge.judged == _MANY_TO_JUDGE:
                    on_notice(f"Judging the luck in {name}, which has none or another judge's...")
            tally.add(record)
            tally.files = plan.files or tally.files
        except RecordError as error:
            raise RecordError(f"{name}, line {line}: {error}") from None
        yield tally
    if rejudge and rejudge.misfits:
        on_notice(
            f"{name}: no luck is counted in {rejudge.misfits} games that do not fit their seeds"
        )


def read_match(
    path: str | os.PathLike[str],
    on_game: Callable[[Tally], None] = lambda _: None,
    on_notice: Notice = lambda _: None,
) -> Tally:
    """Counts a file, which may belong to a match that is still running.

    Stored luck serves if it is all one judge's. If not, the count starts again with a new tally.
    """
    name, tally = os.fspath(path), None
    with open_records(path) as stream:
        for afresh in (False, True) if stream.seekable() else (True,):
            if stream.seekable():
                stream.seek(0)
            try:
                for tally in count_games(
                    stream, name, new_rejudge() if afresh else None, on_notice
                ):
                    if not tally.has_one_judge:
                        break
                    on_game(tally)
            except TornRecordError as error:
                on_notice(f"{error}, and is left out")
            if tally and tally.has_one_judge:
                return tally
            if tally is None:
                break
    raise RecordError(f"{name} holds no games")


def new_rejudge() -> "Rejudge":
    from shrine_ai._match.rejudging import Rejudge  # not above: stored luck needs no Numba

    return Rejudge()


class MatchFile:
    """Locks a file and counts it. Nothing in it changes before `resume` has accepted the plan."""

    def __init__(self, path: str | os.PathLike[str], on_notice: Notice = lambda _: None) -> None:
        self.tally: Tally | None = None  # of the games that were there
        self._torn: TornRecordError | None = None
        self._synced = time.monotonic()
        self._file = RecordAppender(path)
        if not self._file.is_regular:
            return
        try:
            with self._file.reader() as stream:
                for tally in count_games(stream, self._file.name, new_rejudge(), on_notice):
                    self.tally = tally
        except TornRecordError as error:
            self._torn = error
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def check(self, plan: Plan) -> None:
        if self.tally and self.tally.plan != plan:
            difference = self.tally.plan.difference(plan)
            raise RecordError(
                f"{self._file.name} holds another match, in which {difference}; it is unchanged"
            )

    def resume(self, plan: Plan, on_notice: Notice = lambda _: None) -> Tally:
        self.check(plan)
        if make_private(self._file.name):
            on_notice(f"{self._file.name} holds the match's seed, so now only you can read it")
        if self._torn:
            self._file.drop_last(self._torn.length)
            on_notice(f"{self._torn}, and is dropped")
        self._file.append(b"")  # ends its last line
        return self.tally or new_tally(plan)

    def append(self, record: GameRecord) -> None:
        is_due = time.monotonic() > self._synced + _SYNC_INTERVAL
        self._file.append(record.to_line().encode(), sync=is_due)
        if is_due:
            self._synced = time.monotonic()
