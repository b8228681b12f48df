"""Flags that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from shrine_ai._game.rules import RULE_OPTIONS, Rules


def rule_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds a flag for each rule option, and passes them to the command as `rules`."""

    @wraps(command)
    def with_rules(*args: Any, **flags: Any) -> Any:
        values = {option.attribute: flags.pop(option.attribute) for option in RULE_OPTIONS}
        return command(*args, rules=Rules(**values), **flags)

    for option in reversed(RULE_OPTIONS):
        choice = click.Choice(list(option.choices), case_sensitive=False)
        click.option(
            "--" + option.attribute.replace("_", "-"),
            type=click.IntRange(*option.bounds) if option.bounds else choice,
            default=option.default,
            show_default=True,
            help=option.help,
        )(with_rules)
    return with_rules
