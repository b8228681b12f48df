"""An engine for the card game Shrine.

The names load on first use: importing NumPy would delay the protocol's handshake.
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
    from shrine_ai._coach.analysis import RankedMove, analyse
    from shrine_ai._coach.comparison import Comparison, compare_moves
    from shrine_ai._coach.review import review
    from shrine_ai._engine.engine import Engine, Line, SearchResult
    from shrine_ai._engine.net import Net
    from shrine_ai._engine.search import Search
    from shrine_ai._explain.offers import Offer
    from shrine_ai._explain.phrases import Phrase
    from shrine_ai._explain.steps import Step
    from shrine_ai._explain.words import Words
    from shrine_ai._game.events import Event, Preview
    from shrine_ai._game.game import Game
    from shrine_ai._game.move import Move
    from shrine_ai._game.record_files import replay, write_records
    from shrine_ai._game.records import (
        GameRecord,
        Luck,
        Opening,
        Player,
        RecordError,
        TakeOver,
        Verdict,
        read_records,
    )
    from shrine_ai._game.rules import Rules
    from shrine_ai._game.table import Table

__version__ = "0.4.0"

__all__ = [
    "Comparison",
    "Engine",
    "Event",
    "Game",
    "GameRecord",
    "IllegalMoveError",
    "Line",
    "Luck",
    "Move",
    "Net",
    "NotationError",
    "Offer",
    "Opening",
    "OptionError",
    "Phrase",
    "Player",
    "PositionError",
    "Preview",
    "RankedMove",
    "RecordError",
    "Rules",
    "Search",
    "SearchError",
    "SearchResult",
    "ShrineError",
    "Step",
    "Table",
    "TakeOver",
    "Verdict",
    "Words",
    "analyse",
    "compare_moves",
    "read_records",
    "replay",
    "review",
    "write_records",
]

_HOMES = {name: "_base.errors" for name in __all__ if name.endswith("Error")} | {
    "Engine": "_engine.engine",
    "Game": "_game.game",
    "Net": "_engine.net",
    "Search": "_engine.search",
    "Preview": "_game.events",
    "TakeOver": "_game.records",
    "Line": "_engine.results",
    "Move": "_game.move",
    "Rules": "_game.rules",
    "SearchResult": "_engine.results",
    "Table": "_game.table",
    "GameRecord": "_game.records",
    "Luck": "_game.records",
    "Opening": "_game.records",
    "Verdict": "_game.records",
    "Player": "_game.records",
    "RecordError": "_game.records",
    "read_records": "_game.records",
    "write_records": "_game.record_files",
    "replay": "_game.record_files",
    "analyse": "_coach.analysis",
    "RankedMove": "_coach.analysis",
    "review": "_coach.review",
    "Event": "_game.events",
    "Comparison": "_coach.comparison",
    "compare_moves": "_coach.comparison",
    "Offer": "_explain.offers",
    "Phrase": "_explain.phrases",
    "Step": "_explain.steps",
    "Words": "_explain.words",
}

if not TYPE_CHECKING:  # a type checker would take this for leave to import any name

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"shrine_ai.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
