"""Estimates from pairs of games. A pair is one deal played from both seats.

`Counts` are the pairs that gave the first engine 0, ½, 1, 1½ and 2 points. The two games of a
pair share their luck, so pairs, not games, are the independent trials.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeAlias

from shrine_ai._match.statistics.luckless import PairScores

Counts: TypeAlias = Sequence[float]

SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
Z95 = NormalDist().inv_cdf(0.975)
ELO_PER_LOGIT = 400 / math.log(10)
NELO_PER_T = 800 / math.log(10) / math.sqrt(2)  # t: (score - ½) / a pair's standard deviation


@dataclass(frozen=True)
class Estimate:
    """Margins are 95%. A figure that the pairs leave undefined or unbounded is None."""

    score: float | None = None
    score_margin: float | None = None
    elo: float | None = None
    elo_margin: float | None = None
    nelo: float | None = None
    nelo_margin: float | None = None
    los: float | None = None  # the likelihood of superiority


def elo_of(score: float) -> float:
    return ELO_PER_LOGIT * math.log(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))


def moments(counts: Counts) -> tuple[float, float]:
    """The mean and variance of a pair's score."""
    pairs = sum(counts)
    mean = sum(n * score for n, score in zip(counts, SCORES, strict=True)) / pairs
    squares = sum(n * (score - mean) ** 2 for n, score in zip(counts, SCORES, strict=True))
    return mean, squares / pairs


def estimate(counts: Counts) -> Estimate:
    pairs = sum(counts)
    if not pairs:
        return Estimate()
    score, variance = moments(counts)
    elo = elo_of(score) if 0 < score < 1 else None
    if not variance or elo is None:
        # Pairs that all ended alike show no spread. Take each as a won or lost coin toss.
        los = 0.5 + (0.5 - 0.5 ** (pairs + 1)) * ((score > 0.5) - (score < 0.5))
        return Estimate(score, elo=elo, los=los)
    error = math.sqrt(variance / pairs)
    margin = Z95 * error
    return Estimate(
        score,
        margin,
        elo,
        _elo_margin(score, margin),
        nelo=NELO_PER_T * (score - 0.5) / math.sqrt(variance),
        nelo_margin=NELO_PER_T * Z95 / math.sqrt(pairs),
        los=NormalDist().cdf((score - 0.5) / error),
    )


def luckless_estimate(scores: PairScores) -> dict[str, float | None]:
    """By the summary's keys. The score is not held within 0 and 1, since that would bias it."""
    pairs, score, squares = scores
    margin = elo = elo_margin = los = None
    if pairs and 0 < score < 1:
        elo = elo_of(score)
    if squares and pairs > 1:
        error = math.sqrt(squares / (pairs - 1) / pairs)
        margin, los = Z95 * error, NormalDist().cdf((score - 0.5) / error)
        elo_margin = None if elo is None else _elo_margin(score, margin)
    return {
        "luckless_score": score if pairs else None,
        "luckless_margin": margin,
        "luckless_elo": elo,
        "luckless_elo_margin": elo_margin,
        "luckless_los": los,
    }


def _elo_margin(score: float, margin: float) -> float:
    if margin < score < 1 - margin:
        return (elo_of(score + margin) - elo_of(score - margin)) / 2
    return ELO_PER_LOGIT * margin / (score * (1 - score))  # the interval reaches a sweep
