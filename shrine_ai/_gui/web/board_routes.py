"""The routes of the analysis board. Each request brings its position, so no tab can be stale."""

from contextlib import suppress
from typing import Annotated, Literal

from flask import Blueprint, abort, current_app, request
from msgspec import Struct

from shrine_ai import IllegalMoveError, Rules, ShrineError
from shrine_ai._board.board import Board
from shrine_ai._board.pooling import pooled_odds, pooled_search
from shrine_ai._board.saved import is_board
from shrine_ai._game.cards import CARD_NAMES, read_card
from shrine_ai._game.json_fields import OptionalObject, OptionalText, Text
from shrine_ai._game.typed_position import TypedPosition
from shrine_ai._gui.web.board_state import board_state, picks_json
from shrine_ai._gui.web.guards import MAX_POSITION
from shrine_ai._gui.web.page_state import Json, hint_json
from shrine_ai._gui.web.requests import adviser, body, host

api = Blueprint("board", __name__, url_prefix="/api/board")


class _Asked(Struct):
    position: Text
    rules: OptionalObject = None
    seat: Annotated[Literal[1, 2] | None, "1 or 2"] = None
    id: OptionalText = None
    item: Text = ""
    cards: Text = ""

    def board(self) -> Board:
        rules = Rules.from_options(self.rules or {})
        return Board(TypedPosition.read(self.position), rules, self.seat)


@api.before_request
def allow_a_long_game() -> None:
    request.max_content_length = MAX_POSITION


@api.get("/saved/<game_id>")
def saved(game_id: str) -> Json:
    record = host().saved_games.read(game_id)
    if not is_board(record):
        abort(400, "that saved game is not an analysis board")
    return board_state(Board.from_record(record)) | {"id": game_id}


@api.post("")
def look() -> Json:
    return board_state(body(_Asked).board())


@api.post("/new")
def new() -> Json:
    return _save(body(_Asked).board().settled(), None, None)


@api.post("/enter")
def enter() -> Json:
    asked = body(_Asked)
    before = asked.board()
    after = (
        before.named(asked.item).settled() if before.next == "name" else before.entered(asked.item)
    )
    return _save(after, before, asked.id)


@api.post("/undo")
def undo() -> Json:
    asked = body(_Asked)
    before = asked.board()
    if (after := before.undone()) is None:
        raise IllegalMoveError("there is nothing to take back")
    return _save(after, before, asked.id)


@api.post("/picks")
def picks() -> Json:
    asked = body(_Asked)
    cards = [CARD_NAMES[read_card(word)] for word in asked.cards.lower().split(",") if word]
    return picks_json(_to_move(asked, "move", "hidden"), cards)


@api.post("/why")
def why() -> Json:
    asked = body(_Asked)
    board = _to_move(asked, "move")
    return {"reasons": list(map(str, board.words.why_not(board.game, asked.cards)))}


@api.post("/hint")
def hint() -> Json:
    board = _to_move(body(_Asked), "move")
    result = pooled_search(board.fillings, adviser(), None, current_app.config["BOARD_MOVETIME"])
    return hint_json(board.game, result)


@api.post("/odds")
def odds() -> Json:
    return pooled_odds(_to_move(body(_Asked), "move").fillings, adviser())


def _to_move(asked: _Asked, *states: str) -> Board:
    board = asked.board()
    if board.next not in states:
        abort(400, "that needs a position in which a known hand is to move")
    return board


def _save(board: Board, before: Board | None, game_id: str | None) -> Json:
    """Saves under a new id unless the old one still holds the board that the request came from."""
    saved_games, warning, kept = host().saved_games, None, None
    with host().lock:
        if before and game_id:
            with suppress(ShrineError):
                record = saved_games.read(game_id)
                if is_board(record) and Board.from_record(record).position == before.position:
                    kept = game_id
        kept = kept or saved_games.new_id()
        try:
            saved_games.store(kept, board.record())
        except OSError as error:
            kept, warning = None, saved_games.complaint(error)
    return board_state(board, before) | {"id": kept, "warning": warning}
