"""An engine's process: starting it without a shell, exchanging lines, and ending it."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO, TypeAlias

from shrine_ai._base.errors import ErrorCode, ShrineError, excerpt
from shrine_ai._base.own_program import NoProgramError, own_command
from shrine_ai._base.public import public_in
from shrine_ai._base.system_limits import cause_of
from shrine_ai._protocol.client.pipes import CHUNK, Pipes, open_pipes

OUR_ENGINE = "shrine"
_LEVEL_COMMAND = re.compile(rf"{OUR_ENGINE}:(10|[1-9])")
_LAST_LINES = 5  # of stderr, for the message of a crash
MAX_LINE = 1 << 20  # bytes; the longest list of moves takes a tenth of this
LONGEST_WAIT = 2_000_000.0  # seconds; poll() takes a 32-bit count of milliseconds

Command: TypeAlias = str | Sequence[str]
# Called with ">" and each line sent, "<" and each line received, or "!" and each of stderr.
TrafficLog: TypeAlias = Callable[[str, str], None]


@public_in("shrine_ai.ugi")
class EngineError(ShrineError):
    """Something went wrong with an engine that runs as a child process."""

    code = ErrorCode.ENGINE_FAILED


@public_in("shrine_ai.ugi")
class EngineStartError(EngineError):
    """The program cannot be run, or does not complete the handshake."""


@public_in("shrine_ai.ugi")
class EngineCrashError(EngineError):
    """The process ended, or closed its output."""


@public_in("shrine_ai.ugi")
class EngineTimeoutError(EngineError):
    """No answer came in time."""


@public_in("shrine_ai.ugi")
class EngineProtocolError(EngineError):
    """The engine's answer breaks the protocol."""


def split_command(command: Command) -> list[str]:
    """The arguments of a command line. The program `shrine` is our own engine."""
    if not isinstance(command, str):
        words = list(command)
    elif os.path.lexists(os.path.expanduser(command)):  # a bare path needs no quotes
        words = [command]
    else:
        _refuse_cut_path(command)
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if sys.platform == "win32":
            lexer.escape, lexer.quotes = "", '"'
        try:
            words = list(lexer)
        except ValueError as error:
            raise EngineStartError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise EngineStartError("an engine's command is empty")
    if words[0] == OUR_ENGINE or _LEVEL_COMMAND.fullmatch(" ".join(words)):
        return _our_engine(words[1:])
    if words == [f"{OUR_ENGINE}:random"]:
        return _our_engine(words)
    if words[0].startswith(f"{OUR_ENGINE}:"):
        raise EngineStartError(
            f"there is no engine {command!r}: ours are shrine, shrine:1 to shrine:10 "
            "and shrine:random"
        )
    return [os.path.expanduser(words[0]), *words[1:]]


def _our_engine(arguments: list[str]) -> list[str]:
    try:
        return own_command(*arguments)
    except NoProgramError as error:
        raise EngineStartError(str(error)) from None


def is_ours(command: str) -> bool:
    return command.strip().partition(":")[0] == OUR_ENGINE


def _refuse_cut_path(command: str) -> None:
    """Split at its blanks, `~/bot v2/run --fast` would run `~/bot`."""
    for word in list(re.finditer(r"\S+", command))[1:]:
        path = command[: word.end()].lstrip()
        whole, folder = os.path.expanduser(path), os.path.dirname(os.path.expanduser(path))
        if os.path.isfile(whole):
            raise EngineStartError(f"{path!r} is a file with a blank in its path; put it in quotes")
        if os.path.dirname(word[0]) and os.path.isdir(folder) and " " in folder.strip():
            raise EngineStartError(f"cannot run {path!r}: its folder has no such file")


