"""The start of a talk, which waits for neither NumPy nor the compiler. They load meanwhile."""

import gc
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import cache, partial
from itertools import chain
from typing import NamedTuple, Protocol

from shrine_ai._base.errors import ShrineError
from shrine_ai._base.notices import when_compiling
from shrine_ai._seam.declaring import ERROR, HELP_TEXT, LAST_WORDS

Send = Callable[[str], None]

_COMPILING = "info string compiling for this machine; only the first start takes this long"


class Talking(Protocol):
    def preload(self) -> None: ...

    def run(self, lines: Iterable[bytes]) -> None: ...


class Speaker(NamedTuple):
    handshake: str
    new_talk: Callable[[str, Send], Talking]  # from the handshake. It imports what is slow


class Opening:
    def __init__(self, speaker: Speaker, send: Send) -> None:
        self._speaker, self._send = speaker, send
        self._talk: Talking | None = None
        self._has_tried = threading.Event()
        self._loader = threading.Thread(target=self._load, daemon=True)

    def run(self, lines: Iterator[bytes]) -> None:
        """Until `quit` or the end of input. The talk takes over at the first line that needs it."""
        for line in lines:
            name, *_ = [*line.decode("utf-8-sig", "replace").lower().split(maxsplit=1), ""]
            if name == "quit":
                return
            if name in ("ugi", "help"):
                self._send(self._speaker.handshake if name == "ugi" else HELP_TEXT)
            if self._loader.ident is None:  # not sooner, so that it cannot slow the handshake
                self._loader.start()
            if name not in ("ugi", "help", "stop", "") and (talk := self._talk_for(name)):
                talk.run(chain([line], lines))
                return

    def close(self) -> None:
        """Makes an ordinary exit safe, which would tear down LLVM under a compiling thread."""
        if self._loader.ident is not None:
            self._loader.join()

    def _talk_for(self, command: str) -> Talking | None:
        try:
            with saying_if_compiling(self._send):
                self._has_tried.wait()  # two threads that import one package can meet it half made
                return self._talk or self._speaker.new_talk(self._speaker.handshake, self._send)
        except Exception as error:  # such as a damaged library
            self._send(f"{ERROR}{reason_of(error)}\n{LAST_WORDS.get(command, '')}".rstrip())
            return None

    def _load(self) -> None:
        """Gets a head start. Whatever fails here fails again, and is reported, when needed."""
        gc.disable()  # collecting as it goes would slow importing and compiling
        with suppress(Exception):
            try:
                self._talk = self._speaker.new_talk(self._speaker.handshake, self._send)
            finally:
                gc.freeze()  # a collection that walked all Numba's objects could lose on time
                self._has_tried.set()
            self._talk.preload()
        gc.freeze()
        gc.enable()


def saying_if_compiling(send: Send) -> AbstractContextManager[None]:
    return when_compiling(partial(_say_once, send))


@cache
def _say_once(send: Send) -> None:
    send(_COMPILING)


def reason_of(error: Exception) -> str:
    """On one line."""
    is_ours = isinstance(error, ShrineError)
    return " ".join((str(error) if is_ours else f"{type(error).__name__}: {error!s:.200}").split())
