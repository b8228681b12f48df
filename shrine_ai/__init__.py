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
    from shrine_ai._explain.offers import Offer
    from shrine_ai._explain.phrases import Phrase
    from shrine_ai._explain.steps import Step
    from shrine_ai._explain.words import Words
    from shrine_ai._game.events import Event
    from shrine_ai._game.game import Game
    from shrine_ai._game.move import Move
    from shrine_ai._game.rules import Rules
    from shrine_ai._game.table import Table

__version__ = "0.1.0"

__all__ = [
    "Engine",
    "Event",
    "Game",
    "IllegalMoveError",
    "Line",
    "Move",
    "NotationError",
    "Offer",
    "OptionError",
    "Phrase",
    "PositionError",
    "Rules",
    "SearchError",
    "SearchResult",
    "ShrineError",
    "Step",
    "Table",
    "Words",
]

_HOMES = {
    "Engine": "_engine.engine",
    "Game": "_game.game",
    "Line": "_engine.results",
    "Move": "_game.move",
    "Rules": "_game.rules",
    "SearchResult": "_engine.results",
    "Table": "_game.table",
    "Event": "_game.events",
    "Offer": "_explain.offers",
    "Phrase": "_explain.phrases",
    "Step": "_explain.steps",
    "Words": "_explain.words",
} | {name: "_base.errors" for name in __all__ if name.endswith("Error")}

if not TYPE_CHECKING:  # a type checker would take this for leave to import any name

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"shrine_ai.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
