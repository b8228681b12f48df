"""The options that are Python's own: EvalFile, and those that a bot declares."""

from collections.abc import Iterable

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._base.numbers import whole_number
from shrine_ai._seam.declaring import EMPTY, ENGINE_OPTIONS, RULES_AS_OPTIONS, Option

EVAL_FILE = Option("EvalFile", None)

_OURS = list(ENGINE_OPTIONS.values())
_AFTER_EVALUATOR = list(ENGINE_OPTIONS).index("evaluator") + 1
OPTIONS = (*RULES_AS_OPTIONS, *_OURS[:_AFTER_EVALUATOR], EVAL_FILE, *_OURS[_AFTER_EVALUATOR:])
BOT_OPTIONS = (*RULES_AS_OPTIONS, ENGINE_OPTIONS["seed"])

Value = bool | int | str | None


def read_own(told: str, offered: Iterable[Option]) -> tuple[str, Value]:
    """The name and the value, from what `obey` tells of an OWN_OPTION."""
    typed, has_value, text = told.partition("\n")
    name = " ".join(typed.split())
    option = next((each for each in offered if each.name.lower() == name.lower()), None)
    if option is None:
        raise OptionError(f"unknown option {quote(name)}; `ugi` lists them")
    if not has_value:
        raise OptionError(f"write `setoption name {option.name} value VALUE`")
    return option.name, read_value(option, text)


def read_value(option: Option, text: str) -> Value:
    value: Value
    if isinstance(option.default, bool):
        value = {"true": True, "false": False}.get(text.lower())
    elif option.choices:
        value = next((each for each in option.choices if each.lower() == text.lower()), None)
    elif option.bounds:
        number, (least, most) = whole_number(text), option.bounds
        value = number if number is not None and least <= number <= most else None
    else:
        return None if text in ("", EMPTY) else text
    if value is None:
        raise OptionError(f"{option.demand}, not {quote(text)}")
    return value
