"""An engine for the card game Shrine.

The names load on first use: importing Numba would delay the protocol's handshake.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shrine_ai._base.errors import (
        IllegalMoveError,
        NotationError,
        OptionError,
        PositionError,
        SearchError,
        ShrineError,
    )
    from shrine_ai._engine.engine import Engine, Line, SearchResult
    from shrine_ai._game.game import Game
    from shrine_ai._game.move import Move
    from shrine_ai._game.rules import Rules
    from shrine_ai._game.table import Table

__version__ = "0.1.0"

__all__ = [
    "Engine",
    "Game",
    "IllegalMoveError",
    "Line",
    "Move",
    "NotationError",
    "OptionError",
    "PositionError",
    "Rules",
    "SearchError",
    "SearchResult",
    "ShrineError",
    "Table",
]

_HOMES = {
    "Engine": "_engine.engine",
    "Game": "_game.game",
    "Line": "_engine.results",
    "Move": "_game.move",
    "Rules": "_game.rules",
    "SearchResult": "_engine.results",
    "Table": "_game.table",
} | {name: "_base.errors" for name in __all__ if name.endswith("Error")}

if not TYPE_CHECKING:  # a type checker would take this for leave to import any name

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"shrine_ai.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
