"""The games of any number of matches, counted as one league."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from shrine_ai._base.errors import ShrineError
from shrine_ai._game.records import (
    GameRecord,
    Player,
    RecordError,
    TornRecordError,
    open_records,
    scan_records,
)
from shrine_ai._game.rules import Rules
from shrine_ai._match.errors import MatchError
from shrine_ai._match.match_file import Notice, new_rejudge
from shrine_ai._match.plan import Plan, game_number, told_apart
from shrine_ai._match.ratings.fit import Meeting, Pairing, plain_scores
from shrine_ai._match.ratings.listing import Entry, rating_list
from shrine_ai._match.statistics.luckless import FOLDS, LucklessPairs
from shrine_ai._match.tally import first_engines_share, other_side
from shrine_ai._protocol.client.process import OUR_ENGINE

MAX_RATED = 1000  # engines


class _Identity(NamedTuple):
    """What makes an engine. Its name does not."""

    options: str
    limit: str
    command: str
    build: str


@dataclass
class _Member:
    engine: Player
    identity: _Identity
    names: set[str] = field(default_factory=set)
    games: int = 0
    half_points: int = 0


class League:
    def __init__(self, on_notice: Notice = lambda _: None) -> None:
        self.games = self.repeats = 0
        self._on_notice = on_notice
        self._rules: tuple[Rules, str] | None = None  # and the file that set them
        self._members: list[_Member] = []
        self._numbers: dict[_Identity, int] = {}
        self._plan: Plan | None = None  # of the last game
        self._plans_numbers: dict[int, int] = {}
        self._pairs = defaultdict[Pairing, list[int]](lambda: [0] * 5)
        self._luckless = defaultdict[Pairing, LucklessPairs](LucklessPairs)
        self._seen: set[bytes] = set()
        # Games whose other half has not come yet, by their deals and seats.
        self._halves: dict[object, list[tuple[int, Sequence[float]]]] = {}

    def read(self, path: str, is_named: bool = True) -> None:
        """A file that was only found in a folder is passed over if it holds no match."""
        games = 0
        try:
            for line, record, plan in _match_games(path):
                if plan.tuning:
                    self._on_notice(f"{path} holds a tuning, and is left out")
                    return
                games += 1
                try:
                    self.add(record, plan, path)
                except RecordError as error:
                    raise RecordError(f"{path}, line {line}: {error}") from None
        except TornRecordError as error:
            self._on_notice(f"{error}, and is left out")
        except RecordError as error:
            if is_named or games:
                raise
            self._on_notice(f"{error}; the file is left out")
        else:
            if not games:
                self._on_notice(f"{path} holds no games")

    def add(self, record: GameRecord, plan: Plan, source: str) -> None:
        self._check_rules(plan.rules, source)
        number = game_number(record)
        deal, seats = plan.deal(number), [self._number(plan, it) for it in plan.seats(number)]
        game = repr((deal, seats, record.position, record.result))
        if (key := hashlib.blake2b(game.encode(), digest_size=12).digest()) in self._seen:
            self.repeats += 1
            return
        self._seen.add(key)
        share = first_engines_share(record)
        if not share[1]:  # any judge's luck averages 0, so only a game with none is judged
            share = first_engines_share(self._rejudge(record, deal))
        first, second = reversed(seats) if number % 2 else seats
        self.games += 1
        for engine, earned in ((first, share[0]), (second, 2 - share[0])):
            self._members[engine].games += 1
            self._members[engine].half_points += earned
        if first != second:
            start = deal, plan.book
            self._add_half(start, seats, share if first < second else other_side(*share))

    def summary(self, anchor: str | None = None) -> dict[str, Any]:
        if not self._rules:
            raise MatchError("there are no games of a match to rate")
        entries = [
            Entry(engine, it.games, it.half_points / (2 * it.games), tuple(it.names))
            for engine, it in zip(_distinct(self._members), self._members, strict=True)
        ]
        meetings = {
            pairing: Meeting(plain_scores(counts), self._luckless[pairing].scores())
            for pairing, counts in self._pairs.items()
        }
        return {
            "games": self.games,
            "repeats": self.repeats,
            "ratings": rating_list(entries, meetings, self._rules[0], anchor),
            "options": self._rules[0].options(),
        }

    @cached_property
    def _rejudge(self) -> Callable[[GameRecord, int], GameRecord]:
        self._on_notice("Judging the luck of games that have none...")
        return new_rejudge()

    def _check_rules(self, rules: Rules, source: str) -> None:
        ours, origin = self._rules = self._rules or (rules, source)
        if rules != ours:
            name, value = min(rules.options().items() - ours.options().items())
            raise RecordError(
                f"{name} is {value}, but {ours.options()[name]} in {origin}; "
                "games under other rules cannot be rated together"
            )

    def _number(self, plan: Plan, engine: int) -> int:
        if plan is not self._plan:
            self._plan, self._plans_numbers = plan, {}
        if engine not in self._plans_numbers:
            self._plans_numbers[engine] = self._enrol(plan, engine)
        return self._plans_numbers[engine]

    def _enrol(self, plan: Plan, engine: int) -> int:
        identity = _identity(plan, engine)
        if identity not in self._numbers:
            if len(self._members) == MAX_RATED:
                raise RecordError(f"at most {MAX_RATED} engines can be rated together")
            self._numbers[identity] = len(self._members)
            player = replace(plan.engines[engine], name=plan.own_name(engine))
            self._members.append(_Member(player, identity))
        number = self._numbers[identity]
        self._members[number].names |= {plan.own_name(engine), plan.engines[engine].name}
        return number

    def _add_half(self, start: Any, seats: list[int], share: tuple[int, Sequence[float]]) -> None:
        """`share` is that of the engine with the lower number."""
        if not (waiting := self._halves.get(key := (start, *reversed(seats)))):
            self._halves.setdefault((start, *seats), []).append(share)
            return
        (points, luck), (its_points, its_luck) = share, waiting.pop()
        if not waiting:
            del self._halves[key]
        pairing = min(seats), max(seats)
        self._pairs[pairing][points + its_points] += 1
        mean = [(one + other) / 2 for one, other in zip(luck, its_luck, strict=True)]
        self._luckless[pairing].add(start[0] % FOLDS, (points + its_points) / 4, mean)


def read_league(paths: Iterable[str], on_notice: Notice = lambda _: None) -> League:
    league = League(on_notice)
    for path, is_named in match_files(paths):
        league.read(path, is_named)
    return league


def match_files(paths: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each file, and whether it was named. A folder stands for its `.jsonl` files."""
    for path in paths:
        if not os.path.isdir(path):
            yield path, True
            continue
        try:
            names = sorted(name for name in os.listdir(path) if name.lower().endswith(".jsonl"))
        except OSError as error:
            raise RecordError(f"cannot open {path}: {error.strerror}") from None
        if not names:
            raise RecordError(f"{path} holds no .jsonl files")
        yield from ((os.path.join(path, name), False) for name in names)


