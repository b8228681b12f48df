"""A function that chooses moves, made into an engine. Like the handshake, it needs no Numba."""

import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._protocol import stdio
from shrine_ai._protocol.interpreter import Identity
from shrine_ai._protocol.options import BOT_OPTIONS, Settings

if TYPE_CHECKING:
    from shrine_ai import Game, Move, SearchResult
    from shrine_ai._protocol.backend import Backend


@dataclass(frozen=True)
class Limits:
    """What `go` asked for. Times are in milliseconds, and a limit that was not given is None."""

    moves: "tuple[Move, ...]"  # to choose from: the legal ones, or those of `searchmoves`
    seed: int = 0  # from the view and the option Seed
    nodes: int | None = None
    depth: int | None = None
    movetime: int | None = None
    clock: int | None = None  # the mover's
    increment: int = 0
    infinite: bool = False
    stop: threading.Event = field(default_factory=threading.Event)


Chooser: TypeAlias = Callable[["Game", Limits], "Move | str | SearchResult"]


def serve(
    choose: Chooser,
    name: str = "Bot",
    *,
    author: str = "unknown",
    warm_up: Callable[[], object] | None = None,
) -> None:
    """Speaks UGI on the standard streams until `quit` or the end of input.

    `choose(game, limits)` gets the mover's view and returns a move. `warm_up` is called once,
    before the first `readyok`. Whatever either prints goes to standard error.
    """
    for label, text in (("name", name), ("author", author)):
        if not (isinstance(text, str) and text.strip() and text.isprintable()):
            raise OptionError(f"an engine's {label} is one line of text, not {quote(text)}")

    def new_backend(settings: Settings) -> "Backend":
        from shrine_ai._protocol.bot_backend import BotBackend

        return BotBackend(choose, warm_up, settings["Seed"])

    send = stdio.open_output()
    with redirect_stdout(sys.stderr):
        stdio.converse(Identity(name, author, BOT_OPTIONS, new_backend), send).close()
