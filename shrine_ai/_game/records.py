"""Game records: JSON Lines, a game a line. docs/records.md describes the format.

Reading needs no Numba and does not replay the moves; `GameRecord.game` does both.
"""

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import IO, TYPE_CHECKING, Any, Self, TypeVar

from shrine_ai._base.errors import ShrineError
from shrine_ai._game.rules import Rules

if TYPE_CHECKING:
    from shrine_ai._game.game import Game

T = TypeVar("T")

VERSION = 1
MAX_LINE = 1 << 24  # bytes
RESULTS = ("p1win", "p2win", "draw")
FAULTS = ("crash", "hang", "time", "illegal")
ENDINGS = ("shrine", "turn-limit", "resignation", "unfinished", *FAULTS)

_OPENING = b'{"version":%d,"position":"' % VERSION
_JSON_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


class RecordError(ShrineError, ValueError):
    """A record cannot be read, or its file cannot be used."""


class TornRecordError(RecordError):
    """The file's last line was cut off while it was being written."""

    def __init__(self, message: str, length: int = 0) -> None:
        super().__init__(message)
        self.length = length  # of the torn line, in bytes


@dataclass(frozen=True)
class Player:
    """Who sat in a seat. `limit` is "nodes 1000", "movetime 25" or "tc 10+0.1"."""

    name: str
    human: bool = False
    command: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    limit: str | None = None

    def to_json(self) -> dict[str, Any]:
        fields = vars(self) | {"options": dict(self.options)}
        return {key: value for key, value in fields.items() if value or key == "name"}

    @classmethod
    def from_json(cls, fields: Any) -> Self:
        if not isinstance(fields, dict):
            raise RecordError("each player must be an object")
        options = optional(fields, "options", dict) or {}
        return cls(
            required(fields, "name", str),
            fields.get("human") is True,
            optional(fields, "command", str),
            {name: str(value) for name, value in options.items()},
            optional(fields, "limit", str),
        )


@dataclass(frozen=True)
class GameRecord:
    position: str  # the whole game with every card shown, ready to follow `position`
    result: str | None  # one of RESULTS, or None if the game is unfinished
    end: str  # one of ENDINGS
    rules: Rules
    players: tuple[Player, Player]  # in the order of their seats
    times: tuple[float, ...] = ()  # milliseconds for each move, if known; chance has none
    seed: int | None = None  # `fen seed N` deals this game
    detail: str | None = None  # what a faulty engine did
    match: Mapping[str, Any] | None = None  # the match that it belongs to, and its place there

    def __post_init__(self) -> None:
        if self.result not in (*RESULTS, None):
            raise RecordError(f"`result` must be {', '.join(RESULTS)} or null")
        if self.end not in ENDINGS:
            raise RecordError(f"`end` must be one of {', '.join(ENDINGS)}")
        if self.end not in {None: ("unfinished",), "draw": ("turn-limit",)}.get(
            self.result, ("shrine", "resignation", *FAULTS)
        ):
            raise RecordError(
                f"`end` cannot be {self.end} when `result` is {self.result or 'null'}"
            )

    @classmethod
    def from_game(
        cls,
        game: "Game",
        players: tuple[Player, Player],
        *,
        loser: int | None = None,
        end: str = "resignation",
        times: Iterable[float] = (),
        seed: int | None = None,
        detail: str | None = None,
        match: Mapping[str, Any] | None = None,
    ) -> Self:
        """A game as it stands. `loser`, 1 or 2, is a player who forfeits it in the way `end`."""
        result: str | None = game.result
        if result:
            end = "turn-limit" if result == "draw" else "shrine"
        elif loser:
            result = f"p{3 - loser}win"
        else:
            end = "unfinished"
        rounded = tuple(round(each, 2) for each in times)
        return cls(game.position(), result, end, game.rules, players, rounded, seed, detail, match)

    def game(self) -> "Game":
        """The game replayed, with every card shown."""
        from shrine_ai._game.game import Game

        return Game.from_position(self.position, self.rules)

    def to_line(self) -> str:
        """One line of ASCII, with its newline."""
        fields = {
            "version": VERSION,
            "position": self.position,
            "result": self.result,
            "end": self.end,
            "detail": self.detail,
            "options": self.rules.options(),
            "players": [player.to_json() for player in self.players],
            # As text, since many JSON readers round a number of 128 bits.
            "seed": None if self.seed is None else str(self.seed),
            "match": self.match,
            "times": self.times,
        }
        kept = {key: value for key, value in fields.items() if value is not None or key == "result"}
        return json.dumps(kept, separators=(",", ":")) + "\n"

    @classmethod
    def from_line(cls, line: str) -> Self:
        """Keys that it does not know are ignored."""
        try:
            fields = json.loads(line)
        except json.JSONDecodeError as error:
            raise RecordError(f"not JSON ({error.msg}: column {error.colno})") from None
        except (ValueError, RecursionError):
            raise RecordError("JSON that is too large or too deeply nested") from None
        if not isinstance(fields, dict) or "version" not in fields:
            raise RecordError("not a game record, which is a JSON object with a `version`")
        version = required(fields, "version", int)
        if not 1 <= version <= VERSION:
            advice = "; upgrade shrine-ai to read it" if version > VERSION else ""
            raise RecordError(f"the record has version {version}, not {VERSION}{advice}")
        players = [Player.from_json(each) for each in required(fields, "players", list)]
        if len(players) != 2:
            raise RecordError("`players` must list two players")
        times = optional(fields, "times", list) or ()
        if not set(map(type, times)) <= {int, float}:
            raise RecordError("`times` must list numbers")
        try:
            rules = Rules.from_options(required(fields, "options", dict))
        except (ShrineError, ValueError, TypeError) as error:
            raise RecordError(f"bad rule options: {error}") from None
        return cls(
            required(fields, "position", str),
            optional(fields, "result", str),
            required(fields, "end", str),
            rules,
            (players[0], players[1]),
            tuple(times),
            None if fields.get("seed") is None else read_seed(fields["seed"]),
            optional(fields, "detail", str),
            optional(fields, "match", dict),
        )


