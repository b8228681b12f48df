"""A tuning as a picture: the path of each value through its range."""

from collections.abc import Callable
from typing import Any

import numpy as np

from shrine_ai._match.plots.canvas import drawable, new_figure
from shrine_ai._match.tuning.tally import TuningTally


def paths_figure(tally: TuningTally, on_notice: Callable[[str], None]) -> Any:
    parameters, places = tally.tuning.parameters, np.array(tally.spsa.path)
    games = tally.tuning.trial_games * np.arange(len(places))
    figure = new_figure(1.2 + 1.5 * len(parameters))
    figure.suptitle(drawable(tally.plan.own_name(0), "Engine 1", on_notice), parse_math=False)
    panels = figure.subplots(len(parameters), sharex=True, squeeze=False)[:, 0]
    for index, (each, found) in enumerate(zip(parameters, tally.found(), strict=True)):
        panel, width = panels[index], each.high - each.low
        panel.plot(games, each.low + width * places[:, index])
        panel.axhline(each.start, color="grey", linestyle=":")
        panel.axhline(found, color="C2", linestyle="--")
        panel.set_ylim(each.low - width / 20, each.high + width / 20)
        name = drawable(each.name, f"Option {index + 1}", on_notice)
        title = f"{name}: from {each.number(each.start)} to {found}"
        panel.set_title(title, loc="left", fontsize="medium", parse_math=False)
    panels[-1].set_xlabel("Games")
    return figure
