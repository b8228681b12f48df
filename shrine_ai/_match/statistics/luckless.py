"""Scores with the luck taken out, which reach a given margin in far fewer games.

A game has three figures of luck, each of which averages zero. So does any weighted sum of them, if
the weights owe nothing to that game. The pairs are dealt into folds, and each fold gets the weights
that best explain the results of the other folds.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

FIGURES = 3
UNIT = 40_000  # sums are whole numbers of 1 / UNIT, so that the games' order cannot change them
FOLDS = 8

_USUAL_WEIGHTS = np.array([0.0, 0.95, 0.0])  # between equals
_PULL = 0.3  # towards the usual weights, as a sum of squared luck: a few pairs' worth


class PairScores(NamedTuple):
    """Pairs' scores, summed up."""

    pairs: int
    mean: float
    squares: float  # of the distances from the mean


class LucklessPairs:
    """The pairs of one pairing."""

    def __init__(self) -> None:
        # For each fold, the sums of the products of 1, the score and the figures of luck.
        self._products: Any = np.zeros((FOLDS, 2 + FIGURES, 2 + FIGURES), object)
        self._scores: PairScores | None = None

    def add(self, number: int, score: float, luck: Sequence[float]) -> None:
        """`number` counts the pairing's pairs. The others are means over the pair's two games."""
        row = np.array([round(UNIT * each) for each in (1, score, *luck)], object)
        self._products[number % FOLDS] += np.outer(row, row)
        self._scores = None

    def scores(self) -> PairScores:
        self._scores = self._scores or self._fit()
        return self._scores

    def _fit(self) -> PairScores:
        folds = self._products.astype(float) / UNIT**2
        pairs = round(folds[:, 0, 0].sum())
        if not pairs:
            return PairScores(0, 0.0, 0.0)
        weights = _best_weights(folds.sum(axis=0) - folds)
        recipes = np.hstack([np.zeros((FOLDS, 1)), np.ones((FOLDS, 1)), -weights])
        mean = float((folds[:, 0] * recipes).sum()) / pairs
        squares = float(np.einsum("fi,fij,fj->", recipes, folds, recipes)) - pairs * mean**2
        return PairScores(pairs, mean, squares if squares > 1e-12 * pairs else 0.0)


class LucklessStream:
    """For scores that are needed one by one. Each gets the weights that suit those before it."""

    def __init__(self) -> None:
        self._products = np.zeros((1, 2 + FIGURES, 2 + FIGURES))

    def add(self, score: float, luck: Sequence[float]) -> float:
        """Returns the score without its luck."""
        weights, row = _best_weights(self._products)[0], np.array([1, score, *luck])
        self._products += np.outer(row, row)
        return float(score - weights @ luck)


def _best_weights(products: Any) -> Any:
    """For each of a stack of sums of products, the weights of luck that best explain its scores."""
    counts = np.maximum(products[:, :1, :1], 1)
    centred = products - products[:, :, :1] * products[:, :1] / counts
    return np.linalg.solve(
        centred[:, 2:, 2:] + _PULL * np.eye(FIGURES),
        centred[:, 2:, 1:2] + _PULL * _USUAL_WEIGHTS[:, None],
    )[:, :, 0]


def pooled(scores: Iterable[PairScores]) -> PairScores:
    parts = list(scores)
    pairs = sum(part.pairs for part in parts)
    if len(parts) == 1 or not pairs:
        return parts[0]
    mean = sum(part.pairs * part.mean for part in parts) / pairs
    squares = sum(part.squares + part.pairs * (part.mean - mean) ** 2 for part in parts)
    return PairScores(pairs, mean, squares)
