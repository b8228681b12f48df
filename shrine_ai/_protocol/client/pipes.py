"""A child's stdin and stdout, written and read with timeouts."""

import contextlib
import os
import queue
import select
import sys
import threading
import time
from typing import IO, Protocol

CHUNK = 1 << 16
_VIGIL = 100e-6  # seconds
_NAPS = 8  # reads that sleep at once, after a vigil in vain


class Pipes(Protocol):
    """Owns both streams. Timeouts are in seconds, and raise TimeoutError."""

    def write(self, data: bytes, timeout: float) -> None:
        """Input for a child that has ended is dropped: the next `read` reports the end."""

    def read(self, timeout: float) -> bytes:
        """Whatever has arrived, or no bytes at the end of the output."""

    def end_input(self) -> None:
        """Closes the child's stdin. Nothing may be written afterwards."""

    def close(self) -> None: ...


class ThreadedPipes:
    """For Windows, where a pipe cannot be polled: a thread blocks on each."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        # Both queues are bounded, so that a flood or a deaf child cannot fill the memory.
        self._outgoing: queue.Queue[bytes] = queue.Queue(64)
        self._incoming: queue.Queue[bytes] = queue.Queue(64)
        self._closed = self._ended = self._input_ended = False
        threading.Thread(target=self._feed, args=(stdin,), daemon=True).start()
        threading.Thread(target=self._collect, args=(stdout,), daemon=True).start()

    def write(self, data: bytes, timeout: float) -> None:
        try:
            self._outgoing.put(data, timeout=timeout)
        except queue.Full:
            raise TimeoutError from None

    def read(self, timeout: float) -> bytes:
        if self._ended:
            return b""
        deadline = time.monotonic() + timeout
        while True:
            left = max(0, deadline - time.monotonic())
            with contextlib.suppress(queue.Empty):
                chunk = self._incoming.get(timeout=min(left, 0.2))  # Ctrl-C cannot end this wait
                self._ended = not chunk
                return chunk
            if not left:
                raise TimeoutError

    def end_input(self) -> None:
        self._input_ended = True
        with contextlib.suppress(queue.Full):
            self._outgoing.put_nowait(b"")  # wakes the feeder

    def close(self) -> None:
        self._closed = True
        self.end_input()
        with contextlib.suppress(queue.Empty):
            while True:
                self._incoming.get_nowait()

    def _feed(self, stdin: IO[bytes]) -> None:
        with stdin:
            while not (self._input_ended and self._outgoing.empty()):
                data = self._outgoing.get()
                with contextlib.suppress(OSError):
                    while data:
                        data = data[os.write(stdin.fileno(), data) :]

    def _collect(self, stdout: IO[bytes]) -> None:
        with stdout:
            while not self._closed:
                chunk = stdout.read(CHUNK)
                self._incoming.put(chunk)
                if not chunk:
                    return


if sys.platform == "win32":
    open_pipes = ThreadedPipes
else:

    class PolledPipes:
        """A question and its answer take no switch of threads."""

        def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
            self._stdin, self._stdout = stdin, stdout
            os.set_blocking(stdin.fileno(), False)
            self._writable, self._readable = select.poll(), select.poll()
            self._writable.register(stdin, select.POLLOUT)
            self._readable.register(stdout, select.POLLIN)
            self._naps_left = 0

        def write(self, data: bytes, timeout: float) -> None:
            deadline = time.monotonic() + timeout
            while data:
                try:
                    data = data[os.write(self._stdin.fileno(), data) :]
                except BlockingIOError:
                    if not self._writable.poll(1000 * max(0, deadline - time.monotonic())):
                        raise TimeoutError from None
                except BrokenPipeError:
                    return

        def read(self, timeout: float) -> bytes:
            if not self._comes_at_once() and not self._readable.poll(1000 * timeout):
                raise TimeoutError
            return os.read(self._stdout.fileno(), CHUNK)

        def _comes_at_once(self) -> bool:
            """Waking an idle core takes longer than an instant engine's answer, so we stay up."""
            if self._naps_left:
                self._naps_left -= 1
                return False
            deadline = time.perf_counter() + _VIGIL
            while not self._readable.poll(0):
                if time.perf_counter() > deadline:
                    self._naps_left = _NAPS
                    return False
                os.sched_yield()
            return True

        def end_input(self) -> None:
            self._stdin.close()

        def close(self) -> None:
            self._stdin.close()
            self._stdout.close()

    open_pipes = PolledPipes
