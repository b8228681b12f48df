"""What the commands that run other engines share."""

import math
from typing import Any

import click

from shrine_ai._match.limits import MAX_SECONDS


class _Seconds(click.FloatRange):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return seconds


SECONDS = _Seconds(0, MAX_SECONDS, min_open=True)

start_timeout_option = click.option(
    "--start-timeout",
    type=SECONDS,
    help="Seconds that an engine may take to start.  [default: a few, then 300 to get ready]",
)
