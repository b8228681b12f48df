"""The referee's side of the protocol: any engine, run as a child process.

    with EngineClient("shrine") as engine:
        engine.configure(Rules(), {"Threads": 2})
        engine.new_game()
        move = engine.go(game.position(game.mover), "nodes 1000", timeout=60).move

Every fault is an `EngineError`. Those after the handshake have messages that follow the engine's
name ("exited with status 3"), and leave the conversation in an unknown state: close the client.
"""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from shrine_ai._base.errors import ErrorCode, excerpt
from shrine_ai._base.numbers import whole_number
from shrine_ai._base.public import public_in
from shrine_ai._game.rules import Rules
from shrine_ai._protocol.client.answers import read_answer
from shrine_ai._protocol.client.process import (
    Command,
    EngineCrashError,
    EngineError,
    EngineProcess,
    EngineProtocolError,
    EngineStartError,
    EngineTimeoutError,
    TrafficLog,
)

__all__ = [
    "EngineClient",
    "EngineCrashError",
    "EngineError",
    "EngineOptionError",
    "EngineProtocolError",
    "EngineStartError",
    "EngineTimeoutError",
    "Option",
    "TimedMove",
]

HANDSHAKE_TIMEOUT = 10.0  # seconds until `ugiok`
READY_TIMEOUT = 300.0  # seconds until `readyok`, which may follow a first-use compile
_MAX_HANDSHAKE_LINES = 10_000


@public_in("shrine_ai.ugi")
class EngineOptionError(EngineError):
    """The engine lacks an option, or refuses its value."""

    code = ErrorCode.BAD_OPTION


@public_in("shrine_ai.ugi")
@dataclass(frozen=True)
class Option:
    """What an `option` line declares. A default that was read from one is text."""

    name: str
    type: str
    default: str | int | bool | None = None
    least: int | None = None
    most: int | None = None
    choices: tuple[str, ...] = ()

    @classmethod
    def parse(cls, line: str) -> Self | None:
        found = re.fullmatch(r"option name (.+?) type (\S+)(.*)", " ".join(line.split()))
        if not found:
            return None
        name, kind, rest = found.groups()
        parts = re.split(r" (default|min|max|var)(?= |$)", rest)[1:]
        pairs = [(key, value.strip()) for key, value in zip(parts[::2], parts[1::2], strict=True)]
        values = dict(pairs)
        least, most = (whole_number(values.get(key, "")) for key in ("min", "max"))
        choices = tuple(value for key, value in pairs if key == "var")
        return cls(name, kind, values.get("default"), least, most, choices)

    def spell(self, value: object) -> str:
        """The value as the engine declared it, if the declaration allows it."""
        text = str(value).lower() if isinstance(value, bool) else str(value)
        choices = ("true", "false") if self.type == "check" else self.choices
        if not text.isprintable():
            allowed = "one line of text"
        elif choices:
            for choice in choices:
                if choice.lower() == text.lower():
                    return choice
            allowed = "one of " + excerpt(", ".join(choices))
        elif self.type != "spin":
            return text
        elif (number := whole_number(text)) is None:
            allowed = "a whole number"
        elif self.least is not None and number < self.least:
            allowed = f"at least {self.least}"
        elif self.most is not None and number > self.most:
            allowed = f"at most {self.most}"
        else:
            return text
        raise EngineOptionError(f"needs {self.name} to be {allowed}, not {text!r}")


class TimedMove(NamedTuple):
    move: str  # as the engine spelt it, and not checked
    seconds: float  # from sending the position to reading `bestmove`
    info: str  # the last `info` line other than an `info string`, or ""


class EngineClient:
    """Starts an engine and shakes hands. Only `kill` may be called from a second thread."""

    def __init__(
        self,
        command: Command | EngineProcess,
        *,
        timeout: float = HANDSHAKE_TIMEOUT,
        log: TrafficLog | None = None,
    ) -> None:
        self.name = ""
        self.author = ""
        self.options: dict[str, Option] = {}  # by name in lower case
        self.process = (
            command if isinstance(command, EngineProcess) else EngineProcess(command, log)
        )
        try:
            self._shake_hands(timeout)
            if level := self.process.level:  # `shrine:4` is an engine with no other level
                self.set_option("Level", level)
                del self.options["level"]
                self.name += f" level {level}"
        except BaseException as error:
            self.process.close(0)
            if isinstance(error, EngineError):
                message = f"{self.process.command!r} did not start as an engine: it {error}"
                raise EngineStartError(message) from None
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(0 if kind else 1.0)

    def configure(
        self,
        rules: Rules,
        options: Mapping[str, object] | None = None,
        timeout: float = READY_TIMEOUT,
    ) -> None:
        """Sets the rules and the engine's own options, and waits until it is ready.

        An engine without a rule option is taken to play by that option's default.
        """
        defaults = Rules().options()
        for name, rule in rules.options().items():
            if name.lower() in self.options:
                self.set_option(name, rule)
            elif rule != defaults[name]:
                raise EngineOptionError(f"lacks the rule option {name}, which must be {rule}")
        for name, value in (options or {}).items():
            self.set_option(name, value)
        if complaint := self.wait_until_ready(timeout):
            raise EngineOptionError(f"refused an option: {complaint}")

    def set_option(self, name: str, value: object) -> None:
        option = self.options.get(name.lower())
        if option is None:
            known = excerpt(", ".join(each.name for each in self.options.values()), 400)
            raise EngineOptionError(f"has no option {name!r} (it has: {known or 'none'})")
        self.process.send(f"setoption name {option.name} value {option.spell(value)}")

    def wait_until_ready(self, timeout: float = READY_TIMEOUT) -> str:
        """Skips all output up to `readyok`, and returns the first error in it, or ""."""
        self.process.send("isready")
        return read_answer(self.process, "readyok", timeout).complaint

    def new_game(self, timeout: float = READY_TIMEOUT) -> None:
        self.process.send("uginewgame")
        self.wait_until_ready(timeout)

    def go(self, position: str, limits: str, timeout: float) -> TimedMove:
        """Asks for a move. `position` and `limits` are what follows `position` and `go`."""
        start = time.perf_counter()
        self.process.send(f"position {position}\ngo {limits}", timeout)
        answer = read_answer(self.process, "bestmove", timeout)
        return TimedMove(answer.move, time.perf_counter() - start, answer.info)

    def kill(self) -> None:
        """Ends the engine at once; a call that waits for it raises EngineCrashError."""
        self.process.kill()

    def close(self, grace: float = 1.0) -> None:
        """Sends `quit`, and kills whatever is left after `grace` seconds."""
        self.process.close(grace)

    def _shake_hands(self, timeout: float) -> None:
        self.process.send("ugi")
        for count, line in enumerate(self.process.lines(timeout, "ugiok")):
            match line.split():
                case ["ugiok"]:
                    return
                case ["ugi"]:
                    raise EngineProtocolError("echoes its input")
                case ["id", "name", *words]:
                    self.name = excerpt(" ".join(words), 80)
                case ["id", "author", *words]:
                    self.author = excerpt(" ".join(words))
                case ["option", *_] if option := Option.parse(line):
                    self.options[option.name.lower()] = option
            if count == _MAX_HANDSHAKE_LINES:
                raise EngineProtocolError(f"sent {count} lines but no ugiok")
