"""Reading what an engine says, up to the line that ends its answer."""

import math
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from shrine_ai._base.errors import excerpt
from shrine_ai._base.numbers import whole_number
from shrine_ai._protocol.client.process import (
    EngineProcess,
    EngineProtocolError,
    EngineTimeoutError,
)

Info: TypeAlias = dict[str, Any]

ERROR_PREFIX = "info string error:"
PATIENCE = 10.0  # seconds past its time, or past `stop`, after which an engine counts as hung
_POLL = 0.02  # seconds between looks at `stop`
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class Answer(NamedTuple):
    words: list[str]  # of its last line, after the first
    info: str  # the last `info` line other than an `info string`, or ""
    complaint: str  # the first error that the engine reported, or ""

    @property
    def move(self) -> str:
        """That of `bestmove`, as the engine spelt it, and not checked."""
        if self.words[:1] in ([], ["none"]):
            raise EngineProtocolError("gave no move" + (self.complaint and f": {self.complaint}"))
        return self.words[0]


def read_answer(
    process: EngineProcess,
    last_word: str,
    timeout: float,
    stop: threading.Event | None = None,
    on_info: Callable[[str], None] | None = None,
) -> Answer:
    """Reads up to the first line that starts with `last_word`. Sends `stop` once that is set."""
    lines = (
        process.lines(timeout, last_word)
        if stop is None
        else _lines_until_stopped(process, last_word, timeout, stop)
    )
    info = complaint = ""
    for line in lines:
        words = line.split(None, 2)
        if words[0] == last_word:
            break
        if line.startswith(ERROR_PREFIX):
            complaint = complaint or excerpt(line.removeprefix(ERROR_PREFIX).strip())
        elif words[0] == "info" and words[1:2] != ["string"]:
            info = line
            if on_info:
                on_info(line)
    return Answer(line.split()[1:], info, complaint)


def read_info(line: str) -> Info:
    """An `info` line by its words. `score cp 12` is `cp`, and `pv` is a list of moves."""
    info: Info = {}
    rest = (word for word in line.split()[1:] if word not in ("score", "lowerbound", "upperbound"))
    for name in rest:
        if name in ("pv", "string"):
            info[name] = list(rest) if name == "pv" else " ".join(rest)
        else:
            info[name] = _value(next(rest, ""))
    return info


def _value(word: str) -> int | float | str:
    if (number := whole_number(word)) is not None:
        return number
    return float(word) if _DECIMAL.fullmatch(word) and math.isfinite(float(word)) else word


def _lines_until_stopped(
    process: EngineProcess, awaited: str, timeout: float, stop: threading.Event
) -> Iterator[str]:
    deadline = time.monotonic() + timeout
    while (left := deadline - time.monotonic()) > 0:
        if stop.is_set():
            process.send("stop")
            yield from process.lines(min(left, PATIENCE), awaited)
        with suppress(EngineTimeoutError):
            yield from process.lines(min(left, _POLL))
    raise EngineTimeoutError(f"sent no {awaited} within {timeout:.4g} s")
