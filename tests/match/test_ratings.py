import json
import math
import random
from dataclasses import replace

import pytest
from match_support import SAMPLES, invoke, record_of, summary_of

from shrine_ai import Net, Player, Rules, write_records
from shrine_ai._game.records import Luck
from shrine_ai._match.plan import Plan
from shrine_ai._match.plots.ratings import ratings_figure
from shrine_ai._match.ratings.league import League
from shrine_ai._match.ratings.levels import level_of, level_scale
from shrine_ai._match.statistics.estimates import elo_of, score_of


def engine(name, /, **more):
    return replace(Player(name, command=name, limit="nodes 1"), **more)


def games_of(first, second, wins, losses, **settings):
    players = tuple(engine(it) if isinstance(it, str) else it for it in (first, second))
    plan = Plan(players, **{"rules": Rules(), "seed": 7} | settings)
    results = [True] * wins + [False] * losses
    random.Random(0).shuffle(results)
    return [
        record_of(plan, n, "p1win" if won != n % 2 else "p2win") for n, won in enumerate(results)
    ]


@pytest.fixture
def write(tmp_path):
    def write(*match, **settings):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.jsonl"
        write_records(path, games_of(*match, **settings))
        return path

    return write


def rated(*arguments):
    return {each["name"]: each for each in summary_of("report", *arguments)["ratings"]}


def test_files_that_share_an_engine_make_one_list(write, tmp_path):
    files = write("A", "B", 60, 40), write("C", "B", 30, 70)
    ratings = rated(*files, "--anchor", "B")
    assert list(ratings) == ["A", "B", "C"]
    assert [it["elo"] for it in ratings.values()] == pytest.approx([elo_of(0.6), 0, elo_of(0.3)])
    assert [it["games"] for it in ratings.values()] == [100, 200, 100]
    duel = summary_of("report", files[0])
    assert ratings["A"]["margin"] == pytest.approx(duel["luckless_elo_margin"], rel=0.03)
    assert ratings["A"]["los"] == pytest.approx(duel["luckless_los"], abs=0.01)
    assert (ratings["B"]["margin"], ratings["C"]["los"]) == (0, None)
    assert sum(it["elo"] for it in rated(tmp_path).values()) == pytest.approx(0)
    assert "no engine; give one of: A; B; C" in invoke("report", *files, "--anchor", "D").stderr


def test_a_game_counts_once_and_a_pair_may_be_split(write, tmp_path):
    whole = write("A", "B", 12, 8)
    lines = whole.read_text().splitlines(keepends=True)
    (start := tmp_path / "start").write_text("".join(lines[:11]))
    (end := tmp_path / "end").write_text("".join(lines[7:]))
    summary = summary_of("report", end, start)
    assert (summary["games"], summary["repeats"]) == (20, 4)
    assert rated(end, start)["A"]["margin"] == pytest.approx(rated(whole)["A"]["margin"])
    assert summary_of("report", whole, write("A", "B", 12, 8, seed=8))["games"] == 40


def test_an_engine_is_its_command_options_limit_and_files(write, tmp_path):
    write("A", "B", 6, 4, files=({"A": "1"}, {}))
    write(engine("A", name="Renamed"), "B", 6, 4, files=({"A": "1"}, {}), seed=8)
    write("A", "B", 6, 4, files=({"A": "2"}, {}))
    write(engine("A", options={"Greed": "3"}), "B", 6, 4)
    write(engine("A", limit="nodes 9"), "B", 6, 4)
    write(engine("A", command="./other"), "B", 6, 4)
    ratings = rated(tmp_path, "--anchor", "Renamed")
    assert sorted(each["games"] for each in ratings.values()) == [10, 10, 10, 10, 20, 60]
    assert {"A (greed=3)", "A (nodes 9)", "A (nodes 1, ./other)"} < ratings.keys()
    assert "more than one engine" in invoke("report", tmp_path, "--anchor", "A").stderr


def test_other_rules_are_refused(write):
    files = write("A", "B", 1, 1), write("A", "B", 1, 1, rules=Rules(heal="sum"))
    result = invoke("report", *files)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{files[1]}, line 1: Heal is sum, but pair in {files[0]}" in result.stderr


def test_groups_that_never_met_are_ranked_apart(write, tmp_path):
    for match in (("A", "B", 12, 8), ("C", "D", 15, 5), ("D", "E", 12, 8), ("F", "G", 1, 0)):
        write(*match)
    ratings = rated(tmp_path)
    assert "".join(f"{name}{it['group']}" for name, it in ratings.items()) == "C1D1E1A2B2F3G4"
    assert (ratings["E"]["los"], ratings["F"]["elo"]) == (None, None)
    assert "4 groups never met" in invoke("report", tmp_path).stdout
    pytest.importorskip("matplotlib")
    assert len(ratings_figure(list(ratings.values()), print).axes) == 4


