"""The running count of a match, in memory that does not grow with it."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from shrine_ai._game.records import FAULTS, GameRecord, RecordError
from shrine_ai._match.plan import Plan, game_number
from shrine_ai._match.statistics.estimates import estimate, ratings

_HALF_POINTS = {"p1win": 2, "draw": 1, "p2win": 0}  # for player 1


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.games = 0
        self._outcomes = [[0, 0, 0] for _ in plan.engines]  # losses, draws and wins
        self._faults = [Counter[str]() for _ in plan.engines]
        self._pairs = {pairing: [0] * 5 for pairing in plan.pairings}
        self._half_pairs: dict[int, int] = {}  # the half points of a pair's only game so far
        self._all_before = 0  # every game below this number is counted
        self._beyond: set[int] = set()  # and so are these

    def __contains__(self, number: int) -> bool:
        return number < self._all_before or number in self._beyond

    def add(self, record: GameRecord) -> None:
        number = game_number(record)
        if number in self:
            raise RecordError(f"game {number} is there twice")
        if record.result is None:
            raise RecordError("a game of a match must have a `result`")
        self._beyond.add(number)
        while self._all_before in self._beyond:
            self._beyond.remove(self._all_before)
            self._all_before += 1
        self.games += 1

        points = _HALF_POINTS[record.result]
        for engine, earned in zip(self.plan.seats(number), (points, 2 - points), strict=True):
            self._outcomes[engine][earned] += 1
            if not earned and record.end in FAULTS:
                self._faults[engine][record.end] += 1
        earned = 2 - points if number % 2 else points
        if number // 2 in self._half_pairs:
            self._pairs[self.plan.pairing(number)][earned + self._half_pairs.pop(number // 2)] += 1
        else:
            self._half_pairs[number // 2] = earned

    def pairs(self) -> list[int]:
        """The first engine's pairs, against all its opponents."""
        own = (counts for (first, _), counts in self._pairs.items() if first == 0)
        return [sum(cell) for cell in zip(*own, strict=True)]

    def score(self, engine: int = 0) -> float | None:
        losses, draws, wins = self._outcomes[engine]
        games = losses + draws + wins
        return (wins + draws / 2) / games if games else None

    def decision(self) -> str | None:
        return self.plan.sprt.decision(self.pairs()) if self.plan.sprt else None

    def summary(self) -> dict[str, Any]:
        """What `--json` prints; docs/matches.md lists the keys."""
        plan, pairs = self.plan, self.pairs()
        engines = [
            {"name": engine.name, "games": sum(self._outcomes[index])}
            | self._results(index)
            | {"faults": {kind: self._faults[index][kind] for kind in FAULTS}}
            for index, engine in enumerate(plan.engines)
        ]
        summary = {
            "games": self.games,
            **asdict(estimate(pairs)),
            **self._results(0),
            "pairs": pairs,
            "faults": {kind: sum(faults[kind] for faults in self._faults) for kind in FAULTS},
            "sprt": None,
            "engines": engines,
            "options": plan.rules.options(),
            "seed": str(plan.seed),
        }
        if plan.sprt:
            lower, upper = plan.sprt.bounds
            state = {"llr": plan.sprt.llr(pairs), "lower": lower, "upper": upper}
            summary["sprt"] = asdict(plan.sprt) | state | {"accepted": self.decision()}
        if len(engines) > 2:
            for row, (elo, margin) in zip(engines, ratings(len(engines), self._pairs), strict=True):
                row.update(elo=elo, elo_margin=margin)
            summary["pairings"] = [
                {"engines": list(pairing), "pairs": list(counts)} | asdict(estimate(counts))
                for pairing, counts in self._pairs.items()
            ]
        return summary

    def _results(self, engine: int) -> dict[str, Any]:
        losses, draws, wins = self._outcomes[engine]
        return {"score": self.score(engine), "wins": wins, "draws": draws, "losses": losses}
