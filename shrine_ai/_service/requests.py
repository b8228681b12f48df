"""Reading a line as a request."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from shrine_ai._base.errors import RequestError, TooLargeError, quote
from shrine_ai._game.json_lines import JsonLineError, parse
from shrine_ai._protocol.inbox import MAX_LINE_BYTES

_LEADING_ID = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*\{\s*"id"\s*:\s*("(?:[^"\\]|\\.){0,1200}"|-?[0-9]{1,200})\s*[,}]'
)

Id = Annotated[str, Meta(max_length=200)] | int
_Count = Annotated[int, Meta(ge=0)]
_Player = Annotated[int, Meta(ge=1, le=2)]
_Name = Annotated[str, Meta(min_length=1, max_length=80)]
_Rules = dict[str, str | int]


class Request(
    msgspec.Struct,
    kw_only=True,
    forbid_unknown_fields=True,  # a misspelt limit must not pass for none
    tag_field="op",
    tag=lambda name: name.removesuffix("Request").lower(),
):
    id: Id


class PingRequest(Request):
    pass


class GameRequest(Request, kw_only=True):
    position: str
    rules: _Rules = {}


class StateRequest(GameRequest):
    player: Annotated[int, Meta(ge=0, le=2)] | None = None
    since: _Count = 0
    steps: bool = False
    opponent: _Name = "the opponent"
    names: tuple[_Name, _Name] | None = None


class DecisionRequest(GameRequest, kw_only=True):
    """Its answer tells of the mover's cards."""

    player: _Player | None = None


class SearchRequest(DecisionRequest):
    nodes: _Count | None = None
    depth: _Count | None = None
    movetime: float | None = None
    clock: float | None = None
    increment: float = 0
    infinite: bool = False
    level: int | None = None
    seed: int = 0
    moves: Annotated[list[str], Meta(max_length=1000)] | None = None
    progress: bool = False
    reasons: bool = False


class CompareRequest(DecisionRequest):
    move: str
    better: str
    opponent: _Name = "the opponent"


class OddsRequest(DecisionRequest):
    zone: Literal["hand", "deck", "buried"] | None = None


class WhyRequest(DecisionRequest):
    cards: Annotated[list[str], Meta(max_length=52)]
    opponent: _Name = "the opponent"


class ReviewRequest(Request):
    position: str | None = None
    rules: _Rules | None = None
    record: dict[str, Any] | None = None
    nodes: _Count | None = None
    progress: bool = False


class CancelRequest(Request):
    target: Id


OPS: dict[str, type[Request]] = {
    "ping": PingRequest,
    "state": StateRequest,
    "search": SearchRequest,
    "compare": CompareRequest,
    "odds": OddsRequest,
    "why": WhyRequest,
    "review": ReviewRequest,
    "cancel": CancelRequest,
}


def read_fields(line: bytes, too_long: bool) -> dict[str, Any]:
    if too_long:
        raise TooLargeError(f"the line is longer than {MAX_LINE_BYTES} bytes")
    try:
        fields = parse(line.strip())  # msgspec's parser would refuse some records of version 1
    except JsonLineError as error:
        raise RequestError(str(error)) from None
    if not isinstance(fields, dict):
        raise RequestError("a request is a JSON object, on one line")
    if isinstance(fields.get("rules"), dict):
        fields["rules"] = _as_meant(fields["rules"])
    return _as_meant(fields)


def read_request(fields: dict[str, Any]) -> Request:
    op = fields.get("op")
    if not isinstance(op, str) or op not in OPS:
        given = f", not {quote(op)}" if isinstance(op, str) else ""
        raise RequestError(f"`op` must be one of {', '.join(OPS)}{given}")
    try:
        return msgspec.convert(fields, OPS[op])
    except msgspec.ValidationError as error:
        raise RequestError(f"{op}: {error}") from None
    except UnicodeEncodeError:  # msgspec could not quote it
        raise RequestError(f"{op}: a key or a misplaced text has half a surrogate pair") from None


def id_to_repeat(line: bytes, fields: dict[str, Any]) -> str | float | None:
    """Whatever `id` a refused line has, so that its sender is not left waiting."""
    found = fields.get("id")
    if found is None and (leading := _LEADING_ID.match(line)):
        with suppress(ValueError):
            found = json.loads(leading[1].decode())
    return found if type(found) in (str, int, float) else None


def _as_meant(fields: dict[str, Any]) -> dict[str, Any]:
    """Some languages write a missing key as null, and 1 as 1.0."""
    return {
        key: int(value) if type(value) is float and value.is_integer() else value
        for key, value in fields.items()
        if value is not None
    }
