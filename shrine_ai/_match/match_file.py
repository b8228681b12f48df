"""A match's file of records: counting it, and adding to it so that a kill loses nothing."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, Self, TypeAlias

from shrine_ai._game.records import (
    GameRecord,
    RecordError,
    TornRecordError,
    open_records,
    scan_records,
)
from shrine_ai._match.plan import Plan, game_number
from shrine_ai._match.tally import Tally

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
            tally = tally or Tally(plan)
            if plan != tally.plan:
                raise RecordError(f"a game of another match: {plan.difference(tally.plan)}")
            if rejudge and rejudge.is_due(record):
                record = rejudge(record, plan.deal(game_number(record)))
                if rejudge.judged == _MANY_TO_JUDGE:
                    on_notice(f"Judging the luck in {name}, which has none or another judge's...")
            tally.add(record)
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
                for tally in count_games(stream, name, _rejudge() if afresh else None, on_notice):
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


def _rejudge() -> "Rejudge":
    from shrine_ai._match.rejudging import Rejudge  # not above: stored luck needs no Numba

    return Rejudge()


class MatchFile:
    """Locks a file and counts it. Nothing in it changes before `resume` has accepted the plan."""

    def __init__(self, path: str | os.PathLike[str], on_notice: Notice = lambda _: None) -> None:
        self.tally: Tally | None = None  # of the games that were there
        self._name = os.fspath(path)
        self._torn: TornRecordError | None = None
        self._synced = time.monotonic()
        self._regular = not os.path.exists(path) or stat.S_ISREG(os.stat(path).st_mode)
        self._stream = open_records(path, "a+b" if self._regular else "ab")
        if not self._regular:  # a pipe or a device, which can only be written
            return
        try:
            _lock(self._stream, self._name)
            self._stream.seek(0)
            for tally in count_games(self._stream, self._name, _rejudge(), on_notice):
                self.tally = tally
        except TornRecordError as error:
            self._torn = error
        except BaseException:
            self._stream.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stream.close()

    def resume(self, plan: Plan, on_notice: Notice = lambda _: None) -> Tally:
        if self.tally and self.tally.plan != plan:
            raise RecordError(
                f"{self._name} holds another match, in which {self.tally.plan.difference(plan)}; "
                "it is unchanged"
            )
        if self._regular:
            end = self._stream.seek(0, os.SEEK_END)
            if self._torn:
                end = self._stream.truncate(end - self._torn.length)
                on_notice(f"{self._torn}, and is dropped")
            self._stream.seek(max(end - 1, 0))
            if self._stream.read(1) not in (b"", b"\n"):
                self._write(b"\n")
        return self.tally or Tally(plan)

    def append(self, record: GameRecord) -> None:
        self._write(record.to_line().encode())

    def _write(self, data: bytes) -> None:
        # Unbuffered, so that the line leaves in one piece and Ctrl-C cannot fall inside it.
        try:
            while data:
                data = data[os.write(self._stream.fileno(), data) :]
            if self._regular and time.monotonic() > self._synced + _SYNC_INTERVAL:
                os.fsync(self._stream.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            raise RecordError(f"cannot write {self._name}: {error.strerror}") from None


def _lock(stream: IO[bytes], name: str) -> None:
    """Keeps a second match out. The system lifts the lock when this process ends, however."""
    try:
        if sys.platform == "win32":
            import msvcrt

            stream.seek(1 << 40)  # a locked byte cannot be read, so lock one that never exists
            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            os.lockf(stream.fileno(), os.F_TLOCK, 0)
    except (BlockingIOError, PermissionError):
        raise RecordError(f"{name} is in use by a match that is still running") from None
    except OSError:
        pass  # a file system without locks
