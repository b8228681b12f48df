"""Writing records, and walking through a recorded game."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shrine_ai._base.files import replace_file
from shrine_ai._game.game import Game
from shrine_ai._game.record_appender import RecordAppender
from shrine_ai._game.records import GameRecord, RecordError, scan_records

_PATIENCE = 10.0  # seconds for which an append waits for another writer
_REMEMBERED_FILES = 1000
_REMEMBERED_BYTES = 256


class _Appended(NamedTuple):
    """A file as our last append left it, when it was all whole records."""

    size: int
    changed: int
    end: bytes


_appended: dict[tuple[int, int], _Appended] = {}  # by device and inode


def write_records(
    path: str | os.PathLike[str], records: Iterable[GameRecord], *, append: bool = False
) -> None:
    """Replaces a file, or adds to one that holds whole records and nothing else.

    After an error the file is as it was. A new one is its owner's alone.
    """
    data = "".join(map(_line, records)).encode()
    try:
        if append:
            _append(path, data)
        else:
            replace_file(path, data, private=True)
    except OSError as error:
        raise RecordError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def _line(record: GameRecord) -> str:
    if not isinstance(record, GameRecord):
        raise TypeError(f"a record must be a GameRecord, not {type(record).__name__}")
    return record.to_line()


def _append(path: str | os.PathLike[str], data: bytes) -> None:
    with RecordAppender(path, _PATIENCE) as file:
        if file.is_regular:
            try:
                _check(file, _checked_size(file))
            except RecordError:
                _check(file, 0)  # which knows the line's number
        file.append(data)
        if len(_appended) >= _REMEMBERED_FILES:
            _appended.clear()
        now = file.status()
        end = data[-_REMEMBERED_BYTES:]
        _appended[now.st_dev, now.st_ino] = _Appended(now.st_size, now.st_mtime_ns, end)


def _checked_size(file: RecordAppender) -> int:
    """How much need not be read again, because the file has at most grown since our last append."""
    now = file.status()
    before = _appended.get((now.st_dev, now.st_ino))
    if not before or not before.end:
        return 0
    if now.st_size <= before.size and now.st_mtime_ns != before.changed:
        return 0
    with file.reader(before.size - len(before.end)) as stream:
        return before.size if stream.read(len(before.end)) == before.end else 0


def _check(file: RecordAppender, start: int) -> None:
    with file.reader(start) as stream:
        for _ in scan_records(stream, file.name):
            pass


def replay(record: GameRecord, player: int | None = None) -> Iterator[Game]:
    """A new told game at each decision and at the end; with a player, as that player saw it."""
    whole = record.game()
    whole = whole if player is None else whole.view(player)
    game = whole.until(0)
    for item in whole.history():
        if game.mover:
            yield game.copy()
        game.play(item)
    yield game