class EngineProcess:
    """Lines to and from a child. Only `kill` may be called from a second thread."""

    def __init__(
        self,
        command: Command,
        log: TrafficLog | None = None,
        *,
        log_stderr: bool = False,  # if so, `log` is called from a second thread too
        environment: Mapping[str, str] | None = None,
    ) -> None:
        words = split_command(command)
        self.command = command if isinstance(command, str) else shlex.join(command)
        fixed = _LEVEL_COMMAND.fullmatch(self.command.strip(" \t'\""))
        self.level = int(fixed[1]) if fixed else None  # for the client to set: 4 for `shrine:4`
        self._log = log
        self._stderr_log = log if log_stderr else None
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._stderr_tail = b""
        self._closed = False
        # In a group of its own, the engine misses the user's Ctrl-C and can be killed with its
        # children.
        try:
            self._child = subprocess.Popen(
                words,
                bufsize=0,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except (OSError, ValueError) as error:
            reason = cause_of(error)
            if isinstance(error, FileNotFoundError) and os.path.isfile(words[0]):
                reason += f" (a program in this folder is written ./{words[0]})"
            raise EngineStartError(f"cannot run {words[0]!r}: {reason}") from None
        assert self._child.stdin is not None
        assert self._child.stdout is not None
        self._pipes: Pipes = open_pipes(self._child.stdin, self._child.stdout)
        self._drainer = threading.Thread(
            target=self._drain, args=(self._child.stderr,), daemon=True
        )
        self._drainer.start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def send(self, text: str, timeout: float = 10.0) -> None:
        """Sends one line, or several joined by newlines."""
        if self._closed:
            raise EngineCrashError("has been shut down")
        if self._log:
            for line in text.split("\n"):
                self._log(">", line)
        try:
            self._pipes.write(f"{text}\n".encode(errors="replace"), min(timeout, LONGEST_WAIT))
        except TimeoutError:
            raise EngineTimeoutError("has stopped reading its input") from None

    def lines(self, timeout: float, awaited: str = "answer") -> Iterator[str]:
        """Yields lines, stripped and not blank, until the caller leaves off or time runs out."""
        deadline = time.monotonic() + timeout
        overdue = False
        while True:
            while self._lines:
                line = self._lines.popleft().decode(errors="replace").lstrip("\ufeff").strip()
                if line:
                    if self._log:
                        self._log("<", line)
                    yield line
            try:
                if overdue:
                    raise TimeoutError
                # One look after the deadline: the delay may have been ours.
                left = deadline - time.monotonic()
                overdue = left <= 0
                self._receive(min(max(left, 0), LONGEST_WAIT))
            except TimeoutError:
                if self._child.poll() is not None:  # a child of its own holds the pipe open
                    raise self._crash() from None
                raise EngineTimeoutError(f"sent no {awaited} within {timeout:.4g} s") from None

    def end_input(self) -> None:
        """Closes the engine's stdin. Nothing may be sent afterwards, so close with no grace."""
        self._pipes.end_input()

    def wait(self, timeout: float) -> int | None:
        """The exit status, or None if the process is still running after the timeout."""
        try:
            return self._child.wait(timeout)
        except subprocess.TimeoutExpired:
            return None

    def kill(self) -> None:
        """Ends the process and its children at once. `close` must still be called."""
        if self._closed:
            return
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self.pid, signal.SIGKILL)
            elif self._child.poll() is None:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.pid)], capture_output=True)
        self._child.kill()

    def close(self, grace: float = 1.0) -> None:
        """Sends `quit`, and kills whatever is left after `grace` seconds."""
        if self._closed:
            return
        try:
            if grace:
                with contextlib.suppress(EngineError):
                    self.send("quit", 0)
                    self.wait(grace)
        finally:
            self.kill()
            self._closed = True
            self._pipes.close()
            self._child.wait()
            self._drainer.join(0.5)

    def _receive(self, timeout: float) -> None:
        if self._closed:
            raise EngineCrashError("has been shut down")
        chunk = self._pipes.read(timeout)
        if not chunk:
            if not self._partial:
                raise self._crash()
            chunk = b"\n"
        *whole, self._partial = (self._partial + chunk).split(b"\n")
        if len(self._partial) > MAX_LINE:
            self._partial = b""
            raise EngineProtocolError(f"sent a line of more than {MAX_LINE} bytes")
        self._lines.extend(whole)

    def _drain(self, stderr: IO[bytes]) -> None:
        partial = b""
        with stderr:
            while chunk := stderr.read(CHUNK):
                self._stderr_tail = (self._stderr_tail + chunk)[-4000:]
                if self._stderr_log:
                    whole, _, partial = (partial + chunk).rpartition(b"\n")
                    if len(partial) >= CHUNK:
                        whole, partial = whole + b"\n" + partial, b""
                    self._log_stderr(whole)
        self._log_stderr(partial)

    def _log_stderr(self, text: bytes) -> None:
        if self._stderr_log:
            for line in filter(str.strip, text.decode(errors="replace").splitlines()):
                self._stderr_log("!", line)

    def _crash(self) -> EngineCrashError:
        status = self.wait(1.0)
        self._drainer.join(0.5)
        if status is None:
            message = "closed its output"
        elif status < 0:
            message = f"was killed by signal {-status}"
        else:
            message = f"exited with status {status}"
        lines = map(str.strip, self._stderr_tail.decode(errors="replace").splitlines())
        if last_words := list(filter(None, lines))[-_LAST_LINES:]:
            message += f", saying: {' | '.join(map(excerpt, last_words))}"
        return EngineCrashError(message)
