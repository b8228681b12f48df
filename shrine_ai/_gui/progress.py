"""What the person's saved games say of them. A choice counts once, however many files hold it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq

from shrine_ai import GameRecord, ShrineError, Words
from shrine_ai._coach.habits import habits
from shrine_ai._coach.level import Level, level_of, total
from shrine_ai._coach.makers import Makers
from shrine_ai._game.records import TakeOver
from shrine_ai._gui.findings import Findings, Json, Played
from shrine_ai._gui.saved_games import SavedGames
from shrine_ai._gui.session import own_seat

RECENT = 10  # whole games, for the level and the habits, since players get better
_WHOLE_GAME = 20  # choices. A game with fewer counts as that part of one
_COUNTING = 0.2  # its share of the work


@dataclass
class _Game:
    record: GameRecord
    since: int  # the first item that no earlier game holds
    played: Played
    mistakes: Sequence[Json] = ()

    @property
    def weight(self) -> float:
        return min(1, self.played.choices / _WHOLE_GAME)


class Progress:
    """Iterate over `run()` to the end, and then read the rest."""

    def __init__(self, saved_games: SavedGames, findings: Findings) -> None:
        self._saved_games, self._findings = saved_games, findings
        self.games: list[_Game] = []  # the oldest first

    def run(self, are_enough: Callable[[list[Json]], bool]) -> Iterator[float]:
        """Yields the share of the work that is done.

        A review takes seconds, so older games get one only until the mistakes `are_enough`.
        """
        yield from (_COUNTING * done for done in self._count())
        for game in self.games:
            self._take(game, self._findings.known_mistakes(game.record) or [])
        recent = len(_latest(self.games))
        for count, game in enumerate(reversed(self.games)):
            if self._findings.known_mistakes(game.record) is not None:
                continue
            if count >= recent and are_enough(self.mistakes()):
                break
            for done in self._review(game):
                yield _COUNTING + (1 - _COUNTING) * min(1, (count + done) / recent)

    def mistakes(self) -> list[Json]:
        return [mistake for game in self.games for mistake in game.mistakes]

    def report(self) -> Json:
        """docs/review.md describes the keys."""
        levels = [_level_by(self.games[:end]) for end in range(1, len(self.games) + 1)]
        now, recent = levels[-1] if levels else None, _latest(self.games)
        return {
            "games": len(self.games),
            "recent": len(recent),
            "whole_games": round(sum(game.weight for game in recent), 2),
            "level": now and now.level,
            "level_margin": now and now.margin,
            "levels": [each and each.level for each in levels],
            "next_opponent": round(now.level) if now else 1,
            "habits": habits((it for game in recent for it in game.mistakes), Words(1)),
        }

    def _count(self) -> Iterator[float]:
        ids, records = self._saved_games.ids()[::-1], list[GameRecord]()
        histories: dict[
            object, list[Sequence[str]]
        ] = {}  # by how they start, and the person's seat
        for count, game_id in enumerate(ids, 1):
            with suppress(ShrineError):  # a board, a match or a stranger's file
                record = self._saved_games.read(game_id)
                if seat := own_seat(record):
                    game = record.game()
                    earlier = histories.setdefault((game.until(0).position(), game.rules, seat), [])
                    rest = _played_on_from(_shared(game.history(), earlier), record)
                    played = self._findings.played(rest, seat)
                    earlier.append(game.history())
                    records += record, rest
                    if played.choices:
                        self.games.append(_Game(record, Makers(rest).first_new_item, played))
            yield count / len(ids)
        self._findings.forget_all_but(records)

    def _review(self, game: _Game) -> Generator[float, None, None]:
        self._take(game, (yield from self._findings.reviewing(game.record)))

    @staticmethod
    def _take(game: _Game, mistakes: list[Json]) -> None:
        game.mistakes = [it for it in mistakes if it["own"] and it["item"] >= game.since]


def _shared(history: Sequence[str], others: list[Sequence[str]]) -> int:
    """How many of its first items one of the others has too."""
    return max((sum(takewhile(bool, map(eq, history, other))) for other in others), default=0)


def _played_on_from(item: int, record: GameRecord) -> GameRecord:
    if item <= Makers(record).first_new_item:
        return record
    return replace(record, take_overs=(*record.take_overs, TakeOver(item, record.players)))


def _latest(games: list[_Game]) -> list[_Game]:
    first, weight = len(games), 0.0
    while first and weight < RECENT:
        first -= 1
        weight += games[first].weight
    return games[first:]


def _level_by(games: list[_Game]) -> Level | None:
    return level_of(total(game.played.form for game in _latest(games)))
