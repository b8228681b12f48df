"""The count of a tuning, which also says what is to be played next.

All that it knows comes from the games' records, so a tuning resumes as any match does.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from shrine_ai._game.records import FAULTS, GameRecord, Player, RecordError
from shrine_ai._match.plan import Plan, Settings, game_number
from shrine_ai._match.statistics.estimates import luckless_estimate
from shrine_ai._match.statistics.luckless import FIGURES, LucklessPairs, LucklessStream
from shrine_ai._match.tally import Tally, first_engines_share
from shrine_ai._match.tuning.spsa import Spsa, Values

DEFAULT_TUNING_GAMES = 2000
_TEST_SHARE = 5  # the test has a game for so many of the tuning
_FEWEST_TEST_GAMES = 20
_IS_TEST = "test"  # a key of a record's `match`


def new_tally(plan: Plan) -> Tally:
    return TuningTally(plan) if plan.tuning else Tally(plan)


class TuningTally(Tally):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        assert plan.tuning
        self.tuning, self.spsa = plan.tuning, Spsa(plan.tuning.parameters, plan.seed)
        self._start = tuple(each.number(each.start) for each in plan.tuning.parameters)
        self._leads = LucklessStream()
        self._test = LucklessPairs()  # of the values as they stand
        self._tested: Values | None = None
        self._trial: list[GameRecord] = []  # the games so far of one that is not whole
        # The coming trials that tune, by their places in the file, and how many tuned before them.
        self._to_tune, self._tuned_before = range(0), 0

    def schedule(self, games: int | None, test_games: int | None) -> int:
        """Plans to tune for `games` in all, and then to test. Returns the games of the file."""
        size, games = self.tuning.trial_games, games or DEFAULT_TUNING_GAMES
        test_games = test_games or max(games // _TEST_SHARE, _FEWEST_TEST_GAMES)
        in_test = bool(self._trial) and _is_test(self._trial[0])
        in_tuning = bool(self._trial) and not in_test
        to_tune = max(math.ceil(games / size) - self.spsa.trials, in_tuning)
        first = self.games // size + in_test
        tested = 0 if to_tune else self._test.scores().pairs + in_test
        self._to_tune, self._tuned_before = range(first, first + to_tune), self.spsa.trials
        return size * (self._to_tune.stop + max(math.ceil(test_games / size) - tested, 0))

    def is_ready(self, number: int) -> bool:
        trial = number // self.tuning.trial_games
        if trial in self._to_tune:
            return self.spsa.can_propose(self._tuned_before + self._to_tune.index(trial))
        is_tuned = self.spsa.trials == self._tuned_before + len(self._to_tune)
        return is_tuned or trial < self._to_tune.start

    def settings(self, number: int) -> Settings:
        trial = number // self.tuning.trial_games
        if trial in self._to_tune:
            sides = self.spsa.propose(self._tuned_before + self._to_tune.index(trial))
        else:
            sides = self.found(), self._start
        first, second = (
            {name: str(it) for name, it in self._named(each).items()} for each in sides
        )
        if self.tuning.against:
            return second if number // 2 % 2 else first, {}
        return first, second

    def marked(self, record: GameRecord) -> GameRecord:
        if game_number(record) // self.tuning.trial_games in self._to_tune:
            return record
        return replace(record, match={**(record.match or {}), _IS_TEST: True})

    def add(self, record: GameRecord) -> None:
        if (number := game_number(record)) > self.games:
            raise RecordError(
                f"game {number + 1} of a tuning stands where game {self.games + 1} must be"
            )
        super().add(record)
        self._trial.append(record)
        if len(self._trial) == self.tuning.trial_games:
            self._judge(self._trial)
            self._trial = []

    def found(self) -> Values:
        return self._tested or self.spsa.best()

    def summary(self, anchor: str | None = None) -> dict[str, Any]:
        """What `tune --json` prints; docs/tuning.md lists the keys."""
        scores, size = self._test.scores(), self.tuning.trial_games
        test, engines = luckless_estimate(scores), self.plan.engines
        return {
            "name": self.plan.own_name(0),
            "against": self.plan.own_name(1) if self.tuning.against else None,
            "options": self._named(self.found()),
            "start": self._named(self._start),
            "gain": scores.mean - 0.5 if scores.pairs else None,
            "gain_margin": test["luckless_margin"],
            "los": test["luckless_los"],
            "games": self.games,
            "tuning_games": size * self.spsa.trials,
            "test_games": size * scores.pairs,
            "faults": {
                kind: sum(self.faults(engine)[kind] for engine in range(len(engines)))
                for kind in FAULTS
            },
            "rules": self.plan.rules.options(),
            "seed": str(self.plan.seed),
        }

    def _judge(self, trial: list[GameRecord]) -> None:
        shares = [first_engines_share(record) for record in trial]
        rows = np.array([[half / 2, *(luck or [0] * FIGURES)] for half, luck in shares])
        if self.tuning.against:
            lead, *luck = rows[:2].mean(axis=0) - rows[2:].mean(axis=0)
            players = trial[0].players[0], trial[2].players[0]
        else:
            score, *luck = rows.mean(axis=0)
            lead, players = score - 0.5, trial[0].players
        first, second = map(self._values_of, players)
        if _is_test(trial[0]):
            self._tested = first
            self._test.add(self.games // len(trial), 0.5 + lead, luck)
        else:
            self.spsa.learn(first, second, self._leads.add(lead, luck))
            if self._tested:
                self._test, self._tested = LucklessPairs(), None

    def _values_of(self, player: Player) -> Values:
        try:
            return tuple(it.number(float(player.options[it.name])) for it in self.tuning.parameters)
        except (KeyError, ValueError, OverflowError):
            raise RecordError("a tuned player must have a number for each tuned option") from None

    def _named(self, values: Values) -> dict[str, float]:
        return {it.name: value for it, value in zip(self.tuning.parameters, values, strict=True)}


def _is_test(record: GameRecord) -> bool:
    return (record.match or {}).get(_IS_TEST) is True
