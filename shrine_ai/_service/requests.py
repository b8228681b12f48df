"""Reading a line as a request."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from shrine_ai._base.errors import ShrineError, quote
from shrine_ai._game.json_fields import OptionalObject, OptionalText, Text, checked
from shrine_ai._game.json_lines import JsonLineError, parse
from shrine_ai._protocol.inbox import MAX_LINE_BYTES

MOST_NESTING = 16
_LONGEST_ID = 200
_LEADING_ID = re.compile(r'\s*\{\s*"id"\s*:\s*("(?:[^"\\]|\\.){0,1200}"|-?[0-9]{1,19})\s*[,}]')

Id = str | int
_Count = Annotated[Annotated[int, Meta(ge=0)] | None, "a whole number, 0 or more"]
_Time = Annotated[float | None, "a number of milliseconds"]
_Flag = Annotated[bool, "true or false"]
_Player = Annotated[Literal[1, 2] | None, "1 or 2"]
_Name = Annotated[str, Meta(min_length=1, max_length=80), "text of 1 to 80 characters"]


class RequestError(ShrineError):
    """A line that is no request, or one that the service has no room for."""


class GameRequest(Struct, kw_only=True):
    position: Text
    rules: OptionalObject = None


class StateRequest(GameRequest):
    player: _Player = None
    since: _Count = None
    steps: _Flag = False
    opponent: _Name = "the opponent"


class SearchRequest(GameRequest):
    nodes: _Count = None
    depth: _Count = None
    movetime: _Time = None
    clock: _Time = None
    increment: _Time = None
    infinite: _Flag = False
    level: Annotated[int | None, "a whole number"] = None
    seed: Annotated[int, "a whole number"] = 0
    moves: Annotated[Annotated[list[str], Meta(max_length=1000)] | None, "a list of moves"] = None
    progress: _Flag = False


class OddsRequest(GameRequest):
    player: _Player = None
    zone: Annotated[Literal["hand", "deck", "buried"] | None, "hand, deck or buried"] = None


class WhyRequest(GameRequest, kw_only=True):
    cards: Annotated[list[str], Meta(max_length=52), "a list of cards"]
    player: _Player = None
    opponent: _Name = "the opponent"


class ReviewRequest(Struct):
    position: OptionalText = None
    rules: OptionalObject = None
    record: OptionalObject = None
    nodes: _Count = None
    progress: _Flag = False


class CancelRequest(Struct):
    target: Annotated[Id, "the id of a request"]


OPS: dict[str, type[Struct]] = {
    "state": StateRequest,
    "search": SearchRequest,
    "odds": OddsRequest,
    "why": WhyRequest,
    "review": ReviewRequest,
    "cancel": CancelRequest,
}


def read_fields(line: str, too_long: bool) -> dict[str, Any]:
    """The line's object, which has a good `id`."""
    if too_long:
        raise RequestError(f"the line is longer than {MAX_LINE_BYTES} bytes")
    try:
        fields = parse(line.strip().encode())
    except JsonLineError as error:
        raise RequestError(str(error)) from None
    if not isinstance(fields, dict):
        raise RequestError("a request is a JSON object, on one line")
    fields = _with_whole_numbers(fields)
    if isinstance(fields.get("rules"), dict):
        fields["rules"] = _with_whole_numbers(fields["rules"])
    if not _is_id(fields.get("id")):
        kinds = f"text of at most {_LONGEST_ID} characters, or a whole number of 64 bits"
        raise RequestError(f"a request needs an `id`: {kinds}")
    return fields


def leading_id(line: str) -> Id | None:
    """The `id` that an unreadable line starts with, so that its sender is not left waiting."""
    with suppress(ValueError):
        if (found := _LEADING_ID.match(line)) and _is_id(value := json.loads(found[1])):
            return value  # type: ignore[no-any-return]
    return None


def read_request(fields: dict[str, Any]) -> Struct:
    level: list[Any] = [fields]
    for _ in range(MOST_NESTING):
        values = (value for it in level for value in (it.values() if type(it) is dict else it))
        if not (level := [value for value in values if type(value) in (dict, list)]):
            break
    if level:
        raise RequestError(f"the request is nested more than {MOST_NESTING} deep")
    op = fields.get("op")
    if not isinstance(op, str) or op not in OPS:
        given = "" if op is None else f", not {quote(op)}"
        raise RequestError(f"`op` must be one of {', '.join(OPS)}{given}")
    known = OPS[op].__struct_fields__
    for key in fields:
        if key not in (*known, "id", "op"):  # a misspelt limit must not pass for none
            raise RequestError(f"{op} takes no {quote(key)}; it takes {', '.join(known)}")
    return checked(fields, OPS[op], RequestError)


def _with_whole_numbers(fields: dict[str, Any]) -> dict[str, Any]:
    """Some languages write 1 as 1.0, which JSON Schema counts as an integer too."""
    return {
        key: int(value) if type(value) is float and value.is_integer() else value
        for key, value in fields.items()
    }


def _is_id(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_ID
    return type(value) is int and -(2**63) <= value < 2**63
