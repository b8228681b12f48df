"""Reading a line as a request."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from shrine_ai._base.errors import RequestError, TooLargeError
from shrine_ai._game.json_fields import OptionalObject, OptionalText, Text, checked, unknown
from shrine_ai._game.json_lines import JsonLineError, parse
from shrine_ai._seam.declaring import MOST_LINE_BYTES

_LEADING_ID = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*\{\s*"id"\s*:\s*("(?:[^"\\]|\\.){0,1200}"|-?[0-9]{1,200})\s*[,}]'
)
_KEY = re.compile("[A-Za-z_]{1,40}")  # a key of any other form may hold a seed, and is not repeated

Id = Annotated[str, Meta(max_length=200)] | int
_Id = Annotated[Id, "a whole number, or text of up to 200 characters"]
_Count = Annotated[int, Meta(ge=0)]
_OptionalCount = Annotated[_Count | None, "a whole number from 0"]
_OptionalTime = Annotated[float | None, "a number of milliseconds"]
_Switch = Annotated[bool, "true or false"]
_Name = Annotated[str, Meta(min_length=1, max_length=80), "text of 1 to 80 characters"]
_OptionalName = Annotated[_Name | None, "text of 1 to 80 characters"]
_Rules = Annotated[dict[str, str | int], "an object whose values are text or whole numbers"]


class Request(Struct, kw_only=True):
    id: _Id


class PingRequest(Request):
    pass


class GameRequest(Request, kw_only=True):
    position: Text
    rules: _Rules = {}


class StateRequest(GameRequest):
    player: Annotated[Literal[0, 1, 2] | None, "1 or 2, or 0 for a spectator"] = None
    since: Annotated[_Count, "a whole number from 0"] = 0
    steps: _Switch = False
    opponent: _OptionalName = None
    language: _OptionalName = None
    names: Annotated[tuple[_Name, _Name] | None, "two texts of 1 to 80 characters"] = None


class DecisionRequest(GameRequest, kw_only=True):
    """Its answer tells of the mover's cards."""

    player: Annotated[Literal[1, 2] | None, "1 or 2"] = None


class SearchRequest(DecisionRequest):
    nodes: _OptionalCount = None
    depth: _OptionalCount = None
    movetime: _OptionalTime = None
    clock: _OptionalTime = None
    increment: Annotated[float, "a number of milliseconds"] = 0
    infinite: _Switch = False
    level: Annotated[int | None, "a whole number"] = None
    seed: Annotated[int, "a whole number"] = 0
    moves: Annotated[
        Annotated[list[str], Meta(max_length=1000)] | None, "a list of up to 1000 moves"
    ] = None
    progress: _Switch = False
    reasons: _Switch = False
    language: _OptionalName = None


class CompareRequest(DecisionRequest):
    move: Text
    better: Text
    opponent: _OptionalName = None
    language: _OptionalName = None


class OddsRequest(DecisionRequest):
    zone: Annotated[Literal["hand", "deck", "buried"] | None, "hand, deck or buried"] = None


class WhyRequest(DecisionRequest):
    cards: Annotated[list[str], Meta(max_length=52), "a list of up to 52 cards"]
    opponent: _OptionalName = None
    language: _OptionalName = None


class ReviewRequest(Request):
    position: OptionalText = None
    rules: _Rules = {}
    record: OptionalObject = None
    player: Annotated[Literal[1, 2] | None, "1 or 2"] = None
    opponent: _OptionalName = None
    language: _OptionalName = None
    nodes: _OptionalCount = None
    progress: _Switch = False


class CancelRequest(Request):
    target: _Id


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
        raise TooLargeError(f"the line is longer than {MOST_LINE_BYTES} bytes")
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
        raise RequestError(f"`op` must be one of {', '.join(OPS)}")
    schema = OPS[op]
    for key in unknown(fields, schema):
        if key != "op":  # a misspelt limit must not pass for none
            named = f" `{key}`" if _KEY.fullmatch(key) else ""
            known = ", ".join(schema.__struct_fields__)
            raise RequestError(f"unknown key{named}; {op} takes {known}")
    return checked(fields, schema, RequestError)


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
