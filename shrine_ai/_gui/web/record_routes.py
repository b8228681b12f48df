"""The routes of saved games and record files."""

import hashlib
import io
from contextlib import suppress

from flask import Blueprint, Response, abort, current_app, send_file

from shrine_ai import Words
from shrine_ai._board.saved import is_board
from shrine_ai._game.records import GameRecord, RecordError, scan_records
from shrine_ai._gui.saved_games import SavedGames
from shrine_ai._gui.web.page_state import Json
from shrine_ai._gui.web.requests import UPLOAD, host, upload, uploaded_game

MOST_GAMES_LISTED = 200

api = Blueprint("records", __name__, url_prefix="/api")


@api.get("/games")
def games() -> Json:
    saved_games, listed = host().saved_games, []
    ids = saved_games.ids()
    for game_id in ids[:MOST_GAMES_LISTED]:
        entry = {"id": game_id, "saved": saved_games.saved_at(game_id)}
        entry["file"] = saved_games.path(game_id).name
        try:
            listed.append(entry | _summary(saved_games.read(game_id)))
        except RecordError as error:
            listed.append(entry | {"error": str(error)})
    return {"games": listed, "total": len(ids), "folder": str(saved_games.folder)}


@api.get("/games/<game_id>/record")
def record(game_id: str) -> Response:
    found = host().record(game_id)
    if found.result is None and not is_board(found):
        abort(403, "a record shows every card, so it is given out only when its game is over")
    return _download(found, f"shrine-{game_id}.jsonl")


@api.post("/records")
def records() -> Json:
    listed = []
    for _, found in scan_records(upload(), UPLOAD):
        board = {"position": found.position, "rules": found.rules.options()}
        listed.append(_summary(found) | (board if is_board(found) else {}))
    if not listed:
        raise RecordError(f"{UPLOAD} holds no games")
    return {"games": listed}


@api.post("/opened")
def keep_opened() -> Json:
    """Keeps one game of a file, so that an address can name it."""
    found = uploaded_game()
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
    abort(400, "that file is no longer kept; open it again under Games")


def _opened() -> SavedGames:
    return SavedGames(host().saved_games.folder / "opened")


def _download(found: GameRecord, name: str) -> Response:
    data, name = io.BytesIO(found.to_line().encode()), " ".join(name.split())
    return send_file(data, "application/jsonl", as_attachment=True, download_name=name)


def names(found: GameRecord) -> list[str]:
    levels = [player.options.get("Level") for player in found.players]
    return [
        f"{player.name}, level {level}" if level else player.name
        for player, level in zip(found.players, levels, strict=True)
    ]


def _summary(found: GameRecord) -> Json:
    return {
        "players": [player.name for player in found.players],
        "names": names(found),
        "outcome": Words().outcome(found),
        "finished": found.result is not None,
        "board": is_board(found),
    }
