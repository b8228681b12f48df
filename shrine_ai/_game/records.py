"""Game records: JSON Lines, a game a line. docs/records.md describes the format.

Reading needs no Numba and does not replay the moves; `GameRecord.game` does both.
"""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import IO, TYPE_CHECKING, Annotated, Any, Self

from msgspec import Meta, Struct, to_builtins

from shrine_ai._base.errors import ShrineError
from shrine_ai._base.public import public
from shrine_ai._game.json_fields import (
    OptionalObject,
    OptionalText,
    Text,
    Version,
    checked,
    fitting,
    unknown,
    with_extra,
    without_nulls,
)
from shrine_ai._game.json_lines import MAX_BYTES, CutValueError, JsonLineError, parse, scan_values
from shrine_ai._game.record_parts import (
    Luck,
    Opening,
    Place,
    Player,
    RecordError,
    TakeOver,
    TornRecordError,
    Verdict,
)
from shrine_ai._game.rules import RULE_OPTIONS, Rules

if TYPE_CHECKING:
    from shrine_ai._game.game import Game

__all__ = ["Luck", "Opening", "Player", "RecordError", "TakeOver", "TornRecordError", "Verdict"]

VERSION = 2
RESULTS = ("p1win", "p2win", "draw")
FAULTS = ("crash", "hang", "time", "illegal")
ENDINGS = ("shrine", "turn-limit", "resignation", "adjudication", "unfinished", *FAULTS)

_LINE_STARTS = [b'{"version":%d,"position":"' % version for version in range(1, VERSION + 1)]


class _Versioned(Struct):
    version: Version


class _RecordFields(Struct):
    players: Annotated[list[Any], Meta(min_length=2, max_length=2), "a list of two players"]
    options: Annotated[dict[str, Any], "an object"]
    position: Text
    end: Text
    result: OptionalText = None
    times: Annotated[tuple[int | float, ...], "a list of numbers"] = ()
    seed: object = None
    detail: OptionalText = None
    match: OptionalObject = None
    verdict: OptionalObject = None
    opening: OptionalObject = None


@public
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
    luck: Luck | None = None
    verdict: Verdict | None = None
    opening: Opening | None = None
    name: str | None = None  # what a person calls the game
    automatic: tuple[int, ...] = ()  # the items of the history that were played for a person
    take_overs: tuple[TakeOver, ...] = ()  # in the order of the game
    # What else the file held, such as a `comment`. It is written again, and is no part of the game.
    extra: Mapping[Any, Any] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not all(isinstance(player, Player) for player in self.players):
            raise TypeError('each player must be a Player, such as Player("Ada")')
        if len(self.players) != 2:
            raise RecordError("`players` must be two players")
        if not isinstance(self.rules, Rules):
            raise TypeError("`rules` must be Rules")
        if self.result not in (*RESULTS, None):
            raise RecordError(f"`result` must be {', '.join(RESULTS)} or null")
        if self.end not in ENDINGS:
            raise RecordError(f"`end` must be one of {', '.join(ENDINGS)}")
        if self.end not in {None: ("unfinished",), "draw": ("turn-limit",)}.get(
            self.result, ("shrine", "resignation", "adjudication", *FAULTS)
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

    def continued(
        self,
        game: "Game",
        *,
        loser: int | None = None,
        end: str = "resignation",
        times: Iterable[float] | None = None,
    ) -> Self:
        """This record with the game as it now stands, and all else that still holds of it."""
        now = self.from_game(game, self.players, loser=loser, end=end, times=times or ())
        kept = replace(self, times=self.times if times is None else now.times)
        if (now.position, now.result, now.end) == (self.position, self.result, self.end):
            return kept
        outcome: dict[str, Any] = {"result": now.result, "end": now.end, "detail": None}
        return replace(kept, position=now.position, luck=None, verdict=None, **outcome)

    def game(self) -> "Game":
        """The game replayed. A board's forgotten graveyard cards are filled in a way that fits."""
        from shrine_ai._game.fillings import filled_game

        return filled_game(self.position, self.rules)

    def to_line(self) -> str:
        """One line of ASCII, with its newline. A record that could not be read again is refused."""
        try:
            line = json.dumps(self._fields(), separators=(",", ":")) + "\n"
            again = self.from_line(line)
        except (TypeError, ValueError, RecursionError) as error:
            raise RecordError(f"the record cannot be stored: {error}") from None
        for key in _LENIENT_KEYS:
            if getattr(self, key) and not getattr(again, key):
                raise RecordError(f"the record cannot be stored: `{key}` has the wrong form")
        if len(line) > MAX_BYTES:
            raise RecordError(f"the record cannot be stored: it is longer than {MAX_BYTES} bytes")
        return line

    def _fields(self) -> dict[str, Any]:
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
            "opening": to_builtins(self.opening),
            "verdict": to_builtins(self.verdict),
            "luck": to_builtins(self.luck),
            "times": self.times,
            "name": self.name,
            "automatic": self.automatic or None,
            "take_overs": [each.to_json() for each in self.take_overs] or None,
        }
        kept = {key: value for key, value in fields.items() if value is not None or key == "result"}
        extra = dict(self.extra)
        for key in ("options", *_PARTS):
            inner = extra.pop((key,), {})
            if key in kept:
                kept[key] = with_extra(kept[key], inner)
        return with_extra(kept, extra)

    @classmethod
    def from_line(cls, line: str) -> Self:
        try:
            return cls.from_json(parse(line.encode(errors="backslashreplace")))
        except JsonLineError as error:
            raise RecordError(str(error)) from None

    @classmethod
    def from_json(cls, fields: Any) -> Self:
        if not isinstance(fields, dict) or fields.get("version") is None:
            raise RecordError("not a game record, which is a JSON object with a `version`")
        version = checked(fields, _Versioned, RecordError).version
        if not 1 <= version <= VERSION:
            advice = "; upgrade shrine-ai to read it" if version > VERSION else ""
            raise RecordError(f"the record has version {version}, not 1 to {VERSION}{advice}")
        record = checked(fields, _RecordFields, RecordError)
        first, second = map(Player.from_json, record.players)
        options, remarks = _parted_options(record.options)
        try:
            rules = Rules.from_options(options)
        except (ShrineError, ValueError, TypeError) as error:
            raise RecordError(f"bad rule options: {error}") from None
        lenient = {key: read(fields.get(key)) for key, read in _LENIENT_KEYS.items()}
        known = {key: value for key, value in lenient.items() if value is not None}
        extra = _extra(fields, {"version", *_RecordFields.__struct_fields__, *known})
        return cls(
            record.position,
            record.result,
            record.end,
            rules,
            (first, second),
            record.times,
            None if record.seed is None else read_seed(record.seed),
            record.detail,
            record.match,
            verdict=checked(record.verdict, Verdict, RecordError) if record.verdict else None,
            opening=checked(record.opening, Opening, RecordError) if record.opening else None,
            extra=extra | {("options",): remarks} if remarks else extra,
            **known,
        )


