"""A result beside a saved one: the ratios, and whether noise could explain them."""

import json
import math
from statistics import median, variance
from typing import Annotated, Any

from msgspec import Meta, Struct

from shrine_ai._base.errors import ShrineError, excerpt
from shrine_ai._game.json_fields import checked

FORMAT = 1

_MAX_BYTES = 1 << 20
# Student's t for 95%, by degrees of freedom from 1. The last serves for all beyond it.
_T = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.20, 2.18, 2.16, 2.14, 2.13)
_LEAST_NOISE = 0.02  # runs differ by this much even when the repeats within each agree
_SETTINGS = (
    *("version", "processor", "cores", "build", "vector_instructions"),
    *("system", "python", "numba"),
)

_Figure = Annotated[float, Meta(gt=0, lt=1e18)]
_Speed = Annotated[_Figure, "a number above 0"]


class BenchError(ShrineError, ValueError):
    """A saved result cannot be read."""


class _Saved(Struct):
    """Release 0.1.0 wrote only the first six."""

    games_per_second: _Speed
    decisions_per_second: _Speed
    nodes_per_second: _Speed
    net_nodes_per_second: _Speed
    evaluations_per_second: _Speed
    signature: Annotated[int, "a whole number"]
    samples: Annotated[dict[str, list[_Figure]], "lists of numbers above 0"] = {}


def read_result(path: str) -> dict[str, Any]:
    """What `bench --json` printed."""
    try:
        with open(path, "rb") as stream:
            text = stream.read(_MAX_BYTES + 1)
        if len(text) > _MAX_BYTES:
            raise BenchError("it is larger than 1 MiB")
        saved = json.loads(text)
        if not isinstance(saved, dict):
            raise BenchError("it is no JSON object")
        if saved.get("format") not in (None, FORMAT):
            raise BenchError("its `format` is another; upgrade shrine-ai to read it")
        checked(saved, _Saved, BenchError)
    except OSError as error:
        raise BenchError(f"cannot open {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, BenchError) else f"it is not JSON ({error})"
        raise BenchError(f"{path} is no result of `shrine-ai bench --json`: {cause}") from None
    return saved


def compare(result: dict[str, Any], saved: dict[str, Any]) -> dict[str, Any]:
    figures = {}
    for name, ours in result["samples"].items():
        bare = [saved[name]] if name in _Saved.__struct_fields__ else None
        if theirs := (saved.get("samples") or {}).get(name) or bare:
            ratio, noise = median(ours) / median(theirs), _noise(ours, theirs)
            figures[name] = {
                "ratio": round(ratio, 4),
                "noise": noise and round(noise, 4),
                "exceeds_noise": None if noise is None else abs(math.log(ratio)) > noise,
            }
    work = _differences(result, saved, ("signature", "net"))
    return {
        "figures": figures,
        "same_work": not work,
        "differences": work + _differences(result, saved, _SETTINGS),
    }


def _noise(ours: list[float], theirs: list[float]) -> float | None:
    """The 95% margin of the ratio's logarithm, with one variance for both sides."""
    logs = [[math.log(figure) for figure in side] for side in (ours, theirs)]
    freedom = len(ours) + len(theirs) - 2
    if not freedom:
        return None
    pooled = sum((len(side) - 1) * variance(side) for side in logs if len(side) > 1) / freedom
    error = math.sqrt(pooled * (1 / len(ours) + 1 / len(theirs)))
    return max(_T[min(freedom, len(_T)) - 1] * error, _LEAST_NOISE)


def _differences(result: dict[str, Any], saved: dict[str, Any], keys: tuple[str, ...]) -> list[str]:
    return [
        f"{key} was {excerpt(str(saved[key]))}, and is {result[key]}"
        for key in keys
        if saved.get(key) not in (None, result[key])
    ]
