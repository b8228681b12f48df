"""The saved games: a folder with a record file for each, rewritten after every move."""

import os
import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from os.path import isfile  # which, unlike Path.is_file, raises nothing for a name too long
from pathlib import Path
from typing import IO

from shrine_ai import GameRecord, RecordError
from shrine_ai._base.errors import ErrorCode
from shrine_ai._base.files import make_private, move_file, remove_file, replace_file
from shrine_ai._base.locks import unless_in_use
from shrine_ai._board.saved import is_board
from shrine_ai._game.records import TornRecordError, open_records, scan_records

# The shelves: folders within that of the games.
UNTOUCHED = "untouched"  # the last deal in which the person has not yet chosen a move
DELETED = "deleted"
OPENED = "opened"  # single games of other files
COACH = "coach"  # no games, but what practice and progress keep

_OWN_ID = re.compile(r"\d{8}-\d{6}-[0-9a-f]{8}")
_SUFFIX = ".jsonl"
_NOT_GAMES = (".tmp", ".ini", ".db")  # our own drafts, and what Windows leaves in a folder
_HEAD = 1 << 16  # bytes, in which any record names its position

# Windows neither replaces nor moves a file that is open, so readers and writers take turns.
_turn = threading.RLock()


class MissingGameError(RecordError):
    code = ErrorCode.NOT_FOUND


@contextmanager
def in_plain_words(stream: IO[bytes], name: str) -> Iterator[None]:
    """Spares a player the parser's account of a file that never was a record."""
    head = stream.read(_HEAD).replace(b"\0", b"")  # so that UTF-16 is still told its cause
    stream.seek(0)
    try:
        yield
    except RecordError:
        if b'"position"' in head or not head.strip():
            raise
        raise RecordError(
            f"{name} is not a game of Shrine; games come from Save at this table, or from a match"
        ) from None


class SavedGames:
    """A game's id is its file's name, less any ".jsonl". People may rename the files at will."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def shelf(self, name: str) -> "SavedGames":
        """Games that are kept apart, in a folder within this one."""
        return SavedGames(self.folder / name)

    def ids(self) -> list[str]:
        """The game played last comes first."""
        found = {
            path.name.removesuffix(_SUFFIX)
            for path in self.folder.glob("*")
            if not path.name.startswith(".") and path.suffix not in _NOT_GAMES and isfile(path)
        }
        return sorted(found, key=lambda game_id: (self.saved_at(game_id), game_id), reverse=True)

    def holds(self, game_id: str) -> bool:
        path = self.path(game_id)
        return path.parent == self.folder and isfile(path)

    def saved_at(self, game_id: str) -> float:
        with suppress(OSError):
            return self.path(game_id).stat().st_mtime
        return 0.0

    def open(self, game_id: str) -> IO[bytes]:
        """For a file of many games, which the table never rewrites."""
        return open_records(self._existing(game_id))

    def first(self, game_id: str) -> tuple[GameRecord, bool]:
        """A file's first game, and whether another follows. The rest is not read."""
        name = self.path(game_id).name
        with _turn, self.open(game_id) as stream, in_plain_words(stream, name):
            records = scan_records(stream, name)
            if not (found := next(records, None)):
                raise RecordError(f"{name} holds no games")
            try:
                return found[1], next(records, None) is not None
            except TornRecordError:
                return found[1], True

    def read(self, game_id: str) -> GameRecord:
        record, has_more = self.first(game_id)
        if has_more:
            raise RecordError(f"{self.path(game_id).name} holds several games, not one")
        return record

    def new_id(self) -> str:
        return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"

    def store(self, game_id: str, record: GameRecord) -> None:
        """A new file is its owner's alone, and so is any that gives a running game away."""
        with _turn:
            self.folder.mkdir(parents=True, exist_ok=True)
            if _has_secrets(record):
                make_private(self.path(game_id))
            replace_file(self.path(game_id), record.to_line().encode(), private=True)

    def keep_secrets(self) -> None:
        """Shuts others out of each unfinished game that was copied in, or saved open to all."""
        for shelf in (self, self.shelf(OPENED)):
            for game_id in shelf.ids():
                with suppress(OSError, RecordError):
                    path = shelf.path(game_id)
                    if path.stat().st_mode & 0o077 and _has_secrets(shelf.first(game_id)[0]):
                        make_private(path)

    def give_name(self, game_id: str, name: str | None) -> None:
        """The game keeps its place in the list."""
        with unless_in_use(self._existing(game_id)):
            pass  # first, or a match that ends meanwhile would lose the games that we did not read
        with _turn:
            saved = self.saved_at(game_id)
            self.store(game_id, replace(self.read(game_id), name=name))
            os.utime(self.path(game_id), (saved, saved))

    def move(self, game_id: str, other: "SavedGames") -> str:
        """Returns the game's id there, which is another only if this one is taken."""
        with _turn:
            path = self._existing(game_id)
            other.folder.mkdir(parents=True, exist_ok=True)
            to = other.folder / path.name
            if other.holds(game_id) or os.path.lexists(to):
                game_id = f"{game_id[:50]} {secrets.token_hex(4)}"
                to = other.path(game_id)
            _move(path, to)
            return game_id

    def erase_own(self, but: str | None) -> None:
        """Erases the files that have the names which we give. A person's own are left."""
        for game_id in filter(_OWN_ID.fullmatch, self.ids()):
            if game_id != but:
                with _turn, suppress(OSError):
                    remove_file(self.path(game_id))

    def complaint(self, error: OSError) -> str:
        return f"The game cannot be saved in {self.folder}: {error.strerror}."

    def path(self, game_id: str) -> Path:
        usual, renamed = self.folder / (game_id + _SUFFIX), self.folder / game_id
        return renamed if isfile(renamed) and not isfile(usual) else usual

    def _existing(self, game_id: str) -> Path:
        if not self.holds(game_id):
            raise MissingGameError("there is no such saved game")
        return self.path(game_id)


def _move(path: Path, to: Path) -> None:
    """A relative link is made anew, so that it leads to the same file from its new folder."""
    if not path.is_symlink() or path.readlink().is_absolute():
        move_file(path, to)
        return
    target = path.parent / path.readlink()
    with unless_in_use(path):
        to.symlink_to(os.path.relpath(target.parent.resolve() / target.name, to.parent.resolve()))
        path.unlink()


def _has_secrets(record: GameRecord) -> bool:
    return record.result is None and (record.seed is not None or is_board(record))
