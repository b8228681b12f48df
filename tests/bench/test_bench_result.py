import itertools
import json

import pytest
from match_support import SAMPLES, invoke, summary_of

from shrine_ai import __version__
from shrine_ai._bench import result
from shrine_ai._bench.bench import Bench
from shrine_ai._engine.net_file import net_id


@pytest.fixture(autouse=True)
def scripted_speeds(monkeypatch):
    """The real work is measured where the signature is checked."""
    speeds = itertools.cycle([99, 100, 101])
    monkeypatch.setattr(result, "run_bench", lambda: Bench(*[next(speeds)] * 5, 7))
    monkeypatch.setattr(result, "_NODES_A_THREAD", 5)


def test_a_result_says_what_it_is_and_how_it_scales():
    figures = summary_of("bench", "--repeats", 3, "--threads", 3)
    assert (figures["games_per_second"], figures["spread"]["games_per_second"]) == (100, 0.01)
    assert (figures["version"], figures["net"], figures["signature"]) == (__version__, net_id(), 7)
    assert all(figures[key] for key in ("processor", "build", "python", "numba"))
    assert [each["threads"] for each in figures["scaling"]] == [1, 2, 3]
    assert figures["scaling"][0]["speedup"] == 1


def test_a_comparison_tells_a_change_from_noise_and_warns_of_other_work(tmp_path):
    saved, path = summary_of("bench", "--repeats", 3), tmp_path / "saved.json"
    saved["samples"] |= {"games_per_second": [49, 50, 51], "nodes_per_second": [60, 90, 130]}
    path.write_text(json.dumps(saved), "utf-16")  # as PowerShell redirects it
    comparison = summary_of("bench", "--repeats", 3, "--compare", path)["comparison"]
    verdicts = [(each["ratio"], each["exceeds_noise"]) for each in comparison["figures"].values()]
    assert verdicts[:3] == [(2, True), (1, False), (1.1111, False)]
    assert (comparison["same_work"], comparison["differences"]) == (True, [])
    path.write_text(json.dumps(saved | {"net": "other"}))
    text = invoke("bench", "--repeats", 3, "--compare", path).stdout
    assert all(part in text for part in ("beyond the noise", "net was other", "the work differed"))


@pytest.mark.parametrize("sample", ["bench-0.1.0.json", "bench-v1.json"])
def test_saved_results_can_still_be_compared(sample):
    comparison = summary_of("bench", "--repeats", 1, "--compare", SAMPLES / sample)["comparison"]
    assert (len(comparison["figures"]), comparison["same_work"]) == (5, False)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Random games 5", "not JSON"),
        ("[]", "no JSON object"),
        ('{"signature": 1}', "`games_per_second` is missing"),
        ('{"games_per_second": 0}', "a number above 0"),
        ('{"format": 2}', "upgrade"),
    ],
)
def test_any_other_file_is_refused(tmp_path, text, reason):
    (tmp_path / "saved").write_text(text)
    refusal = invoke("bench", "--compare", tmp_path / "saved")
    assert (refusal.exit_code, reason in refusal.stderr) == (1, True)
