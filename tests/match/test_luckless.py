import json
import math
import random
import shutil
import statistics

import pytest
from match_support import SAMPLES, invoke, plan_of, record_of, summary_of

from shrine_ai._game.records import Luck
from shrine_ai._match import match_file
from shrine_ai._match.statistics.estimates import score_of
from shrine_ai._match.statistics.luckless import LucklessPairs
from shrine_ai._match.statistics.sprt import Sprt
from shrine_ai._match.tally import Tally


def simulated_game(rng, chance):
    """Points and luck. The judge misses one game in five, and overrates the rest."""
    won = rng.random() < chance
    seen = won if rng.random() < 0.8 else chance
    return won, [0.0, 1.2 * (seen - chance), rng.gauss(0, 0.1)]


def add_pair(pairs, number, rng, chance):
    (one, its_luck), (other, luck) = simulated_game(rng, chance), simulated_game(rng, chance)
    pairs.add(number, (one + other) / 2, [(a + b) / 2 for a, b in zip(its_luck, luck, strict=True)])
    return 2 * (one + other)


def test_the_score_is_unbiased_and_its_margin_true_and_small():
    rng, means, errors = random.Random(1), [], []
    for _ in range(300):
        pairs = LucklessPairs()
        for number in range(40):
            add_pair(pairs, number, rng, 0.7)
        count, mean, squares = pairs.scores()
        means.append(mean)
        errors.append(math.sqrt(squares / count / (count - 1)))
    spread = statistics.stdev(means)
    assert statistics.mean(means) == pytest.approx(0.7, abs=3 * spread / 300**0.5)
    assert statistics.mean(errors) == pytest.approx(spread, rel=0.15)
    assert spread < 0.6 * math.sqrt(0.7 * 0.3 / 80)


def test_a_judge_who_knows_nothing_does_little_harm():
    rng, pairs = random.Random(1), LucklessPairs()
    for number in range(500):
        pairs.add(number, rng.choice([0, 0.5, 0.5, 1]), [rng.gauss(0, 0.5) for _ in range(3)])
    assert pairs.scores().squares / 500 == pytest.approx(0.125, rel=0.15)


def run_test(sprt, chance, rng, luckless):
    pairs, counts = LucklessPairs(), [0] * 5
    while True:
        counts[add_pair(pairs, sum(counts), rng, chance)] += 1
        llr = sprt.luckless_llr(counts, pairs.scores()) if luckless else sprt.llr(counts)
        if accepted := sprt.accepted(llr):
            return accepted, sum(counts)


@pytest.mark.parametrize("truth", ["H0", "H1"])
@pytest.mark.parametrize("model", ["normalized", "logistic"])
def test_the_luckless_sprt_keeps_its_error_rates_and_ends_sooner(truth, model):
    t = 50 * math.log(10) / 800
    lead = score_of(50) if model == "logistic" else 0.5 + t / (2 * math.hypot(1, t))
    sprt, chance, rng = Sprt(0, 50, model=model), lead if truth == "H1" else 0.5, random.Random(1)
    runs = [run_test(sprt, chance, rng, True) for _ in range(200)]
    assert sum(accepted != truth for accepted, _ in runs) / 200 < 0.05 + 2 * (0.0475 / 200) ** 0.5
    plain = [run_test(sprt, chance, rng, False)[1] for _ in range(20)]
    assert statistics.mean(pairs for _, pairs in runs) < 0.6 * statistics.mean(plain)


