"""Flags that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from shrine_ai._game.rules import CHOICES, MAX_TURN_LIMIT, Rules

_HELP = {
    "heal": "Heal with a pair of the top card's rank, or with cards that total its value.",
    "fizzle": "A fizzle gives up the whole hand, or any three cards.",
    "balance": "Add the Joker, for one use or shuffled back in each time.",
}


def rule_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds a flag for each rule option, and passes them to the command as `rules`."""

    @wraps(command)
    def with_rules(
        *args: Any, heal: str, fizzle: str, balance: str, turn_limit: int, **kwargs: Any
    ) -> Any:
        return command(*args, rules=Rules(heal, fizzle, balance, turn_limit), **kwargs)

    def flag(name: str, kind: click.ParamType[Any], text: str) -> Callable[[Any], Any]:
        spelling, default = "--" + name.replace("_", "-"), getattr(Rules(), name)
        return click.option(spelling, type=kind, default=default, show_default=True, help=text)

    turns = click.IntRange(1, MAX_TURN_LIMIT)
    flag("turn_limit", turns, "The game is drawn after so many turns.")(with_rules)
    for name in reversed(CHOICES):
        flag(name, click.Choice(CHOICES[name], case_sensitive=False), _HELP[name])(with_rules)
    return with_rules
