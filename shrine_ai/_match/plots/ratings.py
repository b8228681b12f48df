"""A rating list as a picture: each engine's Elo with its margin, and a panel for each group."""

from collections.abc import Callable, Sequence
from typing import Any

from shrine_ai._match.plots.canvas import drawable, new_figure
from shrine_ai._match.ratings.summary import Rating, in_groups, shown_elo

_MARKERS = {None: "o", "lower": ">", "upper": "<"}


def ratings_figure(ratings: Sequence[Rating], on_notice: Callable[[str], None]) -> Any:
    groups = in_groups(ratings)
    heights = [0.8 + 0.28 * len(group) for group in groups]
    figure = new_figure(0.4 + sum(heights))
    panels = figure.subplots(len(groups), squeeze=False, height_ratios=heights)[:, 0]
    for number, (panel, group) in enumerate(zip(panels, groups, strict=True), 1):
        for row, each in enumerate(group):
            if each["elo"] is not None and each["bound"] in _MARKERS:
                margin, marker = None if each["bound"] else each["margin"], _MARKERS[each["bound"]]
                panel.errorbar(shown_elo(each), row, xerr=margin, fmt=marker, color="C0", capsize=3)
        names = [drawable(it["name"], f"Rank {n}", on_notice) for n, it in enumerate(group, 1)]
        panel.set_yticks(range(len(group)), names, parse_math=False)
        panel.set_ylim(len(group) - 0.5, -0.5)
        panel.grid(alpha=0.3)
        if len(groups) > 1:
            panel.set_title(f"Group {number}, on its own scale", loc="left", fontsize="medium")
    has_bounds = any(each["bound"] for each in ratings)
    panels[-1].set_xlabel("Elo, with its 95% margin" + "; a triangle is a bound" * has_bounds)
    return figure
