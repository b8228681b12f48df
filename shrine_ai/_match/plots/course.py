"""The course of a match as a picture: the first engine's score, and the SPRT if there is one."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from shrine_ai._match.plan import SCORE_KINDS
from shrine_ai._match.plots.canvas import drawable, new_figure
from shrine_ai._match.statistics.estimates import estimate, luckless_estimate
from shrine_ai._match.tally import Tally

_MOST_POINTS = 1000


class _Point(NamedTuple):
    plain: tuple[float | None, float | None]  # a score and its margin
    luckless: tuple[float | None, float | None]
    llr: float


def _point(tally: Tally) -> _Point:
    plain, luckless = estimate(tally.pairs()), luckless_estimate(tally.luckless())
    return _Point(
        (plain.score, plain.score_margin),
        (luckless["luckless_score"], luckless["luckless_margin"]),
        tally.llr(),
    )


class Course:
    """Samples a tally after each game, ever more thinly as the match grows."""

    def __init__(self) -> None:
        self._points: list[tuple[int, _Point]] = []
        self._stride = 2

    def sample(self, tally: Tally) -> None:
        if tally.games == 1:  # the count has started, perhaps again
            self._points, self._stride = [], 2
        if tally.games % self._stride == 0:
            self._points.append((tally.games, _point(tally)))
        if len(self._points) == _MOST_POINTS:
            self._points, self._stride = self._points[1::2], 2 * self._stride

    def figure(self, tally: Tally, on_notice: Callable[[str], None] = lambda _: None) -> Any:
        points = sorted((dict(self._points) | {tally.games: _point(tally)}).items())
        games, sprt = [count for count, _ in points], tally.plan.sprt
        figure = new_figure(6 if sprt else 4)
        panels = figure.subplots(2 if sprt else 1, sharex=True, squeeze=False)[:, 0]
        first, *others = (engine.name for engine in tally.plan.engines)
        second = drawable(others[0], "Engine 2", on_notice) if len(others) == 1 else "the field"
        figure.suptitle(f"{drawable(first, 'Engine 1', on_notice)} vs {second}", parse_math=False)

        for kind in SCORE_KINDS:
            scores, margins = 100 * np.array([getattr(each, kind) for _, each in points], float).T
            panels[0].plot(games, scores, marker="o", markevery=[-1], label=kind)
            lows, highs = np.clip([scores - margins, scores + margins], 0, 100)
            panels[0].fill_between(games, lows, highs, alpha=0.2)
        panels[0].legend()
        panels[0].axhline(50, color="grey", linewidth=0.8)
        panels[0].set_ylabel("Score (%), with its 95% margin")
        if sprt:
            llrs = [each.llr for _, each in points]
            panels[1].plot(games, llrs, marker="o", markevery=[-1])
            for bound, colour, name in zip(sprt.bounds, ("C3", "C2"), ("H0", "H1"), strict=True):
                panels[1].axhline(bound, color=colour, linestyle="--", label=f"accept {name}")
            panels[1].set_ylabel("Log-likelihood ratio")
            panels[1].legend(reverse=True)
        panels[-1].set_xlabel("Games")
        return figure
