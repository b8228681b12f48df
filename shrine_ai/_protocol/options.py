"""The engine's options. To add one that `Engine` takes, add a line to OPTIONS."""

import re
from dataclasses import dataclass, replace
from typing import Any

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._base.numbers import whole_number
from shrine_ai._engine.bounds import HASH_MB, LEVEL, MOVE_OVERHEAD, THREADS
from shrine_ai._game.rules import DEFAULT_RULES, RULE_OPTIONS, Rules

_EMPTY = "<empty>"  # how the protocol writes an empty string


@dataclass(frozen=True)
class Option:
    """A choice if it has `choices`, a number if it has `bounds`, a switch, or text or None."""

    name: str
    default: bool | int | str | None
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    keyword: str | None = None  # the argument of `Engine` that it sets

    def declaration(self) -> str:
        if isinstance(self.default, bool):
            return f"option name {self.name} type check default {str(self.default).lower()}"
        if self.choices:
            kind, detail = "combo", "".join(f" var {choice}" for choice in self.choices)
        elif self.bounds:
            kind, detail = "spin", " min {} max {}".format(*self.bounds)
        else:
            kind, detail = "string", ""
        default = _EMPTY if self.default is None else self.default
        return f"option name {self.name} type {kind} default {default}{detail}"

    def read(self, text: str) -> int | str | None:
        if isinstance(self.default, bool):
            if text.lower() in ("true", "false"):
                return text.lower() == "true"
            allowed = "true or false"
        elif self.choices:
            for choice in self.choices:
                if choice.lower() == text.lower():
                    return choice
            allowed = " or ".join(self.choices)
        elif self.bounds:
            number = whole_number(text)
            if number is not None and self.bounds[0] <= number <= self.bounds[1]:
                return number
            allowed = "a whole number from {} to {}".format(*self.bounds)
        else:
            return None if text in ("", _EMPTY) else text
        raise OptionError(f"{self.name} must be {allowed}, not {quote(text)}")


def _number(name: str, bounds: Any, keyword: str) -> Option:
    return Option(name, bounds.default, bounds=(bounds.least, bounds.most), keyword=keyword)


OPTIONS = (
    *(Option(rule.name, rule.default, tuple(rule.choices), rule.bounds) for rule in RULE_OPTIONS),
    Option("Seed", 0, bounds=(0, 2**63 - 1), keyword="seed"),
    _number("Threads", THREADS, "threads"),
    _number("Hash", HASH_MB, "hash_mb"),
    Option("MultiPV", 1, bounds=(1, 4096)),
    Option("Evaluator", "net", ("net", "playout"), keyword="evaluator"),
    Option("EvalFile", None, keyword="eval_file"),
    _number("Level", LEVEL, "level"),
    _number("MoveOverhead", MOVE_OVERHEAD, "move_overhead"),
)
BOT_OPTIONS = tuple(
    replace(option, keyword=None)
    for option in OPTIONS
    if option.name in (*DEFAULT_RULES.options(), "Seed")
)

Settings = dict[str, Any]  # a value for each option's name


def default_settings(offered: tuple[Option, ...] = OPTIONS) -> Settings:
    return {option.name: option.default for option in offered}


def read_setting(
    text: str, offered: tuple[Option, ...] = OPTIONS
) -> tuple[Option, int | str | None]:
    """Reads what follows `setoption`. A name runs up to `value`; a value keeps case and blanks."""
    head, *value = re.split(r"(?i)(?<!\S)value(?!\S)", text, maxsplit=1)
    words = head.split()
    if len(words) < 2 or words[0].lower() != "name":
        raise OptionError("write `setoption name NAME value VALUE`")
    name = " ".join(words[1:])
    option = next((each for each in offered if each.name.lower() == name.lower()), None)
    if option is None:
        raise OptionError(f"unknown option {quote(name)}; `ugi` lists them")
    if not value:
        raise OptionError(f"write `setoption name {option.name} value VALUE`")
    return option, option.read(value[0].lstrip())


def rules_of(settings: Settings) -> Rules:
    return Rules.from_options({name: settings[name] for name in DEFAULT_RULES.options()})


def engine_keywords(settings: Settings) -> dict[str, Any]:
    return {option.keyword: settings[option.name] for option in OPTIONS if option.keyword}
