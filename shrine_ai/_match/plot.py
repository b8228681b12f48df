"""The course of a match as a picture: the first engine's score, and the SPRT if there is one."""

import math
import os
from typing import Any

from shrine_ai._base.errors import excerpt
from shrine_ai._match.errors import MatchError
from shrine_ai._match.statistics.estimates import estimate
from shrine_ai._match.tally import Tally

FORMATS = (".png", ".svg", ".pdf")
_MOST_POINTS = 1000


class Course:
    """Samples a tally after each game, ever more thinly as the match grows."""

    def __init__(self) -> None:
        self._points: list[tuple[int, list[int]]] = []
        self._stride = 2

    def sample(self, tally: Tally) -> None:
        if tally.games % self._stride == 0:
            self._points.append((tally.games, tally.pairs()))
        if len(self._points) == _MOST_POINTS:
            self._points, self._stride = self._points[1::2], 2 * self._stride

    def figure(self, tally: Tally) -> Any:
        try:
            from matplotlib.figure import Figure
        except ImportError:
            raise MatchError("a plot needs matplotlib: pip install 'shrine-ai[plot]'") from None
        points = sorted((dict(self._points) | {tally.games: tally.pairs()}).items())
        games, sprt = [count for count, _ in points], tally.plan.sprt
        figure = Figure(figsize=(8, 6 if sprt else 4), layout="constrained")
        panels = figure.subplots(2 if sprt else 1, sharex=True, squeeze=False)[:, 0]
        first, *others = (excerpt(engine.name, 40) for engine in tally.plan.engines)
        title = f"{first} vs {others[0] if len(others) == 1 else 'the field'}"
        figure.suptitle(title, parse_math=False)

        estimates = [estimate(pairs) for _, pairs in points]
        scores = [math.nan if each.score is None else 100 * each.score for each in estimates]
        margins = [100 * (each.score_margin or math.nan) for each in estimates]
        lows = [max(score - margin, 0) for score, margin in zip(scores, margins, strict=True)]
        highs = [min(score + margin, 100) for score, margin in zip(scores, margins, strict=True)]
        panels[0].plot(games, scores, marker="o", markevery=[-1])
        panels[0].fill_between(games, lows, highs, alpha=0.2)
        panels[0].axhline(50, color="grey", linewidth=0.8)
        panels[0].set_ylabel("Score (%), with its 95% margin")
        if sprt:
            llrs = [sprt.llr(pairs) for _, pairs in points]
            panels[1].plot(games, llrs, marker="o", markevery=[-1])
            for bound, colour, name in zip(sprt.bounds, ("C3", "C2"), ("H0", "H1"), strict=True):
                panels[1].axhline(bound, color=colour, linestyle="--", label=f"accept {name}")
            panels[1].set_ylabel("Log-likelihood ratio")
            panels[1].legend(reverse=True)
        panels[-1].set_xlabel("Games")
        return figure

    def draw(self, tally: Tally, path: str) -> None:
        if os.path.splitext(path)[1].lower() not in FORMATS:
            raise MatchError(f"a plot's name must end in one of {', '.join(FORMATS)}")
        try:
            self.figure(tally).savefig(path)
        except OSError as error:
            raise MatchError(f"cannot write {path}: {error.strerror}") from None
