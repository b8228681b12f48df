"""A tuning's summary as text."""

import shlex
from collections.abc import Mapping
from typing import Any

from shrine_ai._base.errors import excerpt
from shrine_ai._match.summary import fault_counts, labelled, percent


def describe_tuning(summary: Mapping[str, Any]) -> str:
    """`summary` is what `TuningTally.summary` returns."""
    opponent = excerpt(summary["against"] or "itself")
    games = "{tuning_games} games of tuning, {test_games} of testing".format_map(summary)
    width = max(14, *(len(excerpt(name)) for name in summary["options"]))
    lines = [
        f"{excerpt(summary['name'])}, against {opponent}: {games}",
        f"{'Option':<{width}}  {'Start':>10}  {'Found':>10}",
    ]
    flags = []
    for name, value in summary["options"].items():
        lines.append(f"{excerpt(name):<{width}}  {summary['start'][name]:>10}  {value:>10}")
        flags.append(f"--option 1 {shlex.quote(f'{excerpt(name)}={value}')}")
    rows = [
        ("Gain", _gain(summary["gain"], summary["gain_margin"])),
        ("Superiority", percent(summary["los"])),
        ("Faults", fault_counts(summary["faults"]) or "none"),
        ("Seed", summary["seed"]),
        ("To play them", " ".join(flags)),
    ]
    return "\n".join(lines + labelled(rows))


def _gain(gain: float | None, margin: float | None) -> str:
    if gain is None:
        return "not tested yet"
    if margin is None:
        return f"{gain:+z.2%} of score; every deal of the test ended alike"
    verdict = "better" if gain > margin else "worse" if gain < -margin else "not shown to be better"
    return f"{gain:+z.2%} +/- {margin:.2%} of score, without luck: {verdict}"
