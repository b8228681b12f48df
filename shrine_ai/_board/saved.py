"""A scoresheet as a position and the notes beside it, which is how a record and a request hold it.

The position is whole without the notes: a board of version 1 has none.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from shrine_ai._base.errors import PositionError
from shrine_ai._board.board import Board, check_length
from shrine_ai._board.entries import NAME, read_entry
from shrine_ai._board.scoresheet import Scoresheet
from shrine_ai._game.json_fields import checked
from shrine_ai._game.records import GameRecord, Player, RecordError
from shrine_ai._game.rules import Rules
from shrine_ai._game.typed_position import TypedPosition

VERSION = 2
_KEY = "board"  # of the record
_YOU, _OPPONENT = Player("You", human=True), Player("Opponent", human=True)


class _Named(Struct):
    """A card of the position's graveyard that was forgotten at the set-up."""

    place: Annotated[int, Meta(ge=0)]  # from the bottom
    entry: Annotated[int, Meta(ge=0)]  # how many entries came before its naming


class _Version(Struct):
    version: Annotated[int, "a whole number"] = VERSION


class _Notes(_Version):
    named: Annotated[list[_Named], "a list of places and entries"] = []
    later: Annotated[list[str], "a list of entries"] = []
    mending: Annotated[bool, "true or false"] = False


def is_board(record: GameRecord) -> bool:
    return record.seed is None and record.players in ((_YOU, _OPPONENT), (_OPPONENT, _YOU))


def notes_of(sheet: Scoresheet) -> dict[str, Any]:
    namings = [index for index, it in enumerate(sheet.board.entries) if it.startswith(NAME)]
    named = list(map(_Named, sheet.board.named, namings))
    notes: dict[str, Any] = to_builtins(_Notes(VERSION, named, list(sheet.later), sheet.mending))
    return notes


def read_sheet(
    typed: TypedPosition, rules: Rules, seat: int | None, notes: Mapping[str, Any]
) -> Scoresheet:
    if (version := checked(notes, _Version, RecordError).version) > VERSION:
        raise RecordError(f"the board has version {version}; upgrade shrine-ai to open it")
    noted = checked(notes, _Notes, RecordError)
    check_length(len(noted.later))
    grave, entries = typed.grave, list(typed.items)
    above = len(grave)
    for named in noted.named:
        if named.place >= above or "?" in grave[named.place :]:
            raise PositionError("the board's named cards do not fit its graveyard")
        above = named.place
        entries.insert(named.entry, NAME + grave[named.place])
    for named in noted.named:
        grave[named.place] = "?"
    board = Board.read(typed.with_grave(grave).with_items(entries), rules, seat)
    later = tuple(map(read_entry, noted.later))
    return Scoresheet(board, later, noted.mending and bool(later))


def notes_in(record: GameRecord) -> dict[str, Any]:
    notes = record.extra.get(_KEY)
    return notes if isinstance(notes, dict) else {}


def from_record(record: GameRecord) -> Scoresheet:
    seat = 1 + record.players.index(_YOU)
    typed = TypedPosition.read(record.position)
    return read_sheet(typed, record.rules, seat, notes_in(record))


def to_record(sheet: Scoresheet, old: GameRecord | None = None) -> GameRecord:
    """All else that the `old` record of this board holds is kept, such as its name."""
    board = sheet.board
    players = (_YOU, _OPPONENT) if board.seat == 1 else (_OPPONENT, _YOU)
    new = GameRecord.from_game(board.game, players)
    record = replace(old or new, position=board.position, result=new.result, end=new.end)
    return replace(record, rules=board.rules, extra={**record.extra, _KEY: notes_of(sheet)})
