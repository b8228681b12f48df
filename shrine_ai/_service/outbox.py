"""Replies on their way out."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from shrine_ai._base.errors import error_json
from shrine_ai._service.lanes import Lane

MOST_UNREAD = 1 << 23  # characters
_MOST_UNREAD_FOR_PROGRESS = 1 << 16

Reply = dict[str, Any]


class Outbox:
    """Holds enough for a client that writes many requests before it reads, and then makes wait."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._unread = Lane("replies", MOST_UNREAD)

    def reply(self, id_: object, answer: Callable[[], Reply]) -> None:
        """Sends the answer or its error. Any error, even a MemoryError, ends one request alone."""
        try:
            line = _encode({"id": id_} | answer())
        except Exception as error:
            self.refuse(id_, error)
        else:
            self._send(line)

    def refuse(self, id_: object, error: Exception) -> None:
        self._send(_encode({"id": id_} | error_json(error)))

    def progress(self, id_: object, news: Reply) -> None:
        if self._unread.backlog <= _MOST_UNREAD_FOR_PROGRESS:
            self._send(_encode({"id": id_, "progress": True} | news))

    def close(self) -> None:
        self._unread.close()

    def _send(self, line: str) -> None:
        self._unread.add(partial(self._write, line), len(line))


def _encode(reply: Reply) -> str:
    try:
        line = msgspec.json.encode(reply).decode()
    except UnicodeEncodeError:  # a client's text with half a surrogate pair
        return json.dumps(reply, default=msgspec.json.decode)
    for separator in "\x85\u2028\u2029":  # some readers end a line at these
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line