def test_the_second_seat_has_the_opposite_luck_under_the_opposite_handicap():
    plan = plan_of()
    tally = Tally(plan)
    tally.add(record_of(plan, 0, "p1win", Luck("net", 1, (0.1, 0.4, 0.2))))
    tally.add(record_of(plan, 1, "p1win", Luck("net", 1, (0.2, 0.4, 0.1))))
    assert tally.luckless().mean == 0.5
    tally.add(record_of(plan, 2, "p1win", Luck("net", 1, (0, 0.4, 0))))
    tally.add(record_of(plan, 3, "p2win", Luck("net", 1, (0, -0.4, 0))))
    assert tally.luckless().mean == pytest.approx((0.5 + 1 - 0.95 * 0.4) / 2)
    tally.add(record_of(plan, 4, "p1win", Luck("another", 1, (0, 0, 0))))
    assert tally.summary()["luckless_score"] is None


def test_real_games_need_fewer_for_a_margin_even_with_the_joker(yardstick):
    flags = ["--option", 2, "Player=greedy", "--balance", "once", "--nodes", 1, "--seed", 1]
    summary = summary_of("match", "shrine", yardstick, *flags, "--games", 60, "--adjudicate")
    assert summary["luckless_margin"] < summary["score_margin"]
    assert abs(summary["luckless_score"] - summary["score"]) < 1.5 * summary["score_margin"]


def rewrite(path, change):
    games = [json.loads(line) for line in path.read_text().splitlines()]
    path.write_text("".join(json.dumps(change(game)) + "\n" for game in games))


def test_stored_luck_serves_until_two_judges_meet(duel, tmp_path, monkeypatch):
    out, command = tmp_path / "games", (*duel, "--seed", 1, "--turn-limit", 40, "--out")
    whole = summary_of(*command, tmp_path / "whole", "--games", 6)
    summary_of(*command, out, "--games", 4)
    rewrite(out, lambda game: game | {"luck": {"net": "old", "method": 1, "values": [0, 0, 0]}})
    with monkeypatch.context() as patch:
        patch.delattr(match_file, "new_rejudge")
        old = summary_of("report", out)
    assert (old["judge"], old["luckless_score"]) == ("old", old["score"])
    assert summary_of(*command, out, "--games", 6) == whole == summary_of("report", out)


def test_games_that_do_not_fit_their_seeds_count_with_no_luck(tmp_path):
    shutil.copy(SAMPLES / "match-v1.jsonl", path := tmp_path / "games")
    rewrite(path, lambda game: game | {"position": game["position"].replace("+", "+X ", 1)})
    result = invoke("report", path, "--json")
    summary = json.loads(result.stdout)
    assert summary["luckless_score"] == pytest.approx(summary["score"])
    assert "no luck is counted in 6 games" in result.stderr


def test_the_version_1_sample_gets_luckless_figures_and_resumes(yardstick, tmp_path, monkeypatch):
    shutil.copy(SAMPLES / "match-v1.jsonl", out := tmp_path / "games")
    before = summary_of("report", out)
    assert before["luckless_margin"] > 0
    assert before["luckless_score"] != before["score"]
    shutil.copy(yardstick, tmp_path)
    monkeypatch.chdir(tmp_path)
    flags = ["--name", 1, "Greedy", "--name", 2, "Search", "--option", 1, "Player=greedy"]
    flags += ["--nodes", 100, "--turn-limit", 40, "--sprt", 0, 20, "--games", 8, "--out", out]
    summary = summary_of("match", "./yardstick", "./yardstick", *flags)
    assert (summary["games"], summary) == (8, summary_of("report", out))
    assert out.read_bytes().startswith((SAMPLES / "match-v1.jsonl").read_bytes())


def test_a_match_resumes_after_our_own_engine_was_upgraded(tmp_path):
    out = tmp_path / "games"
    command = ("match", "shrine", "shrine:1", "--nodes", 1, "--turn-limit", 2, "--out", out)
    name = summary_of(*command, "--games", 2)["engines"][0]["name"]
    out.write_text(out.read_text().replace(name, "Shrine AI 0.0.1"))
    result = invoke(*command, "--games", 4)
    assert "Another version of `shrine`" in result.stderr
    assert "Shrine AI 0.0.1 vs Shrine AI 0.0.1 level 1: 4 games" in result.stdout
