"""The objects inside a game record, and the errors of reading one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct

from shrine_ai._base.errors import ErrorCode, ShrineError
from shrine_ai._base.public import public
from shrine_ai._game.json_fields import (
    OptionalObject,
    OptionalText,
    Text,
    checked,
    unknown,
    with_extra,
    without_nulls,
)


@public
class RecordError(ShrineError, ValueError):
    """A record cannot be read, or its file cannot be used."""

    code = ErrorCode.BAD_RECORD


class TornRecordError(RecordError):
    """The file's last record was cut off while it was being written."""

    def __init__(self, message: str, length: int = 0) -> None:
        super().__init__(message)
        self.length = length  # in bytes, from the start of that record to the end of the file


class _PlayerFields(Struct):
    name: Text
    human: object = None  # anything but true is false
    command: OptionalText = None
    options: OptionalObject = None
    limit: OptionalText = None


Place = Annotated[int, Meta(ge=0)]  # of an item in a game's history


class _TakeOverFields(Struct):
    item: Place
    players: tuple[Any, Any]


@public
class Luck(Struct, frozen=True):
    """What the cards gave player 1, in points, and who says so. docs/matches.md has the method."""

    net: str
    method: int
    values: tuple[Annotated[float, Meta(ge=-1e6, le=1e6)], ...]


@public
class Verdict(Struct, frozen=True):
    """The adjudicator's. An audited game went on after it."""

    result: Annotated[Literal["p1win", "p2win"], "p1win or p2win"]
    turn: Annotated[int, "a whole number"]


@public
class Opening(Struct, frozen=True):
    """How many of a position's items were given, and what each shrine hid after them."""

    items: Annotated[int, Meta(ge=0), "a whole number from 0"]
    face_down: Annotated[list[list[str]], "two lists of cards"]


@public
@dataclass(frozen=True)
class Player:
    """Who sat in a seat. `limit` is "nodes 1000", "movetime 25" or "tc 10+0.1"."""

    name: str
    human: bool = False
    command: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    limit: str | None = None
    # The unknown keys of the file; and under `("options",)`, the options that were not text.
    extra: Mapping[Any, Any] = field(default_factory=dict, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        extra, options = dict(self.extra), dict(self.options)
        for name, value in extra.pop(("options",), {}).items():
            if options.get(name) == (None if value is None else str(value)):
                options[name] = value
        fields = vars(self) | {"options": options, "extra": None}
        kept = {key: value for key, value in fields.items() if value or key == "name"}
        return with_extra(kept, extra)

    @classmethod
    def from_json(cls, fields: Any) -> Self:
        if not isinstance(fields, dict):
            raise RecordError("each player must be an object")
        player = checked(fields, _PlayerFields, RecordError)
        given = player.options or {}
        options = {name: str(value) for name, value in without_nulls(given).items()}
        extra: dict[Any, Any] = unknown(fields, _PlayerFields)
        if others := {name: value for name, value in given.items() if not isinstance(value, str)}:
            extra["options",] = others
        return cls(player.name, player.human is True, player.command, options, player.limit, extra)


@public
@dataclass(frozen=True)
class TakeOver:
    """Who held the seats before this item of the history, and since any earlier take-over."""

    item: int
    players: tuple[Player, Player]
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        fields = {"item": self.item, "players": [player.to_json() for player in self.players]}
        return with_extra(fields, self.extra)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        take_over = checked(fields, _TakeOverFields, RecordError)
        first, second = map(Player.from_json, take_over.players)
        return cls(take_over.item, (first, second), unknown(fields, _TakeOverFields))
