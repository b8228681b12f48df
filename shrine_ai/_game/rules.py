"""The rule options."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from shrine_ai._base.errors import OptionError, quote
from shrine_ai._base.numbers import whole_number

# The default comes first, and a value's index is the core's code for it.
CHOICES = {
    "heal": ("pair", "sum"),
    "fizzle": ("hand", "three"),
    "balance": ("off", "once", "recycle"),
}
MAX_TURN_LIMIT = 1_000_000

_FIELD_OF_OPTION = {name: name for name in CHOICES} | {"turnlimit": "turn_limit"}


@dataclass(frozen=True, slots=True)
class Rules:
    """One choice of the game's optional rules."""

    heal: str = "pair"
    fizzle: str = "hand"
    balance: str = "off"
    turn_limit: int = 400

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                allowed = " or ".join(choices)
                raise OptionError(f"{name.title()} must be {allowed}, not {quote(value)}")
        if type(self.turn_limit) is not int or not 1 <= self.turn_limit <= MAX_TURN_LIMIT:
            raise OptionError(
                f"TurnLimit must be a whole number from 1 to {MAX_TURN_LIMIT},"
                f" not {quote(self.turn_limit)}"
            )

    def options(self) -> dict[str, str | int]:
        """The rules by the protocol's option names."""
        return {
            "Heal": self.heal,
            "Fizzle": self.fizzle,
            "Balance": self.balance,
            "TurnLimit": self.turn_limit,
        }

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        """The inverse of `options`. Letter case is free, and missing options take their default."""
        fields: dict[str, Any] = {}
        for name, value in options.items():
            field = _FIELD_OF_OPTION.get(str(name).lower())
            if field is None:
                raise OptionError(f"unknown rule option {quote(name)}")
            if isinstance(value, str):
                text = value.strip().lower()
                value = text if field in CHOICES else whole_number(text) or text
            fields[field] = value
        return cls(**fields)


DEFAULT_RULES = Rules()