def test_a_clean_sweep_gives_a_bound_that_grows_with_its_games(write, tmp_path):
    others = write("B", "C", 60, 40), write("C", "D", 20, 0)
    floors = []
    for games in (20, 200):
        ratings = rated(write("A", "B", games, 0), *others, "--anchor", "B")
        assert [each["bound"] for each in ratings.values()] == ["lower", None, None, "upper"]
        assert ratings["C"]["elo"] == pytest.approx(elo_of(0.4))
        floors.append(ratings["A"]["elo"] - ratings["A"]["margin"])
        assert floors[-1] < elo_of(0.05 ** (1 / games))  # the exact bound
    assert 0 < floors[0] < floors[1] < math.inf
    assert f"> +{floors[1]:.0f}" in invoke("report", tmp_path / "3.jsonl", "--anchor", "B").stdout


def test_luck_that_passes_a_whole_point_leaves_the_rating_finite(tmp_path):
    unlucky = [Luck("", 1, (sign * 0.3,) * 3) for sign in (-1, 1)]
    games = [replace(it, luck=unlucky[n % 2]) for n, it in enumerate(games_of("A", "B", 19, 1))]
    write_records(tmp_path / "a.jsonl", games)
    assert rated(tmp_path, "--anchor", "B")["A"]["elo"] == pytest.approx(elo_of(0.95))


def test_ratings_without_luck_keep_within_margins_that_are_smaller():
    rng, truth, covered, margins = random.Random(1), {"A": 0, "B": 90, "C": -60}, [], []
    for seed in range(40):
        league, plan = League(), Plan(tuple(map(engine, truth)), Rules(), seed)
        for number in range(180):
            first, second = (truth[plan.engines[seat].name] for seat in plan.seats(number))
            chance = score_of(first - second)
            lucky = rng.betavariate(chance / 4, (1 - chance) / 4)
            result, luck = rng.random() < lucky, Luck("", 1, (lucky - chance,) * 3)
            league.add(record_of(plan, number, "p1win" if result else "p2win", luck), plan, "")
        others = [each for each in league.summary("A")["ratings"] if each["name"] != "A"]
        covered += [abs(each["elo"] - truth[each["name"]]) < each["margin"] for each in others]
        margins += [each["margin"] for each in others]
    assert sum(covered) >= 0.9 * len(covered)
    assert max(margins) < 60  # plain scores give 73


def test_a_bot_that_met_a_level_is_placed_among_them(write):
    fourth, fifth = (each["elo"] for each in level_scale()["levels"][3:5])
    wins = round(1000 * score_of((fifth - fourth) / 2))
    files = write("old", "shrine:4", wins, 1000 - wins), write("new", "old", 60, 40)
    ratings = rated(*files)
    assert ratings["old"]["place"]["elo"] == pytest.approx((fourth + fifth) / 2, abs=1)
    assert ratings["new"]["place"]["elo"] == pytest.approx(
        (fourth + fifth) / 2 + elo_of(0.6), abs=1
    )
    assert ratings["new"]["place"]["margin"] > ratings["old"]["place"]["margin"]
    assert "old is between levels 4 and 5" in invoke("report", files[0]).stdout
    assert "old is below level" in invoke("report", write("old", "shrine:1", 0, 40)).stdout
    assert rated(write("old", "shrine:4", 6, 4, rules=Rules(heal="sum")))["old"]["place"] is None


def test_the_scale_is_that_of_the_shipped_net():
    scale = level_scale()
    assert scale["net"] == Net.shipped().id, "run python -m tools.rate_levels"
    elos = [each["elo"] for each in scale["levels"]]
    assert (len(elos), elos[0], elos) == (10, 0, sorted(elos))
    assert level_of(engine("shrine", options={"Level": "3", "Seed": "1"})) == 3
    assert level_of(engine("shrine:3", options={"EvalFile": "mine.npz"})) is None


def test_a_folder_may_hold_other_files_but_no_damaged_match(write, tmp_path):
    match = write("A", "B", 6, 4)
    (saved := tmp_path / "saved.jsonl").write_bytes((SAMPLES / "saved-game-v1.jsonl").read_bytes())
    (tmp_path / "notes.txt").write_text("my notes")
    match.write_text(match.read_text() + '{"version":2,"posi')
    result = invoke("report", tmp_path, "--json")
    assert json.loads(result.stdout)["games"] == 10
    assert ("cut off" in result.stderr, "saved.jsonl" in result.stderr) == (True, True)
    assert "not played in a match" in invoke("report", match, saved).stderr
    match.write_text(match.read_text() + "\nmy notes\n")
    assert invoke("report", tmp_path).exit_code == 1


def test_games_without_luck_are_judged(tmp_path):
    sample = SAMPLES / "match-v1.jsonl"
    alone, league = (summary_of("report", *[sample] * count)["ratings"] for count in (1, 2))
    assert [it["games"] for it in league] == [it["games"] for it in alone]
    assert "Judging the luck" in invoke("report", sample, sample).stderr
