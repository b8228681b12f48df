"""What makes a match the match that it is: who plays which deal, in which seat, by which rules.

Games are numbered from 0. Games 2k and 2k + 1 are pair k, and pairs go round the pairings, so a
match that is cut short is still balanced.
"""

import hashlib
import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import Meta, Struct, ValidationError, convert, to_builtins

from shrine_ai._game.json_fields import OptionalObject, OptionalText, checked, fitting
from shrine_ai._game.records import GameRecord, Player, RecordError, read_seed
from shrine_ai._game.rules import Rules
from shrine_ai._match.adjudication import Adjudication
from shrine_ai._match.book import Book
from shrine_ai._match.builds.digests import Digests
from shrine_ai._match.statistics.sprt import Sprt
from shrine_ai._match.tuning.parameters import Tuning

MAX_ENGINES = 100
SCORE_KINDS = ("plain", "luckless")

Settings: TypeAlias = tuple[Mapping[str, str], ...]  # each engine's options for one game, if any


class _PlanFields(Struct):
    engines: Annotated[
        list[Any],
        Meta(min_length=2, max_length=MAX_ENGINES),
        f"a list of 2 to {MAX_ENGINES} engines",
    ]
    seed: object = None
    gauntlet: object = None  # anything but true is false
    sprt: OptionalObject = None
    sprt_on: Annotated[Literal["plain", "luckless"], "plain or luckless"] = "plain"
    adjudication: OptionalObject = None
    openings: OptionalText = None
    tuning: OptionalObject = None
    files: object = None


class _Numbered(Struct):
    game: Annotated[int, Meta(ge=0), "a whole number from 0"]


@dataclass(frozen=True)
class Plan:
    engines: tuple[Player, ...]
    rules: Rules
    seed: int
    gauntlet: bool = False
    sprt: Sprt | None = None
    sprt_on: str = "plain"  # one of SCORE_KINDS
    adjudication: Adjudication | None = None
    book: Book | None = None
    tuning: Tuning | None = None
    # Each engine's, or none in an older file. They are compared when a match is resumed.
    files: tuple[Digests, ...] = field(default=(), compare=False)

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        everyone = itertools.combinations(range(len(self.engines)), 2)
        return [pairing for pairing in everyone if pairing[0] == 0 or not self.gauntlet]

    def pairing(self, game: int) -> tuple[int, int]:
        return self.pairings[game // 2 % len(self.pairings)]

    def seats(self, game: int) -> tuple[int, int]:
        """The engines that are player 1 and player 2."""
        first, second = self.pairing(game)
        return (second, first) if game % 2 else (first, second)

    def own_name(self, engine: int) -> str:
        """Without the number that tells it from a namesake."""
        return self.engines[engine].name.removesuffix(f" #{engine + 1}")

    def deal(self, game: int) -> int:
        """A hash, so that the cards of one deal tell nothing about another."""
        text = f"shrine match {self.seed} {game // self._games_per_deal}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:16], "big")

    @property
    def _games_per_deal(self) -> int:
        return self.tuning.trial_games if self.tuning else 2

    def deals_before(self, game: int) -> int:
        """How many deals this game's pairing has played before."""
        return game // self._games_per_deal // len(self.pairings)

    def opening(self, game: int) -> str | None:
        """Each pairing goes through the book in order, and then starts it again."""
        if self.book is None:
            return None
        return self.book.positions[self.deals_before(game) % len(self.book.positions)]

    def for_jobs(self) -> Self:
        """Without the book's positions, since a job is sent each with its game."""
        return replace(self, book=self.book and Book(self.book.digest))

    def stamp(self, game: int) -> dict[str, Any]:
        """A record's `match`. Every line carries the plan, so that no line is special."""
        extras = {
            "sprt_on": self.sprt_on != "plain" and self.sprt_on,
            "adjudication": self.adjudication and asdict(self.adjudication),
            "openings": self.book and self.book.digest,
            "tuning": self.tuning and to_builtins(self.tuning),
            "files": [dict(digests) for digests in self.files],
        }
        return {
            "game": game,
            "seed": str(self.seed),
            "engines": [engine.to_json() for engine in self.engines],
            "gauntlet": self.gauntlet,
            "sprt": self.sprt and asdict(self.sprt),
        } | {key: value for key, value in extras.items() if value}

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        if record.match is None:
            raise RecordError("this game was not played in a match")
        match = checked(record.match, _PlanFields, RecordError)
        engines = told_apart(map(Player.from_json, match.engines))
        try:
            sprt = Sprt(**_settings(match.sprt, Sprt)) if match.sprt else None
        except TypeError:
            raise RecordError("`sprt` must hold the numbers elo0, elo1, alpha and beta") from None
        except ValueError as error:
            raise RecordError(f"bad `sprt`: {error}") from None
        try:
            given = match.adjudication
            adjudication = convert(_settings(given, Adjudication), Adjudication) if given else None
        except (ValidationError, ValueError) as error:
            raise RecordError(f"bad `adjudication`: {error}") from None
        try:
            tuning = convert(match.tuning, Tuning) if match.tuning else None
        except ValidationError as error:
            raise RecordError(f"bad `tuning`: {error}") from None
        if tuning and len(engines) > 2:
            raise RecordError("a tuning has two `engines`")
        seed, gauntlet = read_seed(match.seed), match.gauntlet is True
        book = Book(match.openings) if match.openings else None
        files = fitting(match.files, tuple[dict[str, str], ...]) or ()
        settings = gauntlet, sprt, match.sprt_on, adjudication, book, tuning
        return cls(engines, record.rules, seed, *settings, files * (len(files) == len(engines)))

    def difference(self, other: "Plan") -> str:
        """The first thing in which this plan is not the other, or ""."""
        for (what, ours), theirs in zip(
            self._facts().items(), other._facts().values(), strict=True
        ):
            if ours != theirs:
                return f"{what} is {ours}, not {theirs}"
        return "the seed differs" if self.seed != other.seed else ""  # no message may show one

    def _facts(self) -> dict[str, object]:
        facts: dict[str, object] = {
            "the tuning": self.tuning or "off",
            "the number of engines": len(self.engines),
        }
        for part in ("command", "options", "limit", "name"):
            for number, engine in enumerate(self.engines, 1):
                facts[f"engine {number}'s `{part}`"] = getattr(engine, part) or "unset"
        return facts | {
            **self.rules.options(),
            "the format": "a gauntlet" if self.gauntlet else "a round robin",
            "the SPRT": asdict(self.sprt) if self.sprt else "off",
            "the SPRT's score": self.sprt_on,
            "adjudication": asdict(self.adjudication) if self.adjudication else "off",
            "the openings' digest": self.book.digest if self.book else "unset",
        }


def _settings(given: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    """Without nulls, and without keys that the dataclass does not have."""
    return {it.name: given[it.name] for it in fields(kind) if given.get(it.name) is not None}


def told_apart(engines: Iterable[Player]) -> tuple[Player, ...]:
    """Engines that share a name get their numbers added, until no two do."""
    named = tuple(engines)
    while len(uses := Counter(engine.name for engine in named)) < len(named):
        named = tuple(
            replace(engine, name=f"{engine.name} #{number}") if uses[engine.name] > 1 else engine
            for number, engine in enumerate(named, 1)
        )
    return named


def game_number(record: GameRecord) -> int:
    return checked(record.match or {}, _Numbered, RecordError).game
