import random
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest
from match_support import SAMPLES, games_in, invoke, plan_of, record_of, summary_of

from shrine_ai._game.records import Luck
from shrine_ai._match.tuning.parameters import Parameter, Tuning
from shrine_ai._match.tuning.tally import TuningTally

PARAMETERS = (
    Parameter("Greed", 0, 100, 20, True),
    Parameter("Depth", 1, 8, 12, True),
    Parameter("Bluff", 0, 1, 0.8, False),
)


def strength(options):
    """At its best with Greed=70, the least Depth, and Bluff=0.1."""
    if not options:
        return -0.1
    greed, depth, bluff = (float(options[each.name]) for each in PARAMETERS)
    return -0.3 * (greed / 100 - 0.7) ** 2 - 0.01 * (depth - 1) - 0.15 * (bluff - 0.1) ** 2


def simulate(tally, total, rng):
    """Luck explains all but a tenth of each result's variance."""
    while tally.games < total:
        number = tally.games
        assert tally.is_ready(number)
        options = [tally.settings(number)[seat] for seat in tally.plan.seats(number)]
        chance = 0.5 + strength(options[0]) - strength(options[1])
        lucky = rng.betavariate(chance / 9, (1 - chance) / 9)
        result = "p1win" if rng.random() < lucky else "p2win"
        luck = Luck("", 1, (0, lucky - chance, 0))
        record = record_of(tally.plan, number, result, luck)
        players = tuple(
            replace(it, options=its) for it, its in zip(record.players, options, strict=True)
        )
        tally.add(tally.marked(replace(record, players=players)))


@pytest.mark.parametrize("against", [False, True])
def test_it_finds_the_best_values_and_their_true_gain(against):
    tally = TuningTally(plan_of(tuning=Tuning(PARAMETERS, against)))
    simulate(tally, tally.schedule(2000, 600), random.Random(1))
    summary = tally.summary()
    assert (summary["tuning_games"], summary["test_games"]) == (2000, 600)
    assert summary["start"] == {"Greed": 20, "Depth": 12, "Bluff": 0.8}
    assert strength(summary["options"]) > -0.03
    true_gain = strength(summary["options"]) - strength(summary["start"])
    assert abs(summary["gain"] - true_gain) < 1.5 * summary["gain_margin"] < 0.05


@pytest.mark.parametrize("against", [False, True])
@pytest.mark.parametrize("stop", range(6, 17))
def test_it_can_be_stopped_anywhere_and_then_made_longer_or_shorter(against, stop):
    for games in (4, 8, 24):
        tally, rng = TuningTally(plan_of(tuning=Tuning(PARAMETERS, against))), random.Random(1)
        tally.schedule(8, 8)
        simulate(tally, stop, rng)
        simulate(tally, tally.schedule(games, 8), rng)
        summary = tally.summary()
        assert (summary["tuning_games"] in (max(games, 8), 6), summary["test_games"]) == (True, 8)
        assert tally.found() == tally.spsa.best()
        assert tally.schedule(games, 8) == tally.games


@pytest.fixture
def tune(yardstick):
    """The yardstick's seed makes no difference but luck, which is enough to move the values."""
    flags = ("--option", 1, "Player=ismcts", "--nodes", 2, "--turn-limit", 60, "--seed", 1)
    return ("tune", yardstick, "--param", "seed=0:1000", *flags)


