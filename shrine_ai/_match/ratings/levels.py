"""The scale of our ten levels, as `tools/rate_levels.py` has measured it. Level 1 is at 0."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from shrine_ai._base.package_files import package_file
from shrine_ai._game.records import Player
from shrine_ai._match.ratings.fit import Fit
from shrine_ai._match.statistics.estimates import Z95

SCALE_FILE = package_file("_match/ratings/levels.json")
TOP_LEVEL = 10

_LIMIT_DOUBT = 20.0  # Elo, as a standard error: only the top level searches, and so heeds its limit
_IDLE_OPTIONS = {"seed", "hash", "moveoverhead"}


@cache
def level_scale() -> dict[str, Any]:
    scale: dict[str, Any] = json.loads(SCALE_FILE.read_bytes())
    return scale


def level_of(engine: Player) -> int | None:
    """If it is our engine, with no option that changes its strength but the level."""
    options = {name.lower(): value for name, value in engine.options.items()}
    command = (engine.command or "").strip()
    if command == "shrine":
        command += f":{options.pop('level', TOP_LEVEL)}"
    found = re.fullmatch(r"shrine:(10|[1-9])", command)
    return int(found[1]) if found and options.keys() <= _IDLE_OPTIONS else None


def place_on_scale(engine: int, engines: Sequence[Player], fit: Fit) -> dict[str, Any] | None:
    """By all the levels of its group, each weighed by how much it tells."""
    linked = [it for it in np.flatnonzero(fit.met[engine]).tolist() if level_of(engines[it])]
    if not linked or engine in linked:
        return None
    linked = [other for other in linked if not fit.bound(engine, [other])] or linked
    known, errors = np.array([_measured(engines[other]) for other in linked]).T
    gaps = np.zeros((len(linked), len(engines)))
    gaps[:, engine], gaps[range(len(linked)), linked] = 1, -1
    weights = np.linalg.solve(
        gaps @ fit.covariance @ gaps.T + np.diag(errors**2), np.ones(len(linked))
    )
    elo = float(weights @ (known + gaps @ fit.elo) / weights.sum())
    return {
        "elo": elo,
        "margin": Z95 / float(np.sqrt(weights.sum())),
        "bound": fit.bound(engine, linked),
    }


def levels_below(elo: float) -> int:
    return sum(level["elo"] <= elo for level in level_scale()["levels"])


def _measured(engine: Player) -> tuple[float, float]:
    """A level's Elo and its standard error."""
    scale, level = level_scale(), level_of(engine) or 0
    doubt = _LIMIT_DOUBT * (level == TOP_LEVEL and engine.limit != scale["limit"])
    rating = scale["levels"][level - 1]
    return rating["elo"], float(np.hypot(rating["margin"] / Z95, doubt))
