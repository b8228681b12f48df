"""What the routes share: reading a request, and finding the table that it is for."""

import io
from typing import Annotated

from flask import abort, current_app, request
from msgspec import Meta

from shrine_ai import Engine, GameRecord
from shrine_ai._base.errors import RequestError
from shrine_ai._base.numbers import whole_number
from shrine_ai._coach.loading import pick_game
from shrine_ai._game.json_fields import Schema, checked
from shrine_ai._gui.findings import Findings
from shrine_ai._gui.host import Host
from shrine_ai._gui.opponent import LEVELS
from shrine_ai._gui.saved_games import in_plain_words
from shrine_ai._gui.web.guards import MAX_UPLOAD

UPLOAD = "the file"

Level = Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1]), f"from {LEVELS[0]} to {LEVELS[-1]}"]


def host() -> Host:
    found: Host = current_app.config["HOST"]
    return found


def adviser() -> Engine:
    found: Engine = current_app.config["ADVISER"]
    return found


def findings() -> Findings:
    found: Findings = current_app.config["FINDINGS"]
    return found


def body(schema: type[Schema]) -> Schema:
    try:
        fields = request.get_json()
    except RecursionError:
        fields = None
    if not isinstance(fields, dict):
        abort(400, "the body must be a JSON object")
    return checked(fields, schema, RequestError)


def number(name: str, default: int, least: int) -> int:
    found = whole_number(request.args.get(name, str(default)))
    if found is None or found < least:
        abort(400, f"`{name}` must be a whole number from {least}")
    return found


def upload() -> io.BytesIO:
    request.max_content_length = MAX_UPLOAD
    return io.BytesIO(request.get_data())


def game_number() -> int | None:
    return number("game", 1, least=1) if "game" in request.args else None


def uploaded_game() -> GameRecord:
    with upload() as stream, in_plain_words(stream, UPLOAD):
        return pick_game(stream, UPLOAD, game_number())
