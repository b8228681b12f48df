"""The order of commands. Most wait their turn; `stop`, `quit` and `isready` reach a search."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import SimpleQueue

from shrine_ai._protocol.limits import is_infinite

MAX_LINE_BYTES = 1 << 20


@dataclass(eq=False, slots=True)
class Command:
    name: str  # in lower case
    arguments: str
    too_long: bool
    stop: threading.Event = field(init=False)  # only a `go` has one


class Inbox:
    """One thread calls `receive`, and another iterates over the commands and carries them out."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._queue: SimpleQueue[Command | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._searching = False
        # Commands, running or waiting, that something later may yet act on.
        self._unstopped: set[Command] = set()
        self._endless: list[Command] = []
        self._unanswered: set[Command] = set()

    def receive(self, lines: Iterable[tuple[str, bool]]) -> None:
        try:
            for line, too_long in lines:
                words = line.replace("\ufeff", "").split(None, 1) or [""]
                name, arguments = words[0].lower(), "".join(words[1:]).rstrip()
                if not name and not too_long:
                    continue
                with self._lock:
                    self._admit(Command(name, arguments, too_long))
                if name == "quit":
                    break
        finally:
            self._stop_endless()
            self._queue.put(None)

    def __iter__(self) -> Iterator[Command]:
        while command := self._queue.get():
            if command.name != "isready" or self._claim(command):
                yield command
            with self._lock:
                self._unstopped.discard(command)

    @contextmanager
    def searching(self) -> Iterator[None]:
        """Meanwhile `isready` is answered at once, even one that is waiting already."""
        with self._lock:
            self._searching = True
            for _ in self._unanswered:
                self._send("readyok")
            self._unanswered.clear()
        try:
            yield
        finally:
            self._searching = False

    def _admit(self, command: Command) -> None:
        if command.name in ("stop", "quit"):
            while self._unstopped:
                self._unstopped.pop().stop.set()
            return
        if command.name != "isready":
            self._stop_endless()
        elif self._searching:
            self._send("readyok")
            return
        else:
            self._unanswered.add(command)
        if command.name == "go":
            command.stop = threading.Event()
            self._unstopped.add(command)
            if is_infinite(command.arguments):
                self._endless.append(command)
        self._queue.put(command)

    def _stop_endless(self) -> None:
        while self._endless:
            self._endless.pop().stop.set()

    def _claim(self, isready: Command) -> bool:
        with self._lock:
            unanswered = isready in self._unanswered
            self._unanswered.discard(isready)
        return unanswered
