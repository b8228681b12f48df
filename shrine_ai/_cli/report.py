"""`shrine-ai report`: a match's summary, or the ratings of many matches, from their files."""

import json
import os
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from shrine_ai._match.match_file import read_match
from shrine_ai._match.plots.canvas import check_plot, save_plot
from shrine_ai._match.plots.course import Course
from shrine_ai._match.plots.paths import paths_figure
from shrine_ai._match.plots.ratings import ratings_figure
from shrine_ai._match.ratings.league import match_files, read_league
from shrine_ai._match.ratings.summary import describe_league
from shrine_ai._match.summary import describe
from shrine_ai._match.tally import Tally
from shrine_ai._match.tuning.summary import describe_tuning
from shrine_ai._match.tuning.tally import TuningTally

json_option = click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
notify = partial(click.echo, err=True)


def plot_option(what: str) -> Callable[[Any], Any]:
    file = click.Path(dir_okay=False)
    return click.option("--plot", type=file, help=f"{what}, as a .png, .svg or .pdf.")


def print_summary(
    tally: Tally, as_json: bool, hide_seed: bool = False, anchor: str | None = None
) -> None:
    summary = tally.summary(anchor)
    if hide_seed and not as_json:
        summary["seed"] = "in the match's file"
    if as_json:
        click.echo(json.dumps(summary, allow_nan=False))
    else:
        click.echo(
            describe_tuning(summary) if tally.plan.tuning else describe(summary, bool(anchor))
        )


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="FILE...")
@click.option("--anchor", metavar="NAME", help="Put this engine at 0 Elo.  [default: the mean]")
@json_option
@plot_option("Draw the ratings, or the course of a duel or a tuning")
def command(files: tuple[str, ...], anchor: str | None, as_json: bool, plot: str | None) -> None:
    """Print the summary of a match, or one rating list for many.

    Each FILE is the --out of a match or a tuning, or a folder of them.

    \b
      shrine-ai report games.jsonl
      shrine-ai report results/ --anchor shrine:4 --plot ratings.png
    """
    if plot:
        check_plot(plot, (path for path, _ in match_files(files)))
    if len(files) == 1 and not os.path.isdir(files[0]):
        _report_match(files[0], anchor, as_json, plot)
        return
    summary = read_league(files, notify).summary(anchor)
    click.echo(json.dumps(summary, allow_nan=False) if as_json else describe_league(summary))
    if plot:
        save_plot(ratings_figure(summary["ratings"], notify), plot)


def _report_match(file: str, anchor: str | None, as_json: bool, plot: str | None) -> None:
    course = Course()
    tally = read_match(file, course.sample if plot else lambda _: None, notify)
    if anchor is not None and tally.plan.tuning:
        raise click.UsageError("a tuning has no ratings, and so no --anchor")
    print_summary(tally, as_json, anchor=anchor)
    if not plot:
        return
    if isinstance(tally, TuningTally):
        figure = paths_figure(tally, notify)
    elif anchor or (len(tally.plan.engines) > 2 and not tally.plan.gauntlet):
        figure = ratings_figure(tally.summary(anchor)["ratings"], notify)
    else:
        figure = course.figure(tally, notify)
    save_plot(figure, plot)
