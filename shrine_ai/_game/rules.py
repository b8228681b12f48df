"""The rule options, each declared once as a field of `Rules`.

The protocol's lines, the flags, OpenSpiel's parameters and the page's form are made from these.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._base.numbers import whole_number
from shrine_ai._base.public import public

MAX_TURN_LIMIT = 1_000_000


class RuleOption(NamedTuple):
    """A choice if it has `choices`, and otherwise a whole number within `bounds`."""

    attribute: str  # of `Rules`
    default: str | int
    core_field: str  # of the core's RULES, which holds the number or the choice's index
    label: str  # in a form
    help: str
    choices: Mapping[str, str] = {}  # each value with its label, the default first
    bounds: tuple[int, int] | None = None

    @property
    def name(self) -> str:
        """In the protocol and in records."""
        return self.attribute.title().replace("_", "")

    def check(self, value: object) -> None:
        if self.bounds:
            is_allowed = type(value) is int and self.bounds[0] <= value <= self.bounds[1]
            allowed = "a whole number from {} to {}".format(*self.bounds)
        else:
            is_allowed, allowed = value in list(self.choices), " or ".join(self.choices)
        if not is_allowed:
            raise OptionError(f"{self.name} must be {allowed}, not {quote(value)}")


@public
@dataclass(frozen=True, slots=True)
class Rules:
    """One choice of the game's optional rules."""

    heal: str = field(
        default="pair",
        metadata={
            "core_field": "heal_sum",
            "label": "Healing",
            "help": "Heal with a pair of the top card's rank, or with cards that total its value.",
            "choices": {"pair": "With a pair", "sum": "With cards that add up"},
        },
    )
    fizzle: str = field(
        default="hand",
        metadata={
            "core_field": "fizzle_three",
            "label": "A fizzle costs",
            "help": "A fizzle gives up the whole hand, or any three cards.",
            "choices": {"hand": "Whole hand", "three": "Any three cards"},
        },
    )
    balance: str = field(
        default="off",
        metadata={
            "core_field": "balance",
            "label": "Balance",
            "help": "Add the Joker, for one use or shuffled back in each time.",
            "choices": {
                "off": "No Joker",
                "once": "The Joker comes once",
                "recycle": "The Joker returns",
            },
        },
    )
    turn_limit: int = field(
        default=400,
        metadata={
            "core_field": "turn_limit",
            "label": "Turn limit",
            "help": "The game is drawn after so many turns.",
            "bounds": (1, MAX_TURN_LIMIT),
        },
    )

    def __post_init__(self) -> None:
        for option in RULE_OPTIONS:
            option.check(getattr(self, option.attribute))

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
                raise OptionError(f"unknown rule option {quote(name)}")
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
        value = getattr(rules, option.attribute)
        code = list(option.choices).index(value) if option.choices else value
        state["rules"][option.core_field] = code


RULE_OPTIONS = tuple(
    RuleOption(each.name, each.default, **each.metadata)  # type: ignore[arg-type]
    for each in fields(Rules)
)
CHOICES = {option.attribute: tuple(option.choices) for option in RULE_OPTIONS if option.choices}
_BY_NAME = {option.name.lower(): option for option in RULE_OPTIONS}

DEFAULT_RULES = Rules()
