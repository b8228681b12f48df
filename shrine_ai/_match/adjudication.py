"""Ending a game whose winner is plain, and the audit that shows what this costs."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from shrine_ai._game.records import GameRecord, Verdict
from shrine_ai._match.errors import MatchError
from shrine_ai._match.statistics.estimates import Z95

if TYPE_CHECKING:
    from shrine_ai._game.game import Game
    from shrine_ai._match.luck_judge import LuckJudge

POINTS = {"p1win": 1.0, "draw": 0.5, "p2win": 0.0}  # player 1's
_MAX_TURNS = 1000
_FEWEST_AUDITS = 10  # games: fewer say nothing about the bias


@dataclass(frozen=True)
class Adjudication:
    sure: float = 0.98  # the expected points at which the judge is sure
    turns: int = 6  # in a row, at whose start it must be
    audit: float = 0.1  # the share of the pairs that are played out all the same
    net: str = ""  # the only one that gives this match's verdicts

    def __post_init__(self) -> None:
        if not 0.5 < self.sure < 1:
            raise MatchError("the chance at which the judge is sure must lie between 0.5 and 1")
        if not 1 <= self.turns <= _MAX_TURNS:
            raise MatchError(f"the turns before a verdict must be from 1 to {_MAX_TURNS}")
        if not 0 <= self.audit <= 1:
            raise MatchError("the audit's share must be from 0 to 1")

    def audits(self, deal: int) -> bool:
        """Settled by the seed, so that neither the play nor an engine can sway or foresee it."""
        return deal % 2**32 < self.audit * 2**32


class Adjudicator:
    """Follows one game, and keeps its first verdict."""

    def __init__(self, settings: Adjudication, judge: "LuckJudge", deal: int) -> None:
        self.verdict: Verdict | None = None
        self._settings, self._judge, self._audited = settings, judge, settings.audits(deal)
        self._turn = 0
        self._streak = 0  # turns for which the judge has been sure; below 0 for player 2

    def ends(self, game: "Game") -> bool:
        """To be asked after each move."""
        turn = self._judge.fresh_turn(game)
        if self.verdict or not turn or turn == self._turn:
            return False
        self._turn, points = turn, self._judge.points(game)
        side = (points >= self._settings.sure) - (1 - points >= self._settings.sure)
        self._streak = self._streak + side if self._streak * side > 0 else side
        # The Joker undoes any lead, and while it may come the critic is often wrongly sure.
        if abs(self._streak) < self._settings.turns or self._judge.awaits_joker(game):
            return False
        self.verdict = Verdict("p1win" if side > 0 else "p2win", turn)
        return not self._audited


class Audit:
    """Counts the verdicts. The bias is that of the first engine's score."""

    def __init__(self) -> None:
        self._adjudicated = self._audited = self._wrong = 0
        # Of the first engine's games. An error is the verdict's points less the real ones.
        self._games = self._cut = self._checked = 0
        self._errors = self._squares = 0.0

    def add(self, record: GameRecord, seat: int | None) -> None:
        """`seat` is the first engine's, 0 or 1, if it played."""
        verdict, cut = record.verdict, record.end == "adjudication"
        self._adjudicated += cut
        self._games += seat is not None
        self._cut += cut and seat is not None
        if verdict and not cut:
            self._audited += 1
            self._wrong += verdict.result != record.result
            if seat is not None:
                error = POINTS[verdict.result] - POINTS[record.result or "draw"]
                self._checked += 1
                self._errors += -error if seat else error
                self._squares += error**2

    def summary(self) -> dict[str, Any]:
        bias = margin = None
        if self._checked >= _FEWEST_AUDITS:
            share = self._cut / self._games
            bias = share * self._errors / self._checked
            # Two more wrong verdicts, so that a small audit that finds none claims no certainty.
            margin = share * Z95 * math.sqrt(self._squares + 2) / self._checked
        return {
            "adjudicated": self._adjudicated,
            "audited": self._audited,
            "wrong": self._wrong,
            "bias": bias,
            "bias_margin": margin,
        }
