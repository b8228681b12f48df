"""The web application. docs/routes.md describes each route."""

import mimetypes

from flask import Flask, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from shrine_ai import Engine, ShrineError
from shrine_ai._gui.host import Host, StaleError
from shrine_ai._gui.web import (
    board_routes,
    game_routes,
    lesson_routes,
    record_routes,
    review_routes,
)
from shrine_ai._gui.web.guards import guard
from shrine_ai._gui.web.page_state import Json
from shrine_ai._protocol.client.engine_client import EngineError, EngineOptionError
from shrine_ai._review.review import NODES

BOARD_MOVETIME = 600  # ms


def create_app(
    host: Host, adviser: Engine, review_nodes: int = NODES, board_movetime: int = BOARD_MOVETIME
) -> Flask:
    """`adviser` gives the hints and the odds."""
    # Windows reads these from its registry, where they are often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__)
    app.config.update(HOST=host, ADVISER=adviser, REVIEW_NODES=review_nodes)
    app.config.update(BOARD_MOVETIME=board_movetime, REVIEWS={}, OPENED={})
    guard(app)
    for routes in (game_routes, record_routes, review_routes, board_routes, lesson_routes):
        app.register_blueprint(routes.api)
    app.add_url_rule("/", "page", lambda: render_template("index.html"))
    app.register_error_handler(ShrineError, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    return app


def _refusal(error: ShrineError) -> tuple[Json, int]:
    failed = isinstance(error, EngineError) and not isinstance(error, EngineOptionError)
    return {"error": str(error)}, 409 if isinstance(error, StaleError) else 502 if failed else 400


def _http_error(error: HTTPException) -> tuple[Json, int]:
    if isinstance(error, RequestEntityTooLarge):
        return {"error": f"the request is larger than {request.max_content_length} bytes"}, 413
    return {"error": error.description}, error.code or 500
