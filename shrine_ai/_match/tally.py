"""The running count of a match, in memory that does not grow with it."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from shrine_ai._game.records import FAULTS, GameRecord, RecordError
from shrine_ai._match.adjudication import Audit
from shrine_ai._match.plan import Plan, Settings, game_number
from shrine_ai._match.ratings.fit import Meeting, plain_ratings, plain_scores
from shrine_ai._match.ratings.listing import Entry, rating_list
from shrine_ai._match.statistics.estimates import Z95, estimate, luckless_estimate
from shrine_ai._match.statistics.luckless import FIGURES, LucklessPairs, PairScores, pooled

_HALF_POINTS = {"p1win": 2, "draw": 1, "p2win": 0}  # for player 1


def first_engines_share(record: GameRecord) -> tuple[int, Sequence[float]]:
    """The half points and the luck, if it has any, of the first engine of a game's pairing."""
    if record.result is None:
        raise RecordError("a game of a match must have a `result`")
    points = _HALF_POINTS[record.result]
    luck = record.luck.values if record.luck and len(record.luck.values) == FIGURES else ()
    return other_side(points, luck) if game_number(record) % 2 else (points, luck)


def other_side(half_points: int, luck: Sequence[float]) -> tuple[int, Sequence[float]]:
    """The opponent's share of a game. For it each handicap is reversed."""
    return 2 - half_points, [-each for each in reversed(luck)]


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.games = 0
        self.files = plan.files  # of the latest game that names them
        self._outcomes = [[0, 0, 0] for _ in plan.engines]  # losses, draws and wins
        self._faults = [Counter[str]() for _ in plan.engines]
        self._pairs = {pairing: [0] * 5 for pairing in plan.pairings}
        self._luckless = defaultdict[tuple[int, int], LucklessPairs](LucklessPairs)
        self._judges: set[tuple[str, int] | None] = set()  # None for a game without luck
        self._audit = Audit()
        # The half points and the luck of a pair's only game so far.
        self._half_pairs: dict[int, tuple[int, Sequence[float]]] = {}
        self._all_before = 0  # every game below this number is counted
        self._beyond: set[int] = set()  # and so are these

    def __contains__(self, number: int) -> bool:
        return number < self._all_before or number in self._beyond

    def is_ready(self, number: int) -> bool:
        """Whether a game can start with the results so far."""
        return True

    def settings(self, number: int) -> Settings:
        return ()

    def marked(self, record: GameRecord) -> GameRecord:
        """A game that has just been played, with all that a later count must know of it."""
        return record

    def add(self, record: GameRecord) -> None:
        number = game_number(record)
        if number in self:
            raise RecordError(f"game {number + 1} is there twice")
        points, luck = first_engines_share(record)
        self._beyond.add(number)
        while self._all_before in self._beyond:
            self._beyond.remove(self._all_before)
            self._all_before += 1
        self.games += 1

        for engine, earned in zip(self.plan.pairing(number), (points, 2 - points), strict=True):
            self._outcomes[engine][earned] += 1
            if not earned and record.end in FAULTS:
                self._faults[engine][record.end] += 1
        self._audit.add(record, number % 2 if self.plan.pairing(number)[0] == 0 else None)
        self._judges.add((record.luck.net, record.luck.method) if record.luck and luck else None)
        self._add_to_pair(number, points, luck)

    @property
    def has_one_judge(self) -> bool:
        """Without that there are no luckless figures."""
        return len(self._judges) <= 1 and None not in self._judges

    def luckless(self, pairing: tuple[int, int] | None = None) -> PairScores:
        """By default the first engine's pairs, against all its opponents."""
        if not self.has_one_judge:
            return PairScores(0, 0.0, 0.0)
        chosen = [pairing] if pairing else [each for each in self._pairs if each[0] == 0]
        return pooled(self._luckless[each].scores() for each in chosen)

    def pairs(self) -> list[int]:
        """The first engine's pairs, against all its opponents."""
        own = (counts for (first, _), counts in self._pairs.items() if first == 0)
        return [sum(cell) for cell in zip(*own, strict=True)]

    def score(self, engine: int = 0) -> float | None:
        losses, draws, wins = self._outcomes[engine]
        games = losses + draws + wins
        return (wins + draws / 2) / games if games else None

    def faults(self, engine: int) -> dict[str, int]:
        return {kind: self._faults[engine][kind] for kind in FAULTS}

    def llr(self) -> float:
        sprt = self.plan.sprt
        if sprt and self.plan.sprt_on == "luckless":
            return sprt.luckless_llr(self.pairs(), self.luckless())
        return sprt.llr(self.pairs()) if sprt else 0.0

    def decision(self) -> str | None:
        return self.plan.sprt.accepted(self.llr()) if self.plan.sprt else None

    def summary(self, anchor: str | None = None) -> dict[str, Any]:
        """What `--json` prints; docs/matches.md lists the keys."""
        plan, pairs = self.plan, self.pairs()
        engines = [
            {"name": engine.name, "games": sum(self._outcomes[index])}
            | self._results(index)
            | {"faults": self.faults(index)}
            for index, engine in enumerate(plan.engines)
        ]
        summary = {
            "games": self.games,
            **asdict(estimate(pairs)),
            **self._results(0),
            **luckless_estimate(self.luckless()),
            "judge": next((each[0] for each in self._judges if each and self.has_one_judge), None),
            "pairs": pairs,
            "faults": {kind: sum(faults[kind] for faults in self._faults) for kind in FAULTS},
            "sprt": None,
            "adjudication": plan.adjudication and asdict(plan.adjudication) | self._audit.summary(),
            "engines": engines,
            "ratings": self._ratings(anchor),
            "options": plan.rules.options(),
            "seed": str(plan.seed),
        }
        if plan.sprt:
            lower, upper = plan.sprt.bounds
            state = {"on": plan.sprt_on, "llr": self.llr(), "lower": lower, "upper": upper}
            summary["sprt"] = asdict(plan.sprt) | state | {"accepted": self.decision()}
        if len(engines) > 2:
            fit = plain_ratings(len(engines), self._pairs)
            for row, elo, variance in zip(engines, fit.elo, fit.covariance.diagonal(), strict=True):
                row.update(elo=float(elo), elo_margin=Z95 * math.sqrt(variance))
            summary["pairings"] = [
                {"engines": list(pairing), "pairs": list(counts)}
                | asdict(estimate(counts))
                | luckless_estimate(self.luckless(pairing))
                for pairing, counts in self._pairs.items()
            ]
        return summary

    def _ratings(self, anchor: str | None) -> list[dict[str, Any]]:
        entries = [
            Entry(engine, sum(self._outcomes[index]), self.score(index))
            for index, engine in enumerate(self.plan.engines)
        ]
        meetings = {}
        for pairing, counts in self._pairs.items():
            plain = plain_scores(counts)
            meetings[pairing] = Meeting(
                plain, self.luckless(pairing) if self.has_one_judge else plain
            )
        return rating_list(entries, meetings, self.plan.rules, anchor)

    def _add_to_pair(self, number: int, earned: int, luck: Sequence[float]) -> None:
        if number // 2 not in self._half_pairs:
            self._half_pairs[number // 2] = earned, luck
            return
        pairing, (before, its_luck) = self.plan.pairing(number), self._half_pairs.pop(number // 2)
        self._pairs[pairing][earned + before] += 1
        if self.has_one_judge:
            mean = [(one + other) / 2 for one, other in zip(luck, its_luck, strict=True)]
            self._luckless[pairing].add(self.plan.deals_before(number), (earned + before) / 4, mean)

    def _results(self, engine: int) -> dict[str, Any]:
        losses, draws, wins = self._outcomes[engine]
        return {"score": self.score(engine), "wins": wins, "draws": draws, "losses": losses}
