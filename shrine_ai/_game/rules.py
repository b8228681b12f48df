"""`Rules`: a field for each of the rule options."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

from shrine_ai._base.errors import OptionError, quote_word
from shrine_ai._base.numbers import whole_number
from shrine_ai._base.public import public
from shrine_ai._seam.declaring import RULE_OPTIONS as RULE_OPTIONS

CHOICES = {option.attribute: tuple(option.choices) for option in RULE_OPTIONS if option.choices}

_BY_NAME = {option.name.lower(): option for option in RULE_OPTIONS}
_DEFAULTS: dict[str, Any] = {option.attribute: option.default for option in RULE_OPTIONS}


@public
@dataclass(frozen=True, slots=True)
class Rules:
    """One choice of the game's optional rules."""

    heal: str = _DEFAULTS["heal"]
    fizzle: str = _DEFAULTS["fizzle"]
    balance: str = _DEFAULTS["balance"]
    turn_limit: int = _DEFAULTS["turn_limit"]

    def __post_init__(self) -> None:
        for option in RULE_OPTIONS:
            value, bounds = getattr(self, option.attribute), option.bounds
            if isinstance(value, Integral) and not isinstance(value, bool):  # such as NumPy's
                object.__setattr__(self, option.attribute, value := int(value))
            is_within = bounds and type(value) is int and bounds[0] <= value <= bounds[1]
            if not (is_within or value in list(option.choices)):
                raise OptionError(f"{option.demand}, not {quote_word(value)}")

    def options(self) -> dict[str, str | int]:
        """The rules by the protocol's option names."""
        return {option.name: getattr(self, option.attribute) for option in RULE_OPTIONS}

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        """The inverse of `options`, in any letter case. One missing or None takes its default."""
        if not isinstance(options, Mapping):
            raise TypeError(f"the options must be a mapping, not a {type(options).__name__}")
        values: dict[str, Any] = {}
        for name, value in options.items():
            option = _BY_NAME.get(str(name).lower())
            if option is None:
                raise OptionError(f"unknown rule option {quote_word(name)}")
            if isinstance(value, str):
                text = value.strip().lower()
                value = text if option.choices else whole_number(text) or text
            if value is not None:
                values[option.attribute] = value
        return cls(**values)


def check_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        given = type(rules).__name__
        raise TypeError(f"rules must be a Rules, not a {given}; see Rules.from_options")
    return rules


def set_core_rules(state: Any, rules: Rules) -> None:
    """Writes the rules into one of the core's states."""
    for option in RULE_OPTIONS:
        state["rules"][option.core_field] = option.number_of(getattr(rules, option.attribute))


DEFAULT_RULES = Rules()
