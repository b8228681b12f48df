"""`shrine-ai report`: a match's summary, from its file."""

import json
from functools import partial

import click

from shrine_ai._base.files import is_same_file
from shrine_ai._match.match_file import read_match
from shrine_ai._match.plot import Course
from shrine_ai._match.summary import describe
from shrine_ai._match.tally import Tally

json_option = click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")


def print_summary(tally: Tally, as_json: bool, hide_seed: bool = False) -> None:
    summary = tally.summary()
    if hide_seed and not as_json:
        summary["seed"] = "in the match's file"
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
    if plot and is_same_file(plot, file):
        raise click.UsageError("the plot would overwrite the match's file")
    course, notify = Course(), partial(click.echo, err=True)
    tally = read_match(file, course.sample if plot else lambda _: None, notify)
    print_summary(tally, as_json)
    if plot:
        course.draw(tally, plot, notify)
