"""The rule options, each declared once. This module needs no NumPy, so the handshake can list them.

The protocol's lines, the flags, OpenSpiel's parameters and the page's form are made from these.
"""

from collections.abc import Mapping
from typing import NamedTuple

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

    @property
    def demand(self) -> str:
        """What a refusal says of it."""
        numbers = self.bounds and "a whole number from {} to {}".format(*self.bounds)
        return f"{self.name} must be {numbers or ' or '.join(self.choices)}"

    def number_of(self, value: str | int) -> int:
        """A value as the core holds it."""
        return value if isinstance(value, int) else list(self.choices).index(value)


RULE_OPTIONS = (
    RuleOption(
        "heal",
        "pair",
        core_field="heal_sum",
        label="Healing",
        help="Heal with a pair of the top card's rank, or with cards that total its value.",
        choices={"pair": "With a pair", "sum": "With cards that add up"},
    ),
    RuleOption(
        "fizzle",
        "hand",
        core_field="fizzle_three",
        label="A fizzle costs",
        help="A fizzle gives up the whole hand, or any three cards.",
        choices={"hand": "Whole hand", "three": "Any three cards"},
    ),
    RuleOption(
        "balance",
        "off",
        core_field="balance",
        label="Balance",
        help="Add the Joker, for one use or shuffled back in each time.",
        choices={"off": "No Joker", "once": "The Joker comes once", "recycle": "The Joker returns"},
    ),
    RuleOption(
        "turn_limit",
        400,
        core_field="turn_limit",
        label="Turn limit",
        help="The game is drawn after so many turns.",
        bounds=(1, MAX_TURN_LIMIT),
    ),
)
