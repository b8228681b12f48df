"""A board as a position and the notes beside it, which is how a record and a request hold it.

The position is whole without the notes: a board of version 1 has none.
"""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from shrine_ai._base.errors import PositionError
from shrine_ai._board.board import Board, check_length
from shrine_ai._board.entries import NAME, Entry
from shrine_ai._board.history import Count, History, Step
from shrine_ai._board.scoresheet import Scoresheet
from shrine_ai._game.json_fields import Version, checked, unknown, with_extra
from shrine_ai._game.records import GameRecord, Player, RecordError
from shrine_ai._game.rules import Rules
from shrine_ai._game.typed_position import TypedPosition

VERSION = 3
_KEY = "board"  # of the record
_YOU, _OPPONENT = Player("You", human=True), Player("Opponent", human=True)

_Steps = Annotated[tuple[Step, ...], "a list of steps"]


class _Named(Struct):
    """A card of the position's graveyard that was forgotten at the set-up."""

    place: Count  # from the bottom
    entry: Count  # how many entries came before its naming


class _Version(Struct):
    version: Version = VERSION


class _Notes(_Version):
    seat: Annotated[Annotated[int, Meta(ge=1, le=2)] | None, "1 or 2"] = None
    named: Annotated[list[_Named], "a list of places and entries"] = []
    later: Annotated[list[str], "a list of entries"] = []
    undo: _Steps = ()
    redo: _Steps = ()
    check: Annotated[int, "a whole number"] = 0  # of the board that the steps start from


class _NotesOfAnyVersion(_Notes):
    mending: Annotated[bool, "true or false"] = False  # version 2's: `later` was not just undone


def is_board(record: GameRecord) -> bool:
    """Whatever the user has called its players."""
    if record.seed is not None:
        return False
    if "version" in notes_in(record):
        return True
    if not all(player.human for player in record.players):
        return False
    # Version 1 has no mark of its own. But the record of a game shows both hands.
    hides_a_hand = "?" in record.position.partition("shrine")[0] or "+?" in record.position
    names = {player.name for player in record.players} & {_YOU.name, _OPPONENT.name}
    return hides_a_hand or len(names) == 2 or (bool(names) and record.result is None)


def notes_of(history: History) -> dict[str, Any]:
    board, later = history.sheet.board, list(map(str, history.sheet.later))
    namings = [index for index, it in enumerate(board.entries) if it.startswith(NAME)]
    named, check = list(map(_Named, board.named, namings)), _check(history.sheet)
    noted = _Notes(VERSION, board.seat, named, later, history.undo, history.redo, check)
    notes: dict[str, Any] = to_builtins(noted)
    return notes


def read_history(
    typed: TypedPosition, rules: Rules, seat: int | None, notes: Mapping[str, Any]
) -> History:
    if (version := checked(notes, _Version, RecordError).version) > VERSION:
        raise RecordError(f"the board has version {version}; upgrade shrine-ai to open it")
    noted = checked(notes, _NotesOfAnyVersion, RecordError)
    check_length(len(noted.later))
    board = Board.read(_with_namings(typed, noted.named), rules, seat or noted.seat)
    sheet = Scoresheet(board, tuple(map(Entry.read, noted.later)))
    if version < VERSION and not noted.mending:
        places = enumerate(sheet.later, len(board.entries))
        steps = [Step(kept, 0, (entry.text,)) for kept, entry in places]
        return History(Scoresheet(board), redo=tuple(reversed(steps)))
    # The steps count entries, so they would spoil a position that was edited by hand.
    return (
        History(sheet, noted.undo, noted.redo) if noted.check == _check(sheet) else History(sheet)
    )


def notes_in(record: GameRecord) -> dict[str, Any]:
    notes = record.extra.get(_KEY)
    return notes if isinstance(notes, dict) else {}


def from_record(record: GameRecord) -> History:
    notes, names = notes_in(record), [player.name for player in record.players]
    seats = [it for it in (1, 2) if names[it - 1] == _YOU.name or names[2 - it] == _OPPONENT.name]
    seat = seats[0] if len(seats) == 1 and not notes.get("seat") else None
    return read_history(TypedPosition.read(record.position), record.rules, seat, notes)


def to_record(history: History, old: GameRecord | None = None) -> GameRecord:
    """All else that the `old` record of this board holds is kept, such as its names."""
    board, notes = history.sheet.board, notes_of(history)
    players = (_YOU, _OPPONENT) if board.seat == 1 else (_OPPONENT, _YOU)
    new = GameRecord.from_game(board.game, players)
    record = replace(old or new, position=board.position, result=new.result, end=new.end)
    before = notes_in(record)
    by_place = {named["place"]: named for named in before.get("named") or ()}
    notes["named"] = [with_extra(it, by_place.get(it["place"], {})) for it in notes["named"]]
    notes = with_extra(notes, unknown(before, _NotesOfAnyVersion))
    return replace(record, rules=board.rules, extra={**record.extra, _KEY: notes})


def _with_namings(typed: TypedPosition, namings: list[_Named]) -> TypedPosition:
    """The position as it was entered: with its named cards forgotten, and named among its items."""
    grave, entries = typed.grave, list(typed.items)
    above = len(grave)
    for named in namings:
        if named.place >= above or "?" in grave[named.place :]:
            raise PositionError("the board's named cards do not fit its graveyard")
        if named.entry > len(entries):
            raise PositionError("a card of the board is named at an entry past its last")
        above = named.place
        entries.insert(named.entry, NAME + grave[named.place])
    for named in namings:
        grave[named.place] = "?"
    return typed.with_grave(grave).with_items(entries)


def _check(sheet: Scoresheet) -> int:
    board = sheet.board
    return zlib.crc32(" ".join((board.setup_text, *board.entries, *map(str, sheet.later))).encode())
