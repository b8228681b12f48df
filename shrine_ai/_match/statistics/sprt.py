"""The sequential probability ratio test, on pairs.

Each hypothesis fixes only the Elo, so it is represented by the likeliest distribution of pair
scores that has this Elo. The ratio of those two likelihoods is exact, also far from both.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

from shrine_ai._match.errors import MatchError
from shrine_ai._match.statistics.estimates import NELO_PER_T, SCORES, Counts, moments, score_of
from shrine_ai._match.statistics.luckless import PairScores

MODELS = ("normalized", "logistic")
MAX_ELO = 1000
EMPTY_CELL = 0.001
# Added to a sum of squares, as if one more pair were half a point off. Without it a few pairs that
# happen to lie close together would end the test.
_DOUBT = 0.25


@dataclass(frozen=True)
class Sprt:
    """H0: the first engine leads by `elo0`. H1: by `elo1`."""

    elo0: float
    elo1: float
    alpha: float = 0.05  # the chance of accepting H1 when H0 holds
    beta: float = 0.05  # and of the reverse
    model: str = "normalized"

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise MatchError(f"the SPRT needs ELO0 below ELO1, both within ±{MAX_ELO}")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise MatchError("the SPRT's alpha and beta must lie between 0 and 0.5")
        if self.model not in MODELS:
            raise MatchError(f"the SPRT's model must be {' or '.join(MODELS)}")

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, counts: Counts) -> float:
        """The log-likelihood ratio of H1 to H0."""
        if not any(counts):
            return 0.0
        cells = tuple(count or EMPTY_CELL for count in counts)
        return _fit(cells, self.elo1, self.model) - _fit(cells, self.elo0, self.model)

    def luckless_llr(self, counts: Counts, luckless: PairScores) -> float:
        """The same for luckless scores, taken as normal with an unknown variance.

        Normalized Elo keeps the scale of the plain pairs, so that a bound means the same lead.
        """
        if not luckless.pairs:
            return 0.0
        deviation = math.sqrt(moments(counts)[1] + _DOUBT / luckless.pairs)
        scores = (
            score_of(elo) if self.model == "logistic" else 0.5 + deviation * elo / NELO_PER_T
            for elo in (self.elo0, self.elo1)
        )
        misfit0, misfit1 = (
            luckless.squares + _DOUBT + luckless.pairs * (luckless.mean - score) ** 2
            for score in scores
        )
        return luckless.pairs / 2 * math.log(misfit0 / misfit1)

    def accepted(self, llr: float) -> str | None:
        """The hypothesis to accept, "H0" or "H1", or None to play on."""
        lower, upper = self.bounds
        return "H0" if llr <= lower else "H1" if llr >= upper else None


@lru_cache(maxsize=16)
def _fit(counts: Counts, elo: float, model: str) -> float:
    """The greatest log-likelihood of the counts among distributions with this Elo."""
    pairs = sum(counts)
    seen = [count / pairs for count in counts]
    if model == "logistic":
        best = _likeliest(seen, [score - score_of(elo) for score in SCORES])
    else:
        best = _likeliest_with_t(seen, elo / NELO_PER_T)
    return sum(count * math.log(chance) for count, chance in zip(counts, best, strict=True))


def _likeliest_with_t(seen: list[float], t: float) -> list[float]:
    """Solves mean - ½ = t x deviation, by making it linear about the last solution."""
    deviation = 0.5 / math.hypot(1, t)  # the start: a mix of 0 and 1 that has this t
    mean = 0.5 + t * deviation
    for _ in range(100):
        tangent = [
            score - 0.5 - t * (deviation + (score - mean) ** 2 / deviation) / 2 for score in SCORES
        ]
        best = _likeliest(seen, tangent)
        before = mean, deviation
        mean, variance = moments(best)
        deviation = math.sqrt(variance)
        if math.dist(before, (mean, deviation)) < 1e-8:
            break
    return best


def _likeliest(seen: list[float], values: list[float]) -> list[float]:
    """The distribution likeliest to give `seen`, among those where `values` average zero.

    It is seen / (1 + x values) for one Lagrange multiplier x. Newton's method finds that, and
    bisects whenever a step would leave the bracket.
    """
    cells = list(zip(seen, values, strict=True))
    low, high, x = -1 / max(values), -1 / min(values), 0.0
    for _ in range(200):
        average = slope = 0.0
        for share, value in cells:
            term = value / (1 + x * value)
            average += share * term
            slope += share * term * term
        low, high = (x, high) if average > 0 else (low, x)
        step = x + average / slope
        if abs(average) < 1e-12 or step == x:
            break
        x = step if low < step < high else (low + high) / 2
    return [share / (1 + x * value) for share, value in cells]
