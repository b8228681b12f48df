"""The engine as a process: its standard streams, its threads and its exit."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NoReturn

from shrine_ai import __version__
from shrine_ai._base.console import report_lost_output
from shrine_ai._protocol.opening import Opening, Send, Speaker, Talking
from shrine_ai._protocol.options import OPTIONS
from shrine_ai._seam.declaring import AUTHOR, MOST_LINE_BYTES, handshake


def serve() -> NoReturn:
    """Speaks the protocol until `quit`, the end of input, or the loss of standard output."""
    send = open_output()
    if sys.stdin.isatty() and sys.stderr:
        print("Shrine AI. Type `help` here, or run `shrine-ai --help`.", file=sys.stderr)
    converse(Speaker(handshake(f"Shrine AI {__version__}", AUTHOR, OPTIONS), _new_talk), send)
    leave()


def _new_talk(greeting: str, send: Send) -> Talking:
    from shrine_ai._protocol.talk import Talk

    return Talk(greeting, send)


def open_output() -> Send:
    """Readies the process to speak in lines. Any thread may send one, and waits for the reader."""
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core
    if sys.stdin is None or sys.stdout is None:
        leave()
    output, lock = sys.stdout.buffer, threading.Lock()

    def send(text: str) -> None:
        with lock:
            try:
                output.write(text.encode(errors="replace") + b"\n")
                output.flush()
            except OSError as error:  # a reader that has left is no fault
                leave(1 if report_lost_output(error) else 0)

    return send


def converse(speaker: Speaker, send: Send) -> Opening:
    opening = Opening(speaker, send)
    opening.run(line for line, _ in input_byte_lines())
    return opening


def input_byte_lines() -> Iterator[tuple[bytes, bool]]:
    return _lines(_take_stdin())


def leave(status: int = 0) -> NoReturn:
    # All output is flushed already. An ordinary exit would tear down LLVM under a compiling thread.
    os._exit(status)


def _take_stdin() -> BinaryIO:
    """On Windows, loading a DLL waits for any read of descriptor 0, so we read from a copy."""
    private = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return open(private, "rb")


def _lines(stream: BinaryIO) -> Iterator[tuple[bytes, bool]]:
    """Each line, and whether it is too long, in which case only its start is kept."""
    with suppress(OSError):
        while line := stream.readline(MOST_LINE_BYTES + 1):
            too_long = len(line) > MOST_LINE_BYTES and not line.endswith(b"\n")
            yield line, too_long
            while line and not line.endswith(b"\n") and too_long:
                line = stream.readline(MOST_LINE_BYTES)
