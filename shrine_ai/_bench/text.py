"""The bench's result, laid out for a terminal."""

from collections.abc import Iterator
from statistics import median
from typing import Any

_LABELS = {
    "games_per_second": ("Random games", "a second"),
    "decisions_per_second": ("Random decisions", "a second"),
    "nodes_per_second": ("Playout search", "nodes a second"),
    "net_nodes_per_second": ("Network search", "nodes a second"),
    "evaluations_per_second": ("Network evaluations", "a second"),
}
_VERDICTS = {True: "beyond the noise", False: "within the noise", None: "noise unknown"}


def bench_text(result: dict[str, Any]) -> str:
    return "\n".join(_lines(result))


def _label(name: str) -> tuple[str, str]:
    count = name.removeprefix("threads_")
    return _LABELS.get(name) or (f"{count} thread{'s' * (count != '1')}", "nodes a second")


def _lines(result: dict[str, Any]) -> Iterator[str]:
    yield "Shrine AI {version}, net {net}".format_map(result)
    yield "{processor}, {cores} cores".format_map(result)
    vectors = " ".join(result["vector_instructions"]) or "the baseline only"
    yield f"Build: {result['build']}. Vector instructions: {vectors}"
    yield "{system}, Python {python}, Numba {numba}\n".format_map(result)
    speedups = {f"threads_{each['threads']}": each["speedup"] for each in result["scaling"]}
    for name, samples in result["samples"].items():
        (label, unit), spread = _label(name), result["spread"][name]
        line = f"{label:<18}{int(median(samples)):>12,} {unit:<15}"
        line += "" if spread is None else f" +/- {spread:5.1%}"
        yield (line + (f"  x{speedups[name]:.2f}" if name in speedups else "")).rstrip()
    yield f"{'Signature':<18}{result['signature']:>12}"
    if result["repeats"] > 1:
        yield f"Medians of {result['repeats']} repeats, with their standard deviations."
    if result["threads"] > (result["cores"] or result["threads"]):
        yield "There are more threads than cores, so the scaling says little."
    if comparison := result.get("comparison"):
        yield "\nThis run over the saved one:"
        for name, figure in comparison["figures"].items():
            noise = f" of {figure['noise']:.1%}" if figure["noise"] else ""
            verdict = _VERDICTS[figure["exceeds_noise"]] + noise
            yield f"{_label(name)[0]:<18}{figure['ratio']:>12.3f}  {verdict}"
        yield from (f"The {each}." for each in comparison["differences"])
