"""The list itself, as `--json` prints it. docs/ratings.md lists its keys."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from shrine_ai._base.errors import excerpt, quote
from shrine_ai._game.records import Player
from shrine_ai._game.rules import Rules
from shrine_ai._match.errors import MatchError
from shrine_ai._match.ratings.fit import Fit, Meeting, Pairing, fit_ratings
from shrine_ai._match.ratings.levels import place_on_scale
from shrine_ai._match.statistics.estimates import Z95


class Entry(NamedTuple):
    engine: Player
    games: int
    score: float | None
    other_names: Sequence[str] = ()


def rating_list(
    entries: Sequence[Entry], meetings: Mapping[Pairing, Meeting], rules: Rules, anchor: str | None
) -> list[dict[str, Any]]:
    """Group by group, and in each the best first. The anchor's group leads, and then the larger."""
    fit, engines = fit_ratings(len(entries), meetings), [entry.engine for entry in entries]
    zero = None if anchor is None else _find(anchor, entries)
    groups = sorted(
        {tuple(np.flatnonzero(linked).tolist()) for linked in fit.met},
        key=lambda group: (zero not in group, -len(group), group),
    )
    rows = []
    for number, group in enumerate(groups, 1):
        core = [zero] if zero is not None and zero in group else _core(group, fit)
        elos, errors = fit.relative(np.isin(range(len(entries)), core) / len(core))
        ranked = sorted(group, key=lambda engine: -round(elos[engine], 6))
        for engine, following in zip(ranked, [*ranked[1:], None], strict=True):
            player, is_rated = engines[engine], len(group) > 1
            rows.append(
                {
                    "name": player.name,
                    "elo": float(elos[engine]) if is_rated else None,
                    "margin": Z95 * float(errors[engine]) if is_rated else None,
                    "bound": fit.bound(engine, core),
                    "los": None if following is None else _superiority(engine, following, fit),
                    "games": entries[engine].games,
                    "score": entries[engine].score,
                    "group": number,
                    "place": place_on_scale(engine, engines, fit) if rules == Rules() else None,
                    "command": player.command,
                    "options": dict(player.options),
                    "limit": player.limit,
                }
            )
    return rows


def _core(group: Sequence[int], fit: Fit) -> list[int]:
    """Those whose mean is 0: the most that no clean sweep parts, or else all."""
    parts = (fit.reaches & fit.reaches.T)[list(group)]
    largest: list[int] = np.flatnonzero(parts[parts.sum(axis=1).argmax()]).tolist()
    return largest if len(largest) > 1 else list(group)


def _superiority(engine: int, other: int, fit: Fit) -> float:
    both = fit.covariance[np.ix_([engine, other], [engine, other])]
    error = np.sqrt(both.trace() - 2 * both[0, 1])
    return NormalDist().cdf(float((fit.elo[engine] - fit.elo[other]) / error))


def _find(anchor: str, entries: Sequence[Entry]) -> int:
    found = [index for index, it in enumerate(entries) if it.engine.name == anchor] or [
        index for index, it in enumerate(entries) if anchor in (*it.other_names, it.engine.command)
    ]
    if len(found) == 1:
        return found[0]
    names = "; ".join(entries[index].engine.name for index in found or range(len(entries)))
    problem = "more than one engine" if found else "no engine"
    raise MatchError(
        f"--anchor {quote(anchor)} names {problem}; give one of: {excerpt(names, 600)}"
    )
