"""How the games after one move differ from those after another, in the same worlds."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shrine_ai._seam.coaching import HORIZONS

# Arrays of the seam's records. Futures run by move (this one, the better one) and then by world.
Futures: TypeAlias = NDArray[Any]
Standings: TypeAlias = NDArray[Any]

Subject: TypeAlias = tuple[str, int]  # a topic, and a side

MOVER, OPPONENT = range(2)
# In standard errors. Some sixty differences are tried, and neighbouring worlds are alike.
_CERTAINTY = 4.0
_LEAST_SHARE, _LEAST_MEAN = 0.08, 0.25  # a smaller difference would not show in a player's games
_LEAST_WEIGHT = 0.75


class Fact(NamedTuple):
    """Something to count of one side. `worth` is its rough price, in points of winning chance."""

    name: str  # its phrase is `reason.NAME`
    topic: str  # facts of one topic and side would say the same thing twice
    worth: float
    measure: Callable[[Standings], NDArray[Any]]  # true or false gives a share of games


FACTS = (
    Fact("has_won", "shrine", 60, lambda it: it["has_won"] > 0),
    Fact("shrine_cards", "shrine", 5, lambda it: it["shrine_cards"]),
    Fact("has_jack", "jack", 35, lambda it: it["has_jack"] > 0),
    Fact("steals", "steals", 6, lambda it: it["steals"]),
    Fact("tokens", "tokens", 2, lambda it: it["tokens"] - it["has_jack"]),
    Fact("has_ace_token", "tokens", 15, lambda it: it["tokens"] == 4),
    Fact("holds_jack", "spare jack", 10, lambda it: it["jacks_held"] > 0),
    Fact("holds_ace", "aces", 14, lambda it: it["aces_held"] > 0),
    Fact("aces", "aces", 10, lambda it: it["aces_held"]),
    Fact("hand_cards", "hand", 3, lambda it: it["hand_cards"]),
    Fact("can_attack", "attack", 8, lambda it: it["can_attack"] > 0),
    Fact("can_fizzle", "hand", 10, lambda it: it["can_fizzle"] > 0),
)


class Difference(NamedTuple):
    """One that speaks for the better move."""

    fact: Fact
    side: int
    turns: int
    counts: NDArray[Any]  # by move and world
    weight: float  # roughly, the points that it explains

    @property
    def subject(self) -> Subject:
        return self.fact.topic, self.side

    @property
    def figures(self) -> dict[str, float]:
        return figures_of(self.counts)


def differences_in(futures: Futures) -> list[Difference]:
    """Those beyond the noise, the weightiest first."""
    return sorted(_all_differences(futures), key=lambda it: -it.weight)


def sure_gain(counts: NDArray[Any], sign: int = 1) -> float:
    """How much higher (or with a sign of -1, lower) the better move's mean is; 0 if unsure."""
    gaps = sign * np.subtract(counts[1], counts[0], dtype=float)
    gain, least = float(gaps.mean()), _LEAST_SHARE if counts.dtype == bool else _LEAST_MEAN
    return gain if gain >= max(least, _CERTAINTY * gaps.std() / len(gaps) ** 0.5) else 0.0


def figures_of(counts: NDArray[Any]) -> dict[str, float]:
    """A phrase's parts: games of 100, or means."""
    means = counts.mean(axis=1).tolist()
    figures = [round(100 * mean) if counts.dtype == bool else round(mean, 1) for mean in means]
    this, better = (int(each) if each == int(each) else each for each in figures)
    return {"this": this, "better": better}


def _all_differences(futures: Futures) -> Iterator[Difference]:
    for fact in FACTS:
        counted = fact.measure(futures["standings"])
        for index, turns in enumerate(HORIZONS):
            for side in (MOVER, OPPONENT):
                counts = counted[:, :, index, side]
                weight = fact.worth * sure_gain(counts, -1 if side == OPPONENT else 1)
                if weight >= _LEAST_WEIGHT:
                    yield Difference(fact, side, turns, counts, weight)
