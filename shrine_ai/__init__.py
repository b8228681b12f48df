"""An engine for the card game Shrine.

The names load on first use: importing Numba would delay the protocol's handshake.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shrine_ai._api.engine import Engine, Line, SearchResult
    from shrine_ai._api.errors import (
        IllegalMoveError,
        NotationError,
        OptionError,
        PositionError,
        SearchError,
        ShrineError,
    )
    from shrine_ai._api.game import Game
    from shrine_ai._api.move import Move
    from shrine_ai._api.rules import Rules
    from shrine_ai._api.table import Table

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

_RESULT_TYPES = {"Line": "engine", "SearchResult": "engine"}

if not TYPE_CHECKING:  # a type checker would take this for leave to import any name

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "errors" if name.endswith("Error") else _RESULT_TYPES.get(name, name.lower())
        globals()[name] = getattr(import_module(f"shrine_ai._api.{home}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
