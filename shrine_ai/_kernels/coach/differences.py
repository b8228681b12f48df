"""How the futures after one move differ from those after a better one, in the same worlds.

A *count* is the place of a byte in a FUTURE: one fact of one side at one look, or one of the last.
"""

import math
from typing import Any

import numpy as np

from shrine_ai._jit.decorators import compact, routine
from shrine_ai._jit.memory import array_over
from shrine_ai._kernels.coach.futures import FACT_NAMES, LOOKS, STRIDE, WORLDS, Futures
from shrine_ai._kernels.words.codes import coded, with_name
from shrine_ai._kernels.words.speech import Speech, add, figure, say_code

# Facts of one topic would say the same thing twice. Each is a bit, which is the mover's as it is.
SHRINES, JACK_TOKEN, STEALS, TOKENS, JACKS_HELD, ACES_HELD, HAND, FIZZLING, ATTACKING = (
    1 << bit for bit in range(9)
)
THEIR = 1 << 9  # times a topic
BOTH = 1 + THEIR

# A fact's topic; its rough price, in points; and whether it is counted in games of 100.
_FACTS = {
    "has_won": (SHRINES, 60, True),
    "shrine_cards": (SHRINES, 5, False),
    "has_jack": (JACK_TOKEN, 35, True),
    "steals": (STEALS, 6, False),
    "tokens": (TOKENS, 2, False),
    "has_ace_token": (TOKENS, 15, True),
    "holds_jack": (JACKS_HELD, 10, True),
    "holds_ace": (ACES_HELD, 14, True),
    "aces": (ACES_HELD, 10, False),
    "hand_cards": (HAND, 3, False),
    "can_attack": (ATTACKING, 8, True),
    "can_fizzle": (FIZZLING, 10, True),
}
_TOPICS, _PRICES, _ARE_SHARES = np.array([_FACTS[name] for name in FACT_NAMES.split()]).T.copy()
_FACT_COUNT = len(_FACTS)
COUNTS = LOOKS * 2 * _FACT_COUNT
WINS_AT_ONCE, HAS_ANSWER = COUNTS, COUNTS + 1
NO_COUNT = -1

# In standard errors. Some seventy differences are tried, and neighbouring worlds are alike.
_CERTAINTY = 4.0
_LEAST_SHARE, _LEAST_MEAN = 0.08, 0.25  # a smaller difference would not show in a player's games
_LEAST_WEIGHT = 0.75

_counts_of = array_over("u1")


@compact
def topic_of(count: int) -> int:
    return int(_TOPICS[count % _FACT_COUNT] * (THEIR if is_of_opponent(count) else 1))


@compact
def turns_of(count: int) -> int:
    return STRIDE * (1 + count // (2 * _FACT_COUNT))


@compact
def weight_of(futures: Futures, count: int) -> float:
    """Roughly, the points that a difference explains; 0 unless it speaks for the better move."""
    weight = _PRICES[count % _FACT_COUNT] * sure_gain(futures, count)
    return float(weight) if weight >= _LEAST_WEIGHT else 0.0


@routine
def gain_in(futures: Futures, count: int, world: int) -> int:
    """What the better move gains for the mover."""
    gap = _counted(futures, count, 1, world) - _counted(futures, count, 0, world)
    return -gap if is_of_opponent(count) else gap


@routine
def sure_gain(futures: Futures, count: int) -> float:
    """The mean of that over the worlds; 0 unless it is beyond the noise."""
    mean = square = 0.0
    for world in range(WORLDS):
        gain = gain_in(futures, count, world)
        mean, square = mean + gain / WORLDS, square + gain * gain / WORLDS
    noise = _CERTAINTY * math.sqrt(max(square - mean * mean, 0.0) / WORLDS)
    return mean if mean >= max(noise, _LEAST_SHARE if _is_share(count) else _LEAST_MEAN) else 0.0


@routine
def mean_of(futures: Futures, count: int, which: int) -> float:
    total = 0
    for world in range(WORLDS):
        total += _counted(futures, count, which, world)
    return total / WORLDS


@routine
def add_oddness(futures: Futures, scores: Any) -> None:
    """For each world, how far its standings lie from the means, in points."""
    for count in range(COUNTS):
        for which in range(2):
            mean = mean_of(futures, count, which)
            for world in range(WORLDS):
                distance = abs(_counted(futures, count, which, world) - mean)
                scores.oddness[world] += distance * _PRICES[count % _FACT_COUNT]


@compact
def say_difference(said: Speech, futures: Futures, count: int) -> None:
    seat = futures.sampler.world.mover ^ is_of_opponent(count)
    code = with_name(coded("count."), FACT_NAMES, count % _FACT_COUNT)
    say_code(said, code, "player opponent turns", 1 + seat, 2 - seat, turns_of(count))
    add_figures(said, futures, count)


@compact
def add_figures(said: Speech, futures: Futures, count: int) -> None:
    """Games of 100, or means: after each move, and again by their size."""
    for which in range(2):
        mean = mean_of(futures, count, which)
        part = int(100 * mean + 0.5) if _is_share(count) else figure(mean)
        add(said, "better" if which else "this", part)
        add(said, "low" if which == is_of_opponent(count) else "high", part)


@routine
def _counted(futures: Futures, count: int, which: int, world: int) -> int:
    return int(np.int64(_counts_of(futures.after[which, world])[count]))


@routine
def is_of_opponent(count: int) -> bool:
    return count // _FACT_COUNT % 2 == 1 or count == HAS_ANSWER


@compact
def _is_share(count: int) -> bool:
    return count >= COUNTS or bool(_ARE_SHARES[count % _FACT_COUNT])
