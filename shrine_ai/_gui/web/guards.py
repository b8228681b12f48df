"""What keeps other sites away from a server that has no password."""

from flask import Flask, Response, abort, request

MAX_BODY = 4096  # bytes
MAX_POSITION = 1 << 17  # bytes, for a request of the analysis board
MAX_UPLOAD = 32 << 20  # bytes, for a record file

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask) -> None:
    # A foreign Host means that some site has pointed its own name at this machine.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_BODY)

    @app.before_request
    def refuse_other_sites() -> None:
        own = f"http://{request.host}"
        if request.headers.get("Origin", own) != own:
            abort(403, "requests from another origin are refused")
        # Browsers send no Origin with the GET of an image or a script.
        site = request.headers.get("Sec-Fetch-Site", "none")
        if request.path.startswith("/api/") and site not in ("same-origin", "none"):
            abort(403, "requests from another site are refused")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.path.startswith("/api/"):
            response.headers["Cache-Control"] = "no-store"
        return response
