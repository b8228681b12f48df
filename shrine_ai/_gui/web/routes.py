"""The web application. docs/table.md describes each route."""

import io
import json
import mimetypes
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated, Any, Literal

from flask import Blueprint, Flask, Response, abort, current_app, request
from msgspec import Meta, Struct
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from shrine_ai._base.errors import ShrineError
from shrine_ai._base.numbers import whole_number
from shrine_ai._engine.engine import Engine
from shrine_ai._explain.steps import table_json
from shrine_ai._explain.words import Words
from shrine_ai._game.cards import CARD_NAMES, read_card, split_words
from shrine_ai._game.game import Game
from shrine_ai._game.json_fields import OptionalObject, Schema, Text, checked
from shrine_ai._game.records import GameRecord, RecordError, scan_records
from shrine_ai._game.rules import Rules
from shrine_ai._gui.host import Host, StaleError
from shrine_ai._gui.opponent import LEVELS
from shrine_ai._gui.web.guards import MAX_UPLOAD, guard
from shrine_ai._gui.web.page_state import page_state
from shrine_ai._protocol.client.engine_client import EngineError, EngineOptionError
from shrine_ai._review.analysis import HINT_MOVETIME, ranked
from shrine_ai._review.loading import pick_game
from shrine_ai._review.review import NODES, Review

Json = dict[str, Any]

MOST_GAMES_LISTED = 200
_UPLOAD = "the file"

api = Blueprint("api", __name__, url_prefix="/api")


class _Change(Struct):
    revision: Text


class _Move(_Change):
    move: Text


class _NewGame(Struct):
    seat: Annotated[Literal[1, 2], "1 or 2"] = 1
    level: Annotated[
        int, Meta(ge=LEVELS[0], le=LEVELS[-1]), f"from {LEVELS[0]} to {LEVELS[-1]}"
    ] = LEVELS[-1]
    rules: OptionalObject = None


class _Resume(Struct):
    id: Text


def create_app(host: Host, adviser: Engine, review_nodes: int = NODES) -> Flask:
    """`adviser` gives the hints and the odds."""
    # Windows reads these from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__)
    app.config.update(HOST=host, ADVISER=adviser, REVIEW_NODES=review_nodes)
    guard(app)
    app.register_blueprint(api)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_error_handler(ShrineError, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    return app


@api.get("/game")
def game() -> Json:
    return _state()


@api.post("/game/move")
def move() -> Json:
    body = _body(_Move)
    with _host().changing(body.revision) as session:
        known = len(session.steps)
        session.play(body.move, "you")
    return _state(known)


@api.post("/game/advance")
def advance() -> Json:
    return _state(_host().advance(_body(_Change).revision))


@api.post("/game/undo")
def undo() -> Json:
    with _host().changing(_body(_Change).revision) as session:
        session.undo()
    return _state()


@api.post("/game/resign")
def resign() -> Json:
    with _host().changing(_body(_Change).revision) as session:
        session.resign()
    return _state()


@api.post("/game/new")
def new_game() -> Json:
    body = _body(_NewGame)
    _host().new_game(Rules.from_options(body.rules or {}), body.seat, body.level)
    return _state()


@api.post("/game/resume")
def resume() -> Json:
    _host().resume(_body(_Resume).id)
    return _state()


@api.post("/game/load")
def load() -> Json:
    _host().load(_uploaded_game())
    return _state()


@api.get("/game/why")
def why() -> Json:
    names = "".join(split_words(request.args.get("cards", ""))).split(",")
    view, cards = _own_view(), [CARD_NAMES[read_card(name)] for name in names]
    reasons = Words(view.mover, "the engine").why_not(view, cards)
    return {"reasons": [reason.text for reason in reasons]}


@api.get("/game/hint")
def hint() -> Json:
    view = _own_view()
    result = current_app.config["ADVISER"].search(view, movetime=HINT_MOVETIME)
    return {"moves": [asdict(line) for line in ranked(view, result)]}


@api.get("/game/odds")
def odds() -> Json:
    view, adviser = _own_view(), current_app.config["ADVISER"]
    return {zone: adviser.odds(view, zone) for zone in ("hand", "deck", "buried")}


@api.get("/games")
def games() -> Json:
    saved_games, listed = _host().saved_games, []
    for game_id in saved_games.ids()[:MOST_GAMES_LISTED]:
        entry = {"id": game_id, "saved": saved_games.saved_at(game_id)}
        try:
            listed.append(entry | _summary(saved_games.read(game_id)))
        except RecordError as error:
            listed.append(entry | {"error": str(error)})
    return {"games": listed}


@api.get("/games/<game_id>/record")
def record(game_id: str) -> Response:
    found = _host().record(game_id)
    if found.result is None:
        abort(403, "a record shows every card, so it is given out only when its game is over")
    response = Response(found.to_line(), mimetype="application/jsonl")
    response.headers.set("Content-Disposition", "attachment", filename=f"shrine-{game_id}.jsonl")
    return response


@api.post("/records")
def records() -> Json:
    listed = [_summary(found) for _, found in scan_records(_upload(), _UPLOAD)]
    if not listed:
        raise RecordError(f"{_UPLOAD} holds no games")
    return {"games": listed}


@api.post("/review")
def review() -> Response:
    work = Review(_uploaded_game(), current_app.config["REVIEW_NODES"])
    lines = (json.dumps(message) + "\n" for message in _review_messages(work))
    return Response(lines, mimetype="application/jsonl")


def _review_messages(work: Review) -> Iterator[Json]:
    told = -1
    for done in work.run():
        if (percent := int(100 * done)) > told:
            told = percent
            yield {"progress": percent / 100}
    tables = [table_json(step.tables[0], step.player) for step in work.steps]
    first, second = work.record.players
    yield {
        "review": work.report(),
        "tables": [*tables, table_json(work.last_table, None)],
        "seat": 2 if second.human and not first.human else 1,
    }


def _state(known_steps: int | None = None) -> Json:
    return page_state(_host(), known_steps)


def _summary(found: GameRecord) -> Json:
    return {
        "players": [player.name for player in found.players],
        "outcome": Words().outcome(found),
        "finished": found.result is not None,
    }


def _host() -> Host:
    host: Host = current_app.config["HOST"]
    return host


def _own_view() -> Game:
    with _host().at(request.args.get("revision", "")) as session:
        session.require("you")
        return session.view.copy()


def _body(schema: type[Schema]) -> Schema:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        abort(400, "the body must be a JSON object")
    return checked(body, schema, ShrineError)


def _upload() -> io.BytesIO:
    request.max_content_length = MAX_UPLOAD
    return io.BytesIO(request.get_data())


def _uploaded_game() -> GameRecord:
    number = whole_number(request.args.get("game", "1"))
    if number is None or number < 1:
        abort(400, "`game` must be a whole number from 1")
    return pick_game(_upload(), _UPLOAD, number)


def _refusal(error: ShrineError) -> tuple[Json, int]:
    failed = isinstance(error, EngineError) and not isinstance(error, EngineOptionError)
    return {"error": str(error)}, 409 if isinstance(error, StaleError) else 502 if failed else 400


def _http_error(error: HTTPException) -> tuple[Json, int]:
    if isinstance(error, RequestEntityTooLarge):
        return {"error": f"the request is larger than {request.max_content_length} bytes"}, 413
    return {"error": error.description}, error.code or 500