def _match_games(path: str) -> Iterator[tuple[int, GameRecord, Plan]]:
    plan, before = None, None
    with open_records(path) as stream:
        for line, record in scan_records(stream, path):
            stamp = record.rules, {**(record.match or {}), "game": None}
            try:
                if plan is None or stamp != before:
                    plan, before = Plan.of(record), stamp
            except ShrineError as error:
                raise RecordError(f"{path}, line {line}: {error}") from None
            yield line, record, plan


def _identity(plan: Plan, engine: int) -> _Identity:
    player = plan.engines[engine]
    command = (player.command or plan.own_name(engine)).strip()
    options = sorted(f"{name.lower()}={value}" for name, value in player.options.items())
    digests = sorted(set(filter(None, plan.files[engine].values()))) if plan.files else []
    if command.startswith(f"{OUR_ENGINE}:"):  # a yardstick, which links the games of all releases
        digests = []
    elif command == OUR_ENGINE and not digests:  # in an older file only its name has its version
        digests = [plan.own_name(engine)]
    build = hashlib.sha256(repr(digests).encode()).hexdigest()[:6]
    return _Identity(" ".join(options), player.limit or "", command, f"build {build}")


def _distinct(members: Sequence[_Member]) -> tuple[Player, ...]:
    """Namesakes get what differs between them added, until that tells them apart."""
    marks: list[list[str]] = [[] for _ in members]
    for parts in zip(*(member.identity for member in members), strict=True):
        names = [(it.engine.name, *mark) for it, mark in zip(members, marks, strict=True)]
        kinds = Counter(name for name, _ in set(zip(names, parts, strict=True)))
        for mark, name, part in zip(marks, names, parts, strict=True):
            mark += [part] * (kinds[name] > 1)
    shown = (", ".join(filter(None, mark)) for mark in marks)
    return told_apart(
        replace(it.engine, name=it.engine.name + f" ({mark})" * bool(mark))
        for it, mark in zip(members, shown, strict=True)
    )
