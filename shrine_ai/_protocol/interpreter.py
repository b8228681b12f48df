"""The commands of the protocol. This file must not import Numba: the handshake would wait."""

import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from shrine_ai import __version__
from shrine_ai._base.errors import NotationError, ShrineError, quote
from shrine_ai._protocol import options
from shrine_ai._protocol.inbox import MAX_LINE_BYTES, Command, Inbox

if TYPE_CHECKING:
    from shrine_ai._protocol.backend import Backend

# What ends the reply to a command that failed, so that nobody is left waiting.
_LAST_WORDS = {"go": "bestmove none", "query": "response error", "isready": "readyok"}

_COMPILING = "info string compiling for this machine; only the first start takes this long"

_HELP = """\
Commands:
  position startpos [moves ...]       deal game 0; `position fen seed N` deals game N
  position fen FIELDS [moves ...]     a game that you describe, with ? for unseen cards
  d                                   draw the table
  query moves                         the legal moves
  query next|result|state|gameover|p1turn
  query view p1|p2                    the game as that player has seen it
  query odds hand|deck|buried         where the unseen cards are likely to be
  go [nodes N] [movetime MS] [depth N] [infinite] [searchmoves ...]
  go p1time MS p2time MS [p1inc MS p2inc MS]
  stop                                end the search
  ugi                                 list the options
  setoption name NAME value VALUE
  isready, uginewgame, help, quit
For example:
  position fen seed 7 moves draw
  d
  go movetime 500
To play a game or run a match, quit and see `shrine-ai --help`."""


class Identity(NamedTuple):
    """Which engine speaks."""

    name: str
    author: str
    options: tuple[options.Option, ...]
    new_backend: Callable[[dict[str, Any]], "Backend"]  # from the settings


def _new_backend(settings: options.Settings) -> "Backend":
    from shrine_ai._protocol.backend import Backend

    return Backend(options.engine_keywords(settings))


SHRINE_AI = Identity(
    f"Shrine AI {__version__}", "the Shrine AI developers", options.OPTIONS, _new_backend
)


class Interpreter:
    """Carries out an inbox's commands in order, searches included, on the calling thread."""

    def __init__(self, identity: Identity, inbox: Inbox, send: Callable[[str], None]) -> None:
        self._identity, self._inbox, self._send = identity, inbox, send
        self._settings = options.default_settings(identity.options)
        self._rules = options.rules_of(self._settings)
        self._imported = threading.Event()
        self._loader = threading.Thread(target=self._load, daemon=True)
        self._warm = False
        self._has_position = False
        self._handlers: dict[str, Callable[[Command], None]] = {
            "ugi": self._ugi,
            "isready": self._isready,
            "setoption": self._setoption,
            "uginewgame": self._uginewgame,
            "position": self._position,
            "go": self._go,
            "query": lambda command: send(self._placed().query(command.arguments)),
            "d": lambda _: send(self._placed().draw()),
            "help": lambda _: send(_HELP),
        }

    def run(self) -> None:
        for command in self._inbox:
            try:
                self._carry_out(command)
            except ShrineError as error:
                self._refuse(command, str(error))
            except Exception as error:  # such as MemoryError: a match must be able to go on
                self._refuse(command, f"{type(error).__name__}: {str(error)[:200]}")
            self._start_loading()  # not sooner, so that it cannot slow the handshake

    def close(self) -> None:
        """Makes an ordinary exit safe, which would tear down LLVM under a compiling thread."""
        if self._loader.ident is not None:
            self._loader.join()

    def _carry_out(self, command: Command) -> None:
        if command.name == "position":
            self._has_position = False
        if command.too_long:
            raise NotationError(f"the line is longer than {MAX_LINE_BYTES} bytes")
        if command.name not in self._handlers:
            raise NotationError(f"unknown command {quote(command.name)}; `help` lists them")
        self._handlers[command.name](command)

    def _refuse(self, command: Command, reason: str) -> None:
        self._send("info string error: " + " ".join(reason.split()))
        if command.name in _LAST_WORDS:
            self._send(_LAST_WORDS[command.name])

    def _ugi(self, _: Command) -> None:
        identity = f"id name {self._identity.name}", f"id author {self._identity.author}"
        declarations = (option.declaration() for option in self._identity.options)
        self._send("\n".join([*identity, *declarations, "ugiok"]))

    def _isready(self, _: Command) -> None:
        self._warm_up()
        self._send("readyok")

    def _setoption(self, command: Command) -> None:
        option, value = options.read_setting(command.arguments, self._identity.options)
        settings = self._settings | {option.name: value}
        if option.keyword:  # if the engine refuses it, the old engine and the old settings stay
            self._backend.configure(options.engine_keywords(settings), option.keyword)
            self._warm = False
        self._settings, self._rules = settings, options.rules_of(settings)

    def _uginewgame(self, _: Command) -> None:
        self._has_position = False

    def _position(self, command: Command) -> None:
        self._backend.set_position(command.arguments, self._rules)
        self._has_position = True

    def _go(self, command: Command) -> None:
        backend = self._placed()
        limits = backend.read_go(command.arguments)
        self._warm_up()
        with self._inbox.searching():
            answer = backend.search(limits, command.stop, self._settings, self._send)
        self._send(answer)

    def _placed(self) -> "Backend":
        if not self._has_position:
            raise ShrineError("there is no position; send `position` first")
        return self._backend

    @cached_property
    def _backend(self) -> "Backend":
        self._start_loading()
        self._imported.wait()  # two threads that import one package can meet it half made
        return self._identity.new_backend(self._settings)

    def _start_loading(self) -> None:
        if self._loader.ident is None:
            self._loader.start()

    def _load(self) -> None:
        """Gets a head start. Whatever fails here fails again, and is reported, when needed."""
        gc.disable()  # collecting as it goes would slow importing and compiling
        with suppress(Exception):
            try:
                backend = self._identity.new_backend(self._settings)
            finally:
                gc.freeze()
                self._imported.set()
            backend.preload()
        gc.enable()
        gc.collect()
        gc.freeze()  # a collection that walked all Numba's objects could lose a game on time

    def _warm_up(self) -> None:
        if self._warm:
            return
        backend = self._backend
        from shrine_ai._base.notices import when_compiling

        with when_compiling(lambda: self._send(_COMPILING)):
            self._loader.join()
            backend.warm_up()
        self._warm = True
