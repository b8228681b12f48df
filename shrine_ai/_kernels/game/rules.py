"""The rule options as text, in both directions."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import array_over
from shrine_ai._kernels.core.state import RULES
from shrine_ai._kernels.game.notation import tidy
from shrine_ai._kernels.game.rule_options import RULE_OPTIONS
from shrine_ai._kernels.game.templates import BAD_OPTION, REFUSED, refuse, refuse_word
from shrine_ai._kernels.text.reading import is_among, whole_number, word_among
from shrine_ai._kernels.text.text import Text, byte_at
from shrine_ai._kernels.text.writing import put, put_comma, put_name, put_number, put_quoted

Rules: TypeAlias = Any  # a record of RULES

RULE_COUNT = len(RULE_OPTIONS)
RULE_NAMES = " ".join(option.name for option in RULE_OPTIONS)

_CHOICES = tuple(" ".join(option.choices) for option in RULE_OPTIONS)
_DEMANDS = tuple(option.demand for option in RULE_OPTIONS)
_PLACES = np.array([list(RULES.names or ()).index(option.core_field) for option in RULE_OPTIONS])
_DEFAULTS = np.array([option.number_of(option.default) for option in RULE_OPTIONS])
_LEAST, _MOST = np.array([option.bounds or (0, 0) for option in RULE_OPTIONS]).T.copy()

_numbers_of = array_over("i4")


@compact
def set_default_rules(rules: Rules) -> None:
    for rule in range(RULE_COUNT):
        _numbers_of(rules)[_PLACES[rule]] = _DEFAULTS[rule]


@compact
def read_rule(out: Text, text: Text, rules: Rules, rule: int) -> int:
    """Sets a rule, by its index in RULE_NAMES, to the word."""
    value = whole_number(text) if _MOST[rule] else word_among(text, _CHOICES[rule])
    if value < _LEAST[rule] or value > _MOST[rule] > 0:
        refuse(out, BAD_OPTION, _DEMANDS[rule])
        put(out, ", not ")
        put_quoted(out, text, text.start, text.end)
        return REFUSED
    _numbers_of(rules)[_PLACES[rule]] = value
    return 0


@compact
def parse_rules(out: Text, rules: Rules, text: Text) -> int:
    """Reads such as "Heal=sum TurnLimit=100". Those left out take their defaults."""
    set_default_rules(rules)
    if tidy(out, text) == REFUSED:
        return REFUSED
    while _next_setting(text):
        rule = word_among(text, RULE_NAMES)
        if rule < 0:
            return refuse_word(out, text, BAD_OPTION, "unknown rule option <word>")
        _next_setting(text)
        if read_rule(out, text, rules, rule) == REFUSED:
            return REFUSED
    return 0


@compact
def put_rules(out: Text, rules: Rules) -> None:
    """As a JSON object, by the protocol's names."""
    put(out, "{")
    for rule in range(RULE_COUNT):
        put_comma(out)
        put(out, '"')
        put_name(out, RULE_NAMES, rule)
        put(out, '":' if _MOST[rule] else '":"')
        put_rule(out, rules, rule)
        put(out, "" if _MOST[rule] else '"')
    put(out, "}")


@compact
def put_rule(out: Text, rules: Rules, rule: int) -> None:
    """Its value."""
    value = _numbers_of(rules)[_PLACES[rule]]
    if _MOST[rule]:
        put_number(out, value)
    else:
        put_name(out, _CHOICES[rule], value)


@compact
def _next_setting(text: Text) -> bool:
    """`next_word`, where `=`, `,` and `;` part words too."""
    while text.end < text.size and is_among(byte_at(text, text.end), " =,;"):
        text.end += 1
    text.start = text.at = text.end
    while text.end < text.size and not is_among(byte_at(text, text.end), " =,;"):
        text.end += 1
    return bool(text.start < text.end)
