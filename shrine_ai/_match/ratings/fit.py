"""Elo from all results at once, by the Bradley-Terry model.

Pairs are the trials. Margins come from the spread of the pairs that were played (the sandwich
estimator), so they shrink as far as luck has been taken out.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from shrine_ai._match.statistics.estimates import ELO_PER_LOGIT, Counts, moments
from shrine_ai._match.statistics.luckless import PairScores

Pairing: TypeAlias = tuple[int, int]

_COIN_TOSS = 0.25  # the variance of a pair that is won or lost at random
_DOUBT = 0.1  # squares added for each engine, so that a few pairs that ended alike prove nothing
_FARTHEST = 12.0  # logits between two engines that met: a fit that goes further has no solution


class Meeting(NamedTuple):
    """The scores of a pairing's first engine."""

    plain: PairScores
    luckless: PairScores


@dataclass(frozen=True)
class Fit:
    """Only differences within a group mean anything."""

    elo: Any
    covariance: Any
    met: Any  # whether two engines are linked by games, so that they are of one group
    reaches: Any  # whether a chain of engines, each of which scored against the next, links them

    def relative(self, base: Any) -> tuple[Any, Any]:
        """Each engine's Elo above a weighted mean of the engines', and its standard error."""
        spread = self.covariance @ base
        variances = self.covariance.diagonal() - 2 * spread + base @ spread
        return self.elo - self.elo @ base, np.sqrt(np.maximum(variances, 0))

    def bound(self, engine: int, others: Any) -> str | None:
        """Which kind of bound its rating against them is, if clean sweeps leave it open."""
        others = [other for other in others if other != engine]
        has_floor, has_ceiling = self.reaches[engine, others], self.reaches[others, engine]
        if not others or (has_floor.any() and has_ceiling.any()):
            return None
        return "lower" if has_floor.any() else "upper" if has_ceiling.any() else "neither"


def plain_scores(counts: Counts) -> PairScores:
    pairs = round(sum(counts))
    mean, variance = moments(counts) if pairs else (0.0, 0.0)
    return PairScores(pairs, mean, pairs * variance)


def fit_ratings(engines: int, meetings: Mapping[Pairing, Meeting]) -> Fit:
    played = {pairing: each for pairing, each in meetings.items() if each.plain.pairs}
    first, second = np.array(list(played), int).reshape(-1, 2).T
    plain, luckless = np.array(list(played.values())).reshape(-1, 2, 3).transpose(1, 2, 0)
    scored = np.eye(engines, dtype=bool)
    scored[first, second], scored[second, first] = plain[1] > 0, plain[1] < 1
    met, reaches = _closure(scored | scored.T), _closure(scored)

    # A sweep that no other result bounds gets half a won pair and half a lost one.
    is_sweep = ~(reaches[first, second] & reaches[second, first])
    opponents = np.bincount(np.concatenate([first, second]), minlength=engines)
    doubt = _DOUBT / np.minimum(opponents[first], opponents[second])
    # Without its luck a score may pass 0 or 1. If no ratings can explain that, it counts plain.
    for needs_plain in (is_sweep, is_sweep | (abs(luckless[1] - 0.5) >= 0.5), is_sweep | True):
        pairs, scores, squares = np.where(needs_plain, plain, luckless)
        points, pairs = pairs * scores + is_sweep / 2, pairs + is_sweep
        squares = squares + np.where(is_sweep, _COIN_TOSS, doubt)
        if solved := _solve(met, first, second, pairs, points / pairs, squares):
            return Fit(*solved, met, reaches)
    raise AssertionError("plain scores with no open sweep always have a solution")


def plain_ratings(engines: int, pairings: Mapping[Pairing, Counts]) -> Fit:
    """Of a match's plain scores. Every pairing gains half a won pair and half a lost one."""
    padding = np.array([0.5, 0, 0, 0, 0.5])
    scores = {pairing: plain_scores(padding + counts) for pairing, counts in pairings.items()}
    return fit_ratings(engines, {pairing: Meeting(it, it) for pairing, it in scores.items()})


def _closure(linked: Any) -> Any:
    while ((further := linked.astype(float) @ linked > 0) != linked).any():
        linked = further
    return linked


def _solve(
    met: Any, first: Any, second: Any, pairs: Any, scores: Any, squares: Any
) -> tuple[Any, Any] | None:
    """Newton's method. Returns Elo about each group's mean, and its covariance."""
    engines, logits = len(met), np.zeros(len(met))
    means = met / met.sum(axis=1)  # which the results leave open

    def spread_out(weights: Any) -> Any:
        links = np.zeros((engines, engines))
        links[first, second] = links[second, first] = weights
        return np.diag(links.sum(axis=1)) - links

    for _ in range(200):
        expected = 1 / (1 + np.exp(logits[second] - logits[first]))
        weights, surprises = pairs * expected * (1 - expected), pairs * (scores - expected)
        inverse = np.linalg.inv(spread_out(weights) + means) - means
        gains = np.bincount(first, surprises, engines) - np.bincount(second, surprises, engines)
        step = inverse @ gains
        logits += step / max(1, np.abs(step).max())
        if (np.abs(logits[first] - logits[second]) > _FARTHEST).any():
            return None
        if np.abs(step).max() < 1e-8:
            break
    # The fit has used up this much of a pairing's evidence about its own spread.
    used = weights * (inverse[first, first] + inverse[second, second] - 2 * inverse[first, second])
    variances = pairs * (squares + surprises**2 / pairs) / np.maximum(pairs - used, 0.5)
    covariance = inverse @ spread_out(variances) @ inverse
    return ELO_PER_LOGIT * logits, ELO_PER_LOGIT**2 * covariance
