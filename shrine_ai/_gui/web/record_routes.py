"""The routes of saved games and record files."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from typing import IO, Annotated

from flask import Blueprint, Response, current_app, request, send_file
from msgspec import Meta, Struct

from shrine_ai import Game, GameRecord, RecordError, Rules, ShrineError, Words
from shrine_ai._base.errors import ErrorCode, ForbiddenError, RequestError
from shrine_ai._board.saved import is_board, notes_in
from shrine_ai._coach.loading import numbered, pick_game
from shrine_ai._coach.makers import full_name
from shrine_ai._explain.state_document import Json
from shrine_ai._game.records import TornRecordError
from shrine_ai._gui.saved_games import OPENED, MissingGameError, SavedGames, in_plain_words
from shrine_ai._gui.session import own_seat
from shrine_ai._gui.web.requests import UPLOAD, body, game_number, host, upload

MOST_GAMES_LISTED = 200
MOST_IN_SAVED_FILE = 500  # of the games listed; any other can still be opened by its number
_LONGEST_NAME = 80

api = Blueprint("records", __name__, url_prefix="/api")


class _InUseError(ShrineError):
    code = ErrorCode.BUSY


class _Name(Struct):
    name: Annotated[str, Meta(max_length=_LONGEST_NAME), f"text of up to {_LONGEST_NAME} letters"]


@api.get("/games")
def games() -> Json:
    return _listing(host().saved_games) | {"deleted": len(host().deleted_games.ids())}


@api.get("/deleted")
def deleted_games() -> Json:
    return _listing(host().deleted_games)


@api.get("/games/<game_id>/record")
def record(game_id: str) -> Response:
    return _download(_without_secrets(host().record(game_id)), f"shrine-{game_id}.jsonl")


@api.post("/games/<game_id>/name")
def give_name(game_id: str) -> Json:
    name = " ".join(body(_Name).name.split())
    with _on_disk():
        host().give_name(game_id, name or None)
    return _row(host().saved_games, game_id)


@api.post("/games/<game_id>/delete")
def delete(game_id: str) -> Json:
    with _on_disk():
        return {"id": host().delete(game_id)}


@api.post("/deleted/<game_id>/restore")
def restore(game_id: str) -> Json:
    with _on_disk():
        return {"id": host().restore(game_id)}


@api.post("/records")
def records() -> Json:
    listed, warning = [], None
    most = MOST_IN_SAVED_FILE if "id" in request.args else None
    with _record_file() as (stream, name):
        games = numbered(stream, name)
        try:
            for number, _, found in islice(games, most):
                listed.append(_summary(found) | {"game": number} | _board_of(found))
            has_more = next(games, None) is not None
        except TornRecordError:
            if not listed:
                raise
            has_more, warning = False, "The file's last game is cut off, and is left out."
        if not listed:
            raise RecordError(f"{name} holds no games")
    return {"games": listed, "more": has_more, "warning": warning}


@api.post("/opened")
def keep_opened() -> Json:
    """Keeps one game of a file, so that an address can name it."""
    with _record_file() as (stream, name):
        found = pick_game(stream, name, game_number())
    if "id" in request.args:
        _without_secrets(found)
    key = hashlib.sha256(found.to_line().encode()).hexdigest()[:16]
    try:
        _opened().store(key, found)
    except OSError:
        current_app.config["OPENED"][key] = found  # good until the table closes
    return {"key": key}


@api.get("/opened/<key>")
def opened(key: str) -> Response:
    with suppress(RecordError):
        return _download(current_app.config["OPENED"].get(key) or _opened().read(key), "game.jsonl")
    raise MissingGameError("that file is no longer kept; open it again under Games")


@contextmanager
def _record_file() -> Iterator[tuple[IO[bytes], str]]:
    """The saved file that the query's `id` names, or else the body; and what to call it."""
    game_id, saved = request.args.get("id"), host().saved_games
    name = UPLOAD if game_id is None else saved.path(game_id).name
    stream = upload() if game_id is None else saved.open(game_id)
    with stream, in_plain_words(stream, name):
        yield stream, name


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        refusal = _InUseError if isinstance(error, BlockingIOError) else RequestError
        raise refusal(f"the file cannot be changed: {error.strerror}") from None


def _without_secrets(found: GameRecord) -> GameRecord:
    if found.result is None and not is_board(found):
        raise ForbiddenError(
            "a record shows every card, so it is given out only when its game is over"
        )
    return found


def _opened() -> SavedGames:
    return host().saved_games.shelf(OPENED)


def _download(found: GameRecord, name: str) -> Response:
    data, name = io.BytesIO(found.to_line().encode()), " ".join(name.split())
    return send_file(data, "application/jsonl", as_attachment=True, download_name=name)


def _listing(shelf: SavedGames) -> Json:
    ids = shelf.ids()
    rows = [_row(shelf, game_id) for game_id in ids[:MOST_GAMES_LISTED]]
    return {"games": rows, "total": len(ids), "folder": str(shelf.folder)}


def _row(shelf: SavedGames, game_id: str) -> Json:
    row = {"id": game_id, "saved": shelf.saved_at(game_id), "file": shelf.path(game_id).name}
    try:
        found, has_more = shelf.first(game_id)
    except RecordError as error:
        return row | {"error": str(error)}
    turn = None if has_more else _last_turn(found.position, found.rules)
    return row | _summary(found) | {"several": has_more, "turn": turn}


@lru_cache(2 * MOST_GAMES_LISTED)
def _last_turn(position: str, rules: Rules) -> int | None:
    with suppress(ShrineError):
        return Game.from_position(position, rules).table().turn
    return None


def _summary(found: GameRecord) -> Json:
    return {
        "name": found.name,
        "players": [player.name for player in found.players],
        "names": [full_name(player) for player in found.players],
        "outcome": _outcome(found),
        "finished": found.result is not None,
        "board": is_board(found),
        "seat": own_seat(found),
    }


def _board_of(found: GameRecord) -> Json:
    if not is_board(found):
        return {}
    return {"position": found.position, "rules": found.rules.options(), "notes": notes_in(found)}


def _outcome(found: GameRecord) -> str | None:
    seat = own_seat(found)
    if not seat or found.result != f"p{3 - seat}win":
        return Words(seat).outcome(found)
    return "You lost by resignation." if found.end == "resignation" else "You lost."
