"""The web application. docs/routes.md describes each route."""

import mimetypes

from flask import Flask, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from shrine_ai import Engine, ShrineError
from shrine_ai._base.errors import ErrorCode, error_json
from shrine_ai._base.package_files import folder_on_disk
from shrine_ai._coach.review import NODES
from shrine_ai._explain.state_document import Json
from shrine_ai._gui.findings import Findings
from shrine_ai._gui.host import Host
from shrine_ai._gui.saved_games import COACH
from shrine_ai._gui.web import (
    board_routes,
    coach_routes,
    game_routes,
    lesson_routes,
    record_routes,
    review_routes,
)
from shrine_ai._gui.web.guards import guard

BOARD_MOVETIME = 600  # ms

_STATUSES = {
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.BUSY: 409,
    ErrorCode.STALE: 409,
    ErrorCode.TOO_LARGE: 413,
    ErrorCode.INTERNAL: 500,
    ErrorCode.ENGINE_FAILED: 502,
}
_CODES = {status: code for code, status in _STATUSES.items()} | {404: ErrorCode.NOT_FOUND}


def create_app(
    host: Host, adviser: Engine, review_nodes: int = NODES, board_movetime: int = BOARD_MOVETIME
) -> Flask:
    """`adviser` gives the hints and the odds."""
    # Windows reads these from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__, root_path=str(folder_on_disk("_gui/web")))
    app.config.update(HOST=host, ADVISER=adviser, REVIEW_NODES=review_nodes)
    app.config.update(BOARD_MOVETIME=board_movetime, REVIEWS={}, OPENED={})
    app.config["FINDINGS"] = Findings(host.saved_games.folder / COACH / "findings", review_nodes)
    guard(app)
    for routes in (
        game_routes,
        record_routes,
        review_routes,
        coach_routes,
        board_routes,
        lesson_routes,
    ):
        app.register_blueprint(routes.api)
    app.add_url_rule("/", "page", lambda: render_template("index.html"))
    app.register_error_handler(ShrineError, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    return app


def _refusal(error: ShrineError) -> tuple[Json, int]:
    return error_json(error), _STATUSES.get(error.code, 400)


def _http_error(error: HTTPException) -> tuple[Json, int]:
    status, text = error.code or 500, error.description
    if isinstance(error, RequestEntityTooLarge):
        text = f"the request is larger than {request.max_content_length} bytes"
    return {"error": text, "code": _CODES.get(status, ErrorCode.BAD_REQUEST)}, status