def required(fields: Mapping[str, Any], key: str, kind: type[T]) -> T:
    value = optional(fields, key, kind)
    if value is None:
        raise RecordError(f"`{key}` is missing")
    return value


def optional(fields: Mapping[str, Any], key: str, kind: type[T]) -> T | None:
    value = fields.get(key)
    if value is not None and type(value) is not kind:
        raise RecordError(f"`{key}` must be {_JSON_NAMES[kind]}")
    return value


def read_seed(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,39}", str(value)) or int(str(value)) >> 128:
        raise RecordError("`seed` must be a whole number from 0 to 2^128 - 1, written as text")
    return int(str(value))


def read_records(path: str | os.PathLike[str]) -> Iterator[GameRecord]:
    """Yields a file's games one at a time."""
    with open_records(path) as stream:
        for _, record in scan_records(stream, os.fspath(path)):
            yield record


def open_records(path: str | os.PathLike[str], mode: str = "rb") -> IO[bytes]:
    try:
        return open(path, mode)
    except OSError as error:
        raise RecordError(f"cannot open {os.fspath(path)}: {error.strerror}") from None


def scan_records(stream: IO[bytes], name: str) -> Iterator[tuple[int, GameRecord]]:
    """Yields each game with its line number. `name` stands for the stream in errors."""
    opening = _OPENING  # what shows an unreadable last line to be ours
    for number, raw in enumerate(iter(partial(stream.readline, MAX_LINE + 1), b""), 1):
        place = f"{name}, line {number}"
        if len(raw) > MAX_LINE:
            raise RecordError(f"{place}: longer than {MAX_LINE} bytes")
        if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise RecordError(f"{place}: the text is UTF-16; save it as UTF-8")
        line = raw.removeprefix(codecs.BOM_UTF8).strip()
        if not line:
            continue
        try:
            record = GameRecord.from_line(line.decode())
        except UnicodeDecodeError:
            raise RecordError(f"{place}: not UTF-8 text") from None
        except RecordError as error:
            if not raw.endswith(b"\n") and _is_torn(line, opening):
                raise TornRecordError(f"{place}: the record is cut off", len(raw)) from None
            raise RecordError(f"{place}: {error}") from None
        opening = b"{"
        yield number, record


def _is_torn(line: bytes, opening: bytes) -> bool:
    """Whether this is only the start of a record. A power cut may pad it with NULs."""
    start = line.rstrip(b"\0")[: len(opening)]
    if not opening.startswith(start) or (not start and opening == _OPENING):
        return False
    try:
        json.JSONDecoder().raw_decode(line.decode())
    except (ValueError, RecursionError):
        return True
    return False
