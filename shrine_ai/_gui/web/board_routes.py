"""The routes of the analysis board. Each request brings its board, so no tab can be stale."""

from contextlib import suppress
from typing import Annotated, Literal

from flask import Blueprint, abort, current_app, request
from msgspec import Struct

from shrine_ai import GameRecord, Rules, ShrineError
from shrine_ai._base.errors import RequestError, TurnError
from shrine_ai._board.board import Board
from shrine_ai._board.entries import NAME, read_entry
from shrine_ai._board.history import History
from shrine_ai._board.pooling import pooled_odds, pooled_search
from shrine_ai._board.saved import from_record, is_board, read_history, to_record
from shrine_ai._board.scoresheet import Scoresheet
from shrine_ai._explain.state_document import Json
from shrine_ai._explain.words import read_cards
from shrine_ai._game.cards import CARD_SPELLINGS
from shrine_ai._game.json_fields import OptionalObject, OptionalText, Text, checked
from shrine_ai._game.typed_position import TypedPosition
from shrine_ai._gui.web.board_state import board_state, picks_json
from shrine_ai._gui.web.guards import MAX_BOARD
from shrine_ai._gui.web.page_state import RULE_FORM, hint_json
from shrine_ai._gui.web.requests import adviser, body, host

api = Blueprint("board", __name__, url_prefix="/api/board")


class _Brought(Struct):
    position: Text
    rules: OptionalObject = None
    seat: Annotated[Literal[1, 2] | None, "1 or 2"] = None
    notes: OptionalObject = None

    def history(self) -> History:
        typed = TypedPosition.read(self.position)
        rules = typed.rules(Rules.from_options(self.rules or {}))
        return read_history(typed, rules, self.seat, self.notes or {})


class _Asked(_Brought):
    id: OptionalText = None
    item: Text = ""
    insert: Annotated[bool, "true or false"] = False
    entry: Annotated[int, "a whole number"] = 0
    to: OptionalObject = None
    cards: Text = ""

    def other_sheet(self, seat: int) -> Scoresheet:
        if self.to is None:
            raise RequestError("`to` is missing")
        return checked(self.to | {"seat": seat}, _Brought, RequestError).history().sheet


@api.before_request
def allow_a_long_game() -> None:
    request.max_content_length = MAX_BOARD


@api.get("/form")
def form() -> Json:
    return {"rule_options": RULE_FORM, "rules": Rules().options()}


@api.get("/saved/<game_id>")
def saved(game_id: str) -> Json:
    record = host().saved_games.read(game_id)
    if not is_board(record):
        abort(400, "that saved game is not an analysis board")
    names = [player.name for player in record.players]
    return board_state(from_record(record)) | {"id": game_id, "names": names}


@api.post("")
def look() -> Json:
    return board_state(body(_Asked).history())


@api.post("/new")
def new() -> Json:
    asked = body(_Asked)
    history, asked.id = History(asked.history().sheet.settled()), None
    return board_state(history) | _save(history, history, asked)


@api.post("/enter")
def enter() -> Json:
    asked = body(_Asked)
    before = asked.history()
    is_bare_card = asked.item.strip().lower() in CARD_SPELLINGS
    entry = read_entry(NAME * is_bare_card + asked.item)
    after = before.after(before.sheet.entered(entry, inserted=asked.insert))
    state = board_state(after, None if before.sheet.later else before.sheet.board)
    return state | _save(after, before, asked)


@api.post("/at")
def at() -> Json:
    asked = body(_Asked)
    history = asked.history()
    return board_state(history.after(history.sheet.at(asked.entry))) | {"id": asked.id}


@api.post("/<any(undo, redo, replay, skip, drop, setup, restore):change>")
def changed(change: str) -> Json:
    asked = body(_Asked)
    before = asked.history()
    sheet = before.sheet
    match change:
        case "undo":
            after = before.undone()
        case "redo":
            after = before.redone()
        case "replay":
            after = before.after(sheet.replayed())
        case "skip":
            after = before.after(sheet.left_out())
        case "drop":
            after = before.after(Scoresheet(sheet.board).settled())
        case "setup":
            after = before.after(sheet.on(asked.other_sheet(sheet.board.seat).board))
        case _:
            after = before.after(asked.other_sheet(sheet.board.seat))
    return board_state(after) | _save(after, before, asked)


@api.post("/picks")
def picks() -> Json:
    asked = body(_Asked)
    return picks_json(_to_move(asked, "move", "hidden"), read_cards(asked.cards))


@api.post("/why")
def why() -> Json:
    asked = body(_Asked)
    board = _to_move(asked, "move")
    return {"reasons": list(map(str, board.words.why_not(board.game, asked.cards)))}


@api.post("/hint")
def hint() -> Json:
    board = _to_move(body(_Asked), "move")
    result = pooled_search(board.fillings, adviser(), None, current_app.config["BOARD_MOVETIME"])
    return hint_json(board.game, result) | {"player": board.game.mover}


@api.post("/odds")
def odds() -> Json:
    return pooled_odds(_to_move(body(_Asked), "move").fillings, adviser())


def _to_move(asked: _Asked, *states: str) -> Board:
    board = asked.history().sheet.board
    if board.next not in states:
        raise TurnError("that needs a position in which a known hand is to move")
    return board


def _save(after: History, before: History, asked: _Asked) -> Json:
    """Saves under a new id if another tab has changed the old one's board meanwhile.

    A file that holds the new board already was written by this request, which is being tried again.
    """
    saved_games, game_id = host().saved_games, asked.id
    with host().lock:
        old = _record_holding(asked, before.sheet, after.sheet)
        kept = game_id if game_id and old else saved_games.new_id()
        try:
            saved_games.store(kept, to_record(after, old))
        except OSError as error:
            return {"id": None, "warning": saved_games.complaint(error)}
    if game_id and not old:
        return {
            "id": kept,
            "warning": "The saved board had changed, so this one is saved beside it.",
        }
    return {"id": kept}


def _record_holding(asked: _Asked, *sheets: Scoresheet) -> GameRecord | None:
    """A program that has no use for the notes need not bring them, and is judged by position."""
    with suppress(ShrineError):
        if asked.id and is_board(record := host().saved_games.read(asked.id)):
            held = from_record(record).sheet
            if asked.notes is None and held.board.position == sheets[0].board.position:
                return record
            if any(map(held.has_the_entries_of, sheets)):
                return record
    return None