def _parted_options(given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The rules, and the user's own keys. While a rule is missing, any other may be it misspelt."""
    names, options = {option.name.lower() for option in RULE_OPTIONS}, without_nulls(given)
    own = {key: value for key, value in given.items() if str(key).lower() not in names}
    if names <= {str(key).lower() for key in given}:
        return {key: value for key, value in options.items() if key not in own}, own
    return options, own


def _read_take_overs(value: object) -> tuple[TakeOver, ...] | None:
    try:
        return tuple(map(TakeOver.from_json, fitting(value, list[dict[str, Any]]) or ())) or None
    except RecordError:
        return None


# A file may use these keys for something of its own, so any other form is kept as it stands.
_LENIENT_KEYS: dict[str, Callable[[object], Any]] = {
    "luck": partial(fitting, kind=Luck),
    "name": partial(fitting, kind=str),
    "automatic": partial(fitting, kind=tuple[Place, ...]),
    "take_overs": _read_take_overs,
}
_PARTS: dict[str, type[Struct]] = {"luck": Luck, "verdict": Verdict, "opening": Opening}


def _extra(fields: Mapping[str, Any], known: set[str]) -> dict[Any, Any]:
    """The unknown keys. Those inside a part, such as `luck`, stand under `("luck",)`."""
    extra: dict[Any, Any] = {key: value for key, value in fields.items() if key not in known}
    for key, schema in _PARTS.items():
        if key in known and (inner := unknown(fields.get(key) or {}, schema)):
            extra[key,] = inner
    return extra


def read_seed(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,39}", str(value)) or int(str(value)) >> 128:
        raise RecordError("`seed` must be a whole number from 0 to 2^128 - 1, written as text")
    return int(str(value))


def read_records(path: str | os.PathLike[str]) -> Iterator[GameRecord]:
    """Yields a file's games one at a time."""
    with open_records(path) as stream:
        for _, record in scan_records(stream, os.fspath(path)):
            yield record


def open_records(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb")
    except OSError as error:
        raise RecordError(f"cannot open {os.fspath(path)}: {error.strerror}") from None


def scan_records(stream: IO[bytes], name: str) -> Iterator[tuple[int, GameRecord]]:
    """Yields each game with the line on which it begins. `name` stands for the stream in errors."""
    line = 0
    try:
        for line, fields in scan_values(stream):
            yield line, GameRecord.from_json(fields)
    except RecordError as error:
        raise RecordError(f"{name}, line {line}: {error}") from None
    except JsonLineError as error:
        if isinstance(error, CutValueError) and _is_ours(error.start, after_a_record=line > 0):
            message = f"{name}, line {error.first}: the record is cut off"
            raise TornRecordError(message, error.length) from None
        raise RecordError(f"{name}, line {error.line}: {error}") from None


def _is_ours(start: bytes, after_a_record: bool) -> bool:
    """Whether cut text began a record. A match drops such text, so a stranger's must not pass."""
    if after_a_record:
        return start[:1] in (b"", b"{")
    bare = start.translate(None, b" \t\r\n")
    return bool(start) and any(ours.startswith(bare[: len(ours)]) for ours in _LINE_STARTS)
