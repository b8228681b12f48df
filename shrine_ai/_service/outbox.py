"""Replies on their way out."""

import json
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec

from shrine_ai._base.errors import ShrineError, excerpt

MOST_UNREAD = 1 << 23  # characters
_MOST_UNREAD_FOR_PROGRESS = 1 << 16

Reply = dict[str, Any]


class Outbox:
    """Holds enough for a client that writes many requests before it reads, and then makes wait."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._lines: deque[str] = deque()
        self._unread = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._deliver, name="shrine-replies", daemon=True).start()

    def send(self, reply: Reply) -> None:
        if "progress" in reply and self._unread > _MOST_UNREAD_FOR_PROGRESS:
            return
        line = _encode(reply)
        with self._changed:
            self._changed.wait_for(lambda: self._unread < MOST_UNREAD)
            self._lines.append(line)
            self._unread += len(line)
            self._changed.notify_all()

    def flush(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._unread)

    def _deliver(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines)
                line = self._lines.popleft()
            self._write(line)
            with self._changed:
                self._unread -= len(line)
                self._changed.notify_all()


def refusal(error: Exception) -> Reply:
    """Any error, even a MemoryError, ends one request and no other."""
    if isinstance(error, ShrineError):
        return {"error": str(error)}
    return {"error": f"{type(error).__name__}: {excerpt(str(error))}"}


def _encode(reply: Reply) -> str:
    try:
        line = msgspec.json.encode(reply).decode()
    except UnicodeEncodeError:  # a client's text with half a surrogate pair
        return json.dumps(reply)
    for separator in "\x85\u2028\u2029":  # some readers end a line at these
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line
