"""The values of the engine's options. A choice is kept as its index."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.bits import multiply_add
from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import array_over
from shrine_ai._kernels.engine.options import ENGINE_OPTIONS
from shrine_ai._kernels.game.templates import BAD_OPTION, REFUSED, refuse, write
from shrine_ai._kernels.text.characters import ZERO, is_digit
from shrine_ai._kernels.text.reading import peek, take, word_among
from shrine_ai._kernels.text.text import END, Text
from shrine_ai._kernels.text.writing import put, put_name, put_quoted

SETTINGS = np.dtype([(field, "i8") for field in ENGINE_OPTIONS])
Settings: TypeAlias = Any

_OPTIONS = ENGINE_OPTIONS.values()
SETTING_COUNT = len(_OPTIONS)
SETTING_NAMES = " ".join(option.name for option in _OPTIONS)
SEED, EVALUATOR = map(list(ENGINE_OPTIONS).index, ("seed", "evaluator"))
BY_NET, BY_PLAYOUTS = range(2)

DEFAULTS = np.array([option.default if option.bounds else 0 for option in _OPTIONS])
LEAST, MOST = np.array([option.bounds or (0, 0) for option in _OPTIONS]).T.copy()
_EVALUATORS = " ".join(ENGINE_OPTIONS["evaluator"].choices)
_EVALUATOR_DEMAND = ENGINE_OPTIONS["evaluator"].demand
_TENTH_OF_64_BITS = 2**64 // 10

values_of = array_over("i8")


@compact
def read_setting(out: Text, text: Text, settings: Settings, index: int, most: int) -> int:
    """Sets one, by its index in SETTING_NAMES, to the word. A host may allow less than MOST."""
    if index == EVALUATOR:
        value = word_among(text, _EVALUATORS)
    else:
        is_number, value = read_bits(text)
        value = value if is_number and value <= most else -1
    if value >= LEAST[index]:
        values_of(settings)[index] = value
        return 0
    refuse(out, BAD_OPTION, _EVALUATOR_DEMAND if index == EVALUATOR else "")
    if index != EVALUATOR:
        put_name(out, SETTING_NAMES, index)
        write(out, " must be a whole number from <number> to <number>", LEAST[index], most)
    put(out, ", not ")
    put_quoted(out, text, text.start, text.end)
    return REFUSED


@compact
def read_bits(text: Text) -> tuple[bool, int]:
    """Whether the word is a number from 0 to 2**64 - 1, and its 64 bits."""
    text.at = text.start
    take(text, "+")
    bits, has_digits = 0, is_digit(peek(text))
    while is_digit(peek(text)) and 0 <= bits <= _TENTH_OF_64_BITS - (peek(text) - ZERO > 5):
        bits = multiply_add(bits, 10, peek(text) - ZERO)
        text.at += 1
    return has_digits and peek(text) == END, bits
