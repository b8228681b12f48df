"""The rules in force, in a few words."""

from shrine_ai import Rules
from shrine_ai._game.rules import RULE_OPTIONS


def rules_in_force(rules: Rules) -> str:
    changed = []
    for option in RULE_OPTIONS:
        if (value := getattr(rules, option.attribute)) != option.default:
            choice = option.choices.get(value, str(value))
            stands_alone = choice.startswith("The ")
            changed.append(choice if stands_alone else f"{option.label} {choice.lower()}")
    return " · ".join(changed) or "Standard rules"
