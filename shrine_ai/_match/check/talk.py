"""A conversation with an engine under test, which remembers what was said."""

import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NoReturn

from shrine_ai._game.rules import Rules
from shrine_ai._protocol.client.answers import ERROR_PREFIX, read_answer
from shrine_ai._protocol.client.engine_client import (
    READY_TIMEOUT,
    EngineClient,
    EngineOptionError,
)
from shrine_ai._protocol.client.process import EngineError

HANDSHAKE_TIMEOUT = 5.0  # seconds; short, since the program may be no engine at all
_KEPT_LINES = 12
_AFTER_READY = 2.0  # seconds for a response that `readyok` has overtaken


@dataclass
class MismatchError(Exception):
    sent: list[str]
    expected: str
    received: list[str]
    trouble: str = ""  # a crash or a silence, as opposed to a wrong answer


class Talk:
    def __init__(self, command: str, timeout: float, start_timeout: float | None) -> None:
        self._command, self._timeout, self._start_timeout = command, timeout, start_timeout
        self._sent: deque[str] = deque(maxlen=_KEPT_LINES)
        self._received: deque[str] = deque(maxlen=_KEPT_LINES)
        self._client: EngineClient | None = None
        self._ready = False

    @property
    def client(self) -> EngineClient:
        """Starts the engine if it is not running."""
        if self._client is None:
            self._received.clear()
            timeout = self._start_timeout or HANDSHAKE_TIMEOUT
            self._client = EngineClient(self._command, timeout=timeout, log=self._note)
        return self._client

    @property
    def received(self) -> list[str]:
        """The latest lines since something was last sent."""
        return list(self._received)

    def begin(self, rules: Rules | None = None) -> None:
        """Sets the rules, and forgets the talk so far. The engine must support them."""
        client = self.client
        self._sent.clear()
        self._received.clear()
        patience = self._timeout if self._ready else self._start_timeout or READY_TIMEOUT
        try:
            client.configure(rules or Rules(), timeout=patience)
        except EngineOptionError as error:
            self.fail(f"the rule options to be accepted, but the engine {error}")
        except EngineError as error:
            self.fail("readyok", str(error))
        self._ready = True
        self._received.clear()

    def supports(self, options: Mapping[str, object]) -> bool:
        """Whether the engine declares these rule options, where they are not the defaults."""
        declared = self.client.options
        try:
            for name, value in options.items():
                if value != Rules().options()[name]:
                    declared[name.lower()].spell(value)
        except (KeyError, EngineOptionError):
            return False
        return True

    def send(self, *lines: str) -> None:
        self._received.clear()
        try:
            self.client.process.send("\n".join(lines), self._timeout)
        except EngineError as error:
            self.fail("the engine to read its input", str(error))

    def until(self, word: str, expected: str, timeout: float | None = None) -> list[str]:
        """The latest lines, up to and including the first that starts with `word`."""
        try:
            read_answer(self.client.process, word, timeout or self._timeout)
        except EngineError as error:
            self.fail(expected, str(error))
        return self.received

    def query(self, question: str, expected: str) -> list[str]:
        """The words of the response."""
        self.send(f"query {question}")
        return self.until("response", expected)[-1].split()[1:]

    def expect_any_response(self, question: str) -> None:
        """An engine that is ready again and still silent has passed the question over."""
        self.send(f"query {question}", "isready")
        expected = "response ..., then readyok"
        said = self.until("readyok", expected)
        if not any(line.split()[0] == "response" for line in said):
            self.until("response", expected, min(self._timeout, _AFTER_READY))

    def expect_response(self, question: str, answer: str) -> None:
        if self.query(question, f"response {answer}") != answer.split():
            self.fail(f"response {answer}")

    def expect_move(self, legal: list[str]) -> list[str]:
        """Awaits exactly one `bestmove`, and returns the lines up to it."""
        expected = f"exactly one bestmove, with one of these and nothing more: {' '.join(legal)}"
        lines = self.until("bestmove", expected)
        if lines[-1].split()[1:] not in [[move] for move in legal]:
            self.fail(expected)
        self.client.process.send("isready")
        after = self.until("readyok", "readyok")
        if sum(bool(re.match(r"bestmove\b", line)) for line in after) > 1:
            self.fail(expected)
        return lines

    def expect_error(self, line: str) -> None:
        self.send(line, "isready")
        expected = f"one line `{ERROR_PREFIX} ...`, then readyok"
        if sum(each.startswith(ERROR_PREFIX) for each in self.until("readyok", expected)) != 1:
            self.fail(expected)

    def expect_exit(self) -> None:
        status = self.client.process.wait(self._timeout)
        if status != 0:
            trouble = "is still running" if status is None else f"exited with status {status}"
            self.fail("the engine to exit with status 0", trouble)
        self.close()

    def fail(self, expected: str, trouble: str = "") -> NoReturn:
        raise MismatchError(list(self._sent), expected, self.received, trouble)

    def close(self) -> None:
        """Ends the engine. The next conversation starts a new one."""
        if self._client:
            self._client.close(0)
        self._client, self._ready = None, False

    def _note(self, arrow: str, line: str) -> None:
        (self._sent if arrow == ">" else self._received).append(line)