def test_jobs_and_interruptions_change_nothing(tune, tmp_path):
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    command = (*tune, "--games", 44, "--test-games", 4)
    summary, games = summary_of(*command, "--out", whole), games_in(whole)
    assert (summary["games"], list(summary["options"])) == (48, ["Seed"])
    assert len({game["seed"] for game in games}) == 24
    assert len({game["players"][0]["options"]["Seed"] for game in games}) > 4
    tested = [int(player["options"]["Seed"]) for player in games[-2]["players"]]
    assert tested == [summary["options"]["Seed"], summary["start"]["Seed"]]

    cut.write_bytes(b"".join(whole.read_bytes().splitlines(keepends=True)[:6])[:-40])
    assert summary_of(*command, "--out", cut, "--jobs", 3) == summary == summary_of("report", cut)
    assert games_in(cut) == games
    other = [word if word != "seed=0:1000" else "seed=0:9" for word in command]
    assert "the tuning is Seed=0:1000" in invoke(*other, "--out", cut).stderr
    assert "holds a tuning" in invoke("report", cut, SAMPLES / "match-v2.jsonl").stderr


def test_against_another_both_values_meet_it_on_one_deal(tune, yardstick, tmp_path):
    out = tmp_path / "out"
    flags = ("--against", yardstick, "--option", 2, "Player=greedy", "--test-games", 4)
    summary_of(*tune, *flags, "--games", 4, "--out", out)
    games = games_in(out)
    assert [game["seed"] == games[0]["seed"] for game in games] == [True] * 4 + [False] * 4
    assert all(it["players"][1]["options"] == {"Player": "greedy"} for it in games[::2])
    assert games[0]["players"][0] == games[1]["players"][1] != games[2]["players"][0]


def test_the_flags_that_it_prints_can_be_pasted(mock, tmp_path):
    pytest.importorskip("matplotlib")
    flags = ("--nodes", 1, "--turn-limit", 2, "--games", 2, "--seed", 1)
    tuned = ("--param", "Book File=0.5:2", "--option", 1, "book file=1.25", "--test-games", 2)
    result = invoke("tune", mock(), *tuned, *flags, "--plot", tmp_path / "paths.png")
    pasted = shlex.split(result.stdout.partition("To play them")[2])
    assert pasted == ["--option", "1", "Book File=1.25"]
    assert summary_of("match", mock(), mock(), *pasted, *flags)["games"] == 2
    assert (tmp_path / "paths.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--param", "Greed=0:9"], "has no option 'Greed' (it has: "),
        (["--param", "Seed=-1:9"], "Seed to be at least 0, not -1"),
        (["--param", "Seed=9:1"], "from low to high"),
        (["--param", "Seed=0:1.5"], "with two whole numbers"),
        (["--param", "Seed=3"], "write Seed=LOW:HIGH"),
        (["--param", "Player=0:1"], "only numbers are tuned"),
        (["--param", "TurnLimit=1:9"], "a rule of the whole match"),
        (["--param", "Seed=0:9", "--param", "seed=0:5"], "tuned twice"),
        (["--param", "Seed=0:9", "--plot", "paths.txt"], "must end in"),
        (["--param", "Seed=0:9", "--games", 0], "the number of games"),
    ],
)
def test_what_cannot_be_tuned_is_refused_before_any_game(yardstick, tmp_path, flags, reason):
    result = invoke("tune", yardstick, *flags, "--out", tmp_path / "out")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert reason in result.stderr


def test_the_development_build_loosens_every_use_of_its_constants():
    """In a process of its own, since that changes the search."""
    program = """
from shrine_ai._jit.decorators import MARKS
from tools.tunable_engine import CONSTANTS, loosen_constants
def users(module, name):
    return [it for it in MARKS if name in it.__code__.co_names and it.__module__.endswith(module)]
import shrine_ai._seam.searching
assert all(users(*each) for each in CONSTANTS.values())
assert [option.name for option in loosen_constants()] == list(CONSTANTS)
assert not any(users(*each) for each in CONSTANTS.values())
assert not users("", "TRUST")  # the only one that other modules may import
"""
    subprocess.run([sys.executable, "-c", program], cwd=SAMPLES.parents[1], check=True)


def test_a_stored_tuning_opens():
    summary = summary_of("report", SAMPLES / "tuning-v2.jsonl")
    assert (summary["tuning_games"], summary["test_games"]) == (2, 2)
    assert summary["start"] == {"Seed": 0}
