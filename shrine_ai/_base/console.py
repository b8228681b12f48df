"""Writing to the standard streams, whatever their encoding and wherever they lead."""

import codecs
import errno
import io
import os
import re
import sys
from contextlib import suppress
from typing import Any, TextIO, cast

_STAND_INS = {"♥": "r", "♠": "b", "±": "+-"}
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
# Controls, and the marks that turn text round. A progress bar starts each write with a return.
_ORDERS = re.compile(r"[\0-\10\13\14\16-\37\177-\237\u202a-\u202e\u2066-\u2069]|(?<!\A)\r(?!\n)")


def allow_any_text() -> None:
    """What the output's encoding lacks becomes a letter if it is a suit, and otherwise `?`."""
    codecs.register_error("shrine-ai", _stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="shrine-ai")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(sign, "?") for sign in lacking), error.end


class _TextOnlyStream:
    """Passes text on, with a `?` for each character that a terminal would take for an order."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # by which click would go round us
            raise AttributeError(name)
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        return self._stream.write(_ORDERS.sub("?", text))


def print_only_text() -> None:
    """From now on no name of a file or a player, wherever it is printed, can steer the terminal."""
    for name in ("stdout", "stderr"):
        if stream := getattr(sys, name):
            setattr(sys, name, _TextOnlyStream(stream))


class _ForgivingStream:
    """Passes text on, and drops what cannot be written."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


def forgive_lost_stderr() -> None:
    """Progress and notices are not worth a command's work: closed or full, stderr ends nothing."""
    if sys.stderr is None:
        # This also takes descriptor 2, which would otherwise go to the next file that we open.
        sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    elif sys.stderr is sys.__stderr__:
        sys.stderr = _ForgivingStream(cast(TextIO, sys.stderr))


def report_lost_output(error: OSError) -> bool:
    """If a full or failing disk refused a write, says so in one line and returns True."""
    if error.errno not in _DISK_FAULTS or error.filename:
        return False
    with suppress(OSError):
        print(f"Error: cannot write the output: {error.strerror}", file=sys.stderr, flush=True)
    # Python would try the unwritten text again as it exits, and complain at length.
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
    return True


def say(text: str = "", end: str = "\n") -> None:
    print(text, end=end, flush=True)


def chance(winrate: float, margin: float) -> str:
    return f"{100 * winrate:5.1f}% ± {100 * margin:.1f}"
