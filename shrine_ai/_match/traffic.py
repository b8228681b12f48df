"""The log of all that is said to and by the engines. Only the match's own process writes it."""

import codecs
import contextlib
import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeAlias

from shrine_ai._base.files import append_whole, make_private, open_file
from shrine_ai._base.locks import unless_in_use
from shrine_ai._match.errors import MatchError

Log: TypeAlias = Callable[[str], None]  # takes whole lines

_MAX_WAITING = 1 << 25  # characters
_FIRST_LINE = re.compile(rb"[0-9]+\.[0-9]{3} (start|game [0-9]+) |\([0-9]+ lines came too fast")


class Traffic:
    """A job's lines on their way to the log. Adding never waits, as an engine's clock may run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lines: deque[str] = deque()
        self._length = self._dropped = 0

    def add(self, line: str) -> None:
        with self._lock:
            self._lines.append(line)
            self._length += len(line)
            while self._length > _MAX_WAITING:
                self._length -= len(self._lines.popleft())
                self._dropped += 1

    def take(self) -> str:
        with self._lock:
            lines, dropped = self._lines, self._dropped
            self._lines, self._length, self._dropped = deque(), 0, 0
        return f"({dropped} lines came too fast to keep)\n" * bool(dropped) + "".join(lines)


@contextlib.contextmanager
def open_log(path: str | None, on_notice: Callable[[str], None]) -> Iterator[Log | None]:
    """The log shows both hands, so it is its owner's alone."""
    if path is None:
        yield None
        return

    def write(lines: str) -> None:
        try:
            append_whole(stream, lines.encode(errors="replace"))
        except OSError as error:
            raise MatchError(f"cannot write the log {path}: {error.strerror}") from None

    try:
        with unless_in_use(path):
            _refuse_other_files(path)
            stream = open_file(path, "ab", private=True)
    except OSError as error:
        raise MatchError(f"cannot open the log {path}: {error.strerror}") from None
    with stream:
        if make_private(path):
            on_notice(f"{path} shows both hands, so now only you can read it")
        yield write


def _refuse_other_files(path: str) -> None:
    if os.path.isfile(path):
        with open(path, "rb") as stream:
            start = stream.read(4096).removeprefix(codecs.BOM_UTF8).lstrip()
        if start and not _FIRST_LINE.match(start):
            raise MatchError(f"{path} is not a log of a match, and is not empty; it is unchanged")
