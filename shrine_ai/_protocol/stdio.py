"""The engine as a process: its standard streams, its threads and its exit."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO, NoReturn

from shrine_ai._base.console import report_lost_output
from shrine_ai._protocol.inbox import MAX_LINE_BYTES, Inbox
from shrine_ai._protocol.interpreter import SHRINE_AI, Identity, Interpreter


def serve() -> NoReturn:
    """Speaks the protocol until `quit`, the end of input, or the loss of standard output."""
    send = open_output()
    if sys.stdin.isatty() and sys.stderr:
        print("Shrine AI. Type `help` here, or run `shrine-ai --help`.", file=sys.stderr)
    converse(SHRINE_AI, send)
    leave()


def open_output() -> Callable[[str], None]:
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


def converse(identity: Identity, send: Callable[[str], None]) -> Interpreter:
    inbox = Inbox(send)
    threading.Thread(target=inbox.receive, args=[input_lines()], daemon=True).start()
    interpreter = Interpreter(identity, inbox, send)
    interpreter.run()
    return interpreter


def input_lines() -> Iterator[tuple[str, bool]]:
    return ((line.decode(errors="replace"), too_long) for line, too_long in input_byte_lines())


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
        while line := stream.readline(MAX_LINE_BYTES + 1):
            too_long = len(line) > MAX_LINE_BYTES and not line.endswith(b"\n")
            yield line, too_long
            while line and not line.endswith(b"\n") and too_long:
                line = stream.readline(MAX_LINE_BYTES)
