"""`shrine-ai tune`: the best values of an engine's numeric options."""

from typing import Any

import click

from shrine_ai._cli.refereeing import entrants_of, flag, referee, referee_flags
from shrine_ai._cli.report import notify, plot_option
from shrine_ai._match.plots.canvas import check_plot, save_plot
from shrine_ai._match.plots.paths import paths_figure
from shrine_ai._match.run import MAX_GAMES
from shrine_ai._match.tuning.parameters import TuningRequest
from shrine_ai._match.tuning.tally import DEFAULT_TUNING_GAMES, TuningTally


@click.command()
@click.argument("engine")
@flag(
    "--param",
    "ranges",
    multiple=True,
    required=True,
    metavar="NAME=LOW:HIGH",
    help="An option to tune, and its range. NAME alone means all that the engine allows.",
)
@flag("--against", metavar="ENGINE", help="The opponent, which is engine 2.  [default: itself]")
@flag("--games", default=DEFAULT_TUNING_GAMES, metavar="N", help="Games of tuning.")
@flag(
    "--test-games",
    type=click.IntRange(1, MAX_GAMES),
    metavar="N",
    help="Further games, which test the values found.  [default: a fifth as many]",
)
@referee_flags
@plot_option("Draw each value's path")
def command(engine: str, against: str | None, plot: str | None, **flags: Any) -> None:
    """Find the best values of an engine's numeric options.

    ENGINE is a command line in quotes, as for `match`. It starts from the engine's defaults or
    from --option, and ends by testing the values found against those, on fresh deals.

    \b
      shrine-ai tune ./bot --param Greed=0:100 --param Depth=1:8 --nodes 200 --out tune.jsonl
    """
    if plot:
        check_plot(plot, filter(None, (flags["out"], flags["log"], flags["openings"])))
    has_opponent = against is not None
    entrants = entrants_of((engine,) if against is None else (engine, against), flags)
    request = TuningRequest(flags["ranges"], has_opponent, flags["test_games"])
    tally = referee(entrants if has_opponent else entrants * 2, flags, tune=request)
    if plot and isinstance(tally, TuningTally):
        save_plot(paths_figure(tally, notify), plot)
