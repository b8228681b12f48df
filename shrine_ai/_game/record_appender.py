"""Adding to a file of records, as its only writer."""

import os
import stat
from contextlib import ExitStack
from functools import partial
from typing import IO, Self

from shrine_ai._base.files import FileName, append_whole, open_file
from shrine_ai._game.records import RecordError


class RecordAppender:
    """Opens and locks a file. A new one is private, since a record shows every card."""

    def __init__(self, path: FileName, patience: float = 0) -> None:
        from shrine_ai._base.locks import opened_alone  # not above: filelock is slow to import

        self.name = os.fspath(path)
        with ExitStack() as stack:
            try:
                # A pipe or a device can only be written.
                self.is_regular = not os.path.exists(path) or stat.S_ISREG(os.stat(path).st_mode)
                open_it = partial(open_file, path, "a+b" if self.is_regular else "ab", private=True)
                opened = opened_alone(open_it, patience) if self.is_regular else open_it()
                self._file = stack.enter_context(opened)
            except BlockingIOError:
                message = f"{self.name} is in use by a match that is still running"
                raise RecordError(message) from None
            except OSError as error:
                raise RecordError(f"cannot open {self.name}: {error.strerror}") from None
            self.close = stack.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def status(self) -> os.stat_result:
        return os.fstat(self._file.fileno())

    def reader(self, start: int = 0) -> IO[bytes]:
        """The file's text from that byte on."""
        self._file.seek(start)
        return open(self._file.fileno(), "rb", closefd=False)

    def drop_last(self, length: int) -> None:
        self._file.truncate(self.status().st_size - length)

    def append(self, lines: bytes, *, sync: bool = False) -> None:
        """Adds all the lines or none. `sync` waits for the disk."""
        try:
            append_whole(self._file, b"\n" * self._lacks_line_end() + lines)
            if sync and self.is_regular:
                os.fsync(self._file.fileno())
        except OSError as error:
            raise RecordError(f"cannot write {self.name}: {error.strerror}") from None

    def _lacks_line_end(self) -> bool:
        if not self.is_regular or not self._file.seek(0, os.SEEK_END):
            return False
        self._file.seek(-1, os.SEEK_END)
        return self._file.read(1) not in (b"\n", b"\r")
