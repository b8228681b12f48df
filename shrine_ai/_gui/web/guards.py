"""What keeps other sites and other machines away from the table."""

import secrets
from collections.abc import Iterable
from ipaddress import ip_address

from flask import Flask, Response, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import SecurityError

from shrine_ai._base.numbers import whole_number

MAX_BODY = 4096  # bytes
MAX_POSITION = 1 << 17  # bytes, for a request that brings a position
MAX_BOARD = 1 << 20  # bytes, for one that brings an analysis board with its steps
MAX_UPLOAD = 32 << 20  # bytes, for a record file

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SECRET = "secret"  # its name in an address
_COOKIE_SECONDS = 7 * 24 * 3600  # a phone closes its browser at will
_NO_SECRET = "this table is private; scan the code that shrine-ai play --phone shows now"


def admit_phones(app: Flask, addresses: Iterable[str]) -> str:
    """Opens a guarded table at these addresses too. Returns the query that lets a browser in."""
    app.config["TRUSTED_HOSTS"] += addresses
    app.config["PHONE_SECRET"] = secret = secrets.token_urlsafe(16)
    return f"?{_SECRET}={secret}"


def guard(app: Flask) -> None:
    # A foreign Host means that some site has pointed its own name at this machine.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_BODY)
    app.before_request(_refuse_other_machines)
    app.before_request(_refuse_other_sites)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.path.startswith("/api/"):
            response.headers["Cache-Control"] = "no-store"
        return response


def _refuse_other_machines() -> ResponseReturnValue | None:
    """The secret comes once in an address, which is left at once, and from then on as a cookie.

    So no page ever has it in its address, from where it would reach referrers and bookmarks.
    """
    # Cookies do not tell ports apart, and one machine may serve two tables.
    cookie = f"shrine-{whole_number(request.headers.get('Host', '').rpartition(':')[2])}"
    if _is_the_secret(given := request.args.get(_SECRET, "")):
        response = redirect("/", 303)
        # Lax, since the first visit comes from the camera's app.
        response.set_cookie(cookie, given, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        response.headers["Cache-Control"] = "no-store"
        return response
    if ip_address(request.remote_addr or "0.0.0.0").is_loopback:
        return None
    if _is_the_secret(request.cookies.get(cookie, "")):
        return None
    if request.path.startswith("/api/"):
        abort(403, _NO_SECRET)
    return render_template("private.html"), 403


def _is_the_secret(text: str) -> bool:
    secret = current_app.config.get("PHONE_SECRET")
    return secret is not None and text.isascii() and secrets.compare_digest(text, secret)


def _refuse_other_sites() -> None:
    try:
        own = f"http://{request.host}"
    except SecurityError:  # whose text repeats the header
        abort(400, "the request names another host")
    if request.headers.get("Origin", own) != own:
        abort(403, "requests from another origin are refused")
    # Browsers send no Origin with the GET of an image or a script.
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.path.startswith("/api/") and site not in ("same-origin", "none"):
        abort(403, "requests from another site are refused")
