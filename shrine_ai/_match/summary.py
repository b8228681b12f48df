"""A match's summary as text."""

from collections.abc import Mapping
from typing import Any

from shrine_ai._base.errors import excerpt
from shrine_ai._match.ratings.summary import places, rating_table


def describe(summary: Mapping[str, Any], with_list: bool = False) -> str:
    """`summary` is what `Tally.summary` returns. Three engines or more always get their list."""
    engines, ratings = summary["engines"], summary["ratings"]
    if len(engines) == 2:
        title = " vs ".join(excerpt(engine["name"]) for engine in engines)
        lines, rows = (
            [f"{title}: {summary['games']} games", *rating_table(ratings) * with_list],
            _duel(summary),
        )
    else:
        lines, rows = (
            [f"{len(engines)} engines: {summary['games']} games", *rating_table(ratings)],
            [],
        )
        rows += [
            _luckless_pairing(engines, each) for each in summary["pairings"] if any(each["pairs"])
        ]
    if summary["adjudication"]:
        rows += _adjudication(summary["adjudication"], summary["games"])
    faults = [
        f"{excerpt(engine['name'])}: {fault_counts(engine['faults'])}"
        for engine in engines
        if any(engine["faults"].values())
    ]
    rows += [("Faults", "; ".join(faults) or "none"), ("Seed", summary["seed"])]
    return "\n".join(lines + labelled(rows) + places(ratings))


def labelled(rows: list[tuple[str, str]]) -> list[str]:
    return [f"{label:<16}{text}" for label, text in rows]


def fault_counts(faults: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in faults.items() if count)


def percent(share: float | None, margin: float | None = None) -> str:
    if share is None:
        return "unknown"
    return f"{share:.2%}" + ("" if margin is None else f" +/- {margin:.2%}")


def _elo(elo: float | None, margin: float | None, otherwise: str = "unknown") -> str:
    if elo is None:
        return otherwise
    return f"{elo:+z.2f}" + ("" if margin is None else f" +/- {margin:.2f}")


def _duel(summary: Mapping[str, Any]) -> list[tuple[str, str]]:
    played = any(summary["pairs"])
    unbounded = "unbounded (a clean sweep)" if played else "unknown"
    undefined = "undefined (every pair ended alike)" if played else "unknown"
    results = "{wins} won, {draws} drawn, {losses} lost".format_map(summary)
    rows = [
        ("Score", f"{percent(summary['score'], summary['score_margin'])} ({results})"),
        ("Pairs", ", ".join(map(str, summary["pairs"])) + " (with 0, 0.5, 1, 1.5, 2 points)"),
        ("Elo", _elo(summary["elo"], summary["elo_margin"], unbounded)),
        ("Normalized Elo", _elo(summary["nelo"], summary["nelo_margin"], undefined)),
        ("Superiority", percent(summary["los"])),
        ("Luckless score", percent(summary["luckless_score"], summary["luckless_margin"])),
        ("Luckless Elo", _elo(summary["luckless_elo"], summary["luckless_elo_margin"])),
    ]
    if sprt := summary["sprt"]:
        test = "LLR {llr:.2f} ({lower:.2f}, {upper:.2f}) for {model} Elo {elo0:g} to {elo1:g}"
        test += ", on luckless scores" * (sprt["on"] == "luckless")
        verdict = f"{sprt['accepted']} accepted" if sprt["accepted"] else "undecided"
        rows.append(("SPRT", f"{test.format_map(sprt)}: {verdict}"))
    return rows


def _luckless_pairing(engines: list[dict[str, Any]], pairing: Mapping[str, Any]) -> tuple[str, str]:
    names = " vs ".join(excerpt(engines[index]["name"]) for index in pairing["engines"])
    score = percent(pairing["luckless_score"], pairing["luckless_margin"])
    elo = _elo(pairing["luckless_elo"], pairing["luckless_elo_margin"])
    return "Luckless score", f"{score}, Elo {elo}: {names}"


def _adjudication(counts: Mapping[str, Any], games: int) -> list[tuple[str, str]]:
    audit = "{wrong} wrong verdicts in {audited} games played out".format_map(counts)
    if counts["bias"] is None:
        audit += "; too few audits to tell what adjudication does to the score"
    else:
        bias, margin = counts["bias"], counts["bias_margin"]
        audit += f"; adjudication adds {bias:+z.2%} +/- {margin:.2%} to the first engine's score"
    return [("Adjudicated", f"{counts['adjudicated']} of {games} games"), ("Audit", audit)]
