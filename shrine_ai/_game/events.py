"""Which cards moved, as the core tells it."""

from typing import NamedTuple

from shrine_ai._base.public import public
from shrine_ai._game.table import Table


@public
class Event(NamedTuple):
    """One movement of one card. A card that is turned up has the same source and target."""

    item: int  # the index in the history of the move or outcome that caused it
    card: str  # "?" if unseen, and "X" for the Joker
    source: str
    target: str


@public
class Preview(NamedTuple):
    """What a move does if the opponent allows it, up to the next card that chance decides."""

    events: list[Event]
    table: Table
    may_be_stopped: bool  # whether, by what the mover sees, the opponent may be able to foil it
    result: str | None
