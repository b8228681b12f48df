"""A rating list as text."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from shrine_ai._base.errors import excerpt
from shrine_ai._match.ratings.levels import TOP_LEVEL, levels_below

Rating: TypeAlias = Mapping[str, Any]

_SWEEP = "A clean sweep gives only a bound, with > or <."


def describe_league(summary: Mapping[str, Any]) -> str:
    """`summary` is what `League.summary` returns."""
    ratings, repeats = summary["ratings"], summary["repeats"]
    title = f"{len(ratings)} engines: {summary['games']} games"
    title += f", and {repeats} that were counted already" * bool(repeats)
    return "\n".join([title, *rating_table(ratings), *places(ratings)])


def rating_table(ratings: Sequence[Rating]) -> list[str]:
    width = max(len("Engine"), *(len(excerpt(each["name"])) for each in ratings))
    row = f"{{:>4}}  {{:<{width}}}  {{:>8}}  {{:>6}}  {{:>7}}  {{:>6}}  {{:>16}}".format
    lines, groups = [], in_groups(ratings)
    if len(groups) > 1:
        lines.append(f"These {len(groups)} groups never met, so their ratings cannot be compared.")
    for number, group in enumerate(groups, 1):
        lines += ["", f"Group {number}"] * (len(groups) > 1)
        lines.append(row("Rank", "Engine", "Elo", "+/-", "Score", "Games", "Better than next"))
        for rank, each in enumerate(group, 1):
            score, los = (_share(each[key]) for key in ("score", "los"))
            line = row(rank, excerpt(each["name"]), *_elo(each), score, each["games"], los)
            lines.append(line.rstrip())
    return lines + [_SWEEP] * any(each["bound"] for each in ratings)


def places(ratings: Sequence[Rating]) -> list[str]:
    """Where those stand who are linked to our levels."""
    lines = []
    for name, place in ((each["name"], each["place"]) for each in ratings if each["place"]):
        elo, margin = _elo(place)
        figure = f"Elo {elo}" + f" +/- {margin}" * bool(margin)
        lines.append(f"{excerpt(name)} is {_between(place)}: {figure}, where level 1 is 0")
    return lines


def in_groups(ratings: Sequence[Rating]) -> list[list[Rating]]:
    return [list(group) for _, group in itertools.groupby(ratings, lambda each: each["group"])]


def shown_elo(rating: Rating) -> float:
    """The rating, or after a clean sweep its bound."""
    side = {"lower": -1, "upper": 1}.get(rating["bound"], 0)
    return float(rating["elo"] + side * rating["margin"])


def _elo(rating: Rating) -> tuple[str, str]:
    if rating["elo"] is None or rating["bound"] == "neither":
        return "unknown", ""
    if rating["bound"]:
        return f"{'>' if rating['bound'] == 'lower' else '<'} {shown_elo(rating):+z.0f}", ""
    return f"{rating['elo']:+z.1f}", f"{rating['margin']:.1f}"


def _between(place: Rating) -> str:
    below = levels_below(shown_elo(place))
    above, under = below > 0 and place["bound"] != "upper", below < TOP_LEVEL
    under = under and place["bound"] != "lower"
    if place["bound"] == "neither" or not (above or under):
        return "not yet placed among the levels"
    if above and under:
        return f"between levels {below} and {below + 1}"
    return f"above level {below}" if above else f"below level {below + 1}"


def _share(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"
