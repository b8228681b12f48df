"""`shrine-ai report`: a match's summary, from its file."""

import json
import os

import click

from shrine_ai._match.match_file import read_match
from shrine_ai._match.plot import Course
from shrine_ai._match.summary import describe
from shrine_ai._match.tally import Tally

json_option = click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")


def print_summary(tally: Tally, as_json: bool) -> None:
    summary = tally.summary()
    click.echo(json.dumps(summary, allow_nan=False) if as_json else describe(summary))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@json_option
@click.option(
    "--plot",
    type=click.Path(dir_okay=False),
    help="Draw the score and the SPRT over time, as a .png, .svg or .pdf.",
)
def command(file: str, as_json: bool, plot: str | None) -> None:
    """Print the summary of a match from its --out file."""
    if plot and os.path.realpath(plot) == os.path.realpath(file):
        raise click.UsageError("the plot would overwrite the match's file")
    course = Course()
    tally = read_match(file, course.sample, lambda notice: click.echo(notice, err=True))
    print_summary(tally, as_json)
    if plot:
        course.draw(tally, plot)
