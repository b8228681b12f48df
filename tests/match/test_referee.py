import json
import re
from collections import Counter

import pytest
from match_support import games_in, invoke, pairs_and_processes, summary_of

from shrine_ai import Game, Rules
from shrine_ai._game.records import read_records
from shrine_ai._match.limits import Limit, Timekeeper

SHORT = ("--turn-limit", 8, "--seed", 1)


def traffic(path, engine, arrow=">"):
    found = re.findall(rf"^\S+ game (\d+) engine {engine} {arrow} (.*)$", path.read_text(), re.M)
    return [(int(game), line) for game, line in found]


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(heal="sum", fizzle="three", balance="recycle", turn_limit=30)]
)
def test_each_engine_is_told_its_own_view_and_nothing_else(duel, tmp_path, rules):
    out, log, seed = tmp_path / "games.jsonl", tmp_path / "log", 98765432109876543210
    flags = ["--heal", rules.heal, "--fizzle", rules.fizzle, "--balance", rules.balance]
    flags += ["--turn-limit", rules.turn_limit, "--seed", seed, "--out", out, "--log", log]
    summary = summary_of(*duel, "--games", 4, *flags)
    records = list(read_records(out))
    points = 0
    for number, record in enumerate(records):
        game, told = Game.from_seed(record.seed, rules), {1: [], 2: []}
        moves = [item for item in record.game().history() if not item.startswith("+")]
        for move in moves:
            told[game.mover].append(f"position {game.position(game.mover)}")
            game.play(move)
        assert (game.position(), game.result) == (record.position, record.result)
        assert len(record.times) == len(moves)
        for seat, engine in enumerate((2, 1) if number % 2 else (1, 2), 1):
            sent = [line for each, line in traffic(log, engine) if each == number + 1]
            assert [line for line in sent if line.startswith("position")] == told[seat]
            assert record.players[seat - 1].name == f"Yardstick #{engine}"
        assert str(record.seed) not in log.read_text()
        points += {"draw": 0.5, f"p{number % 2 + 1}win": 1}.get(record.result, 0)
    assert (summary["games"], summary["score"]) == (4, points / 4)
    assert records[0].seed == records[1].seed != records[2].seed == records[3].seed
    assert str(seed) not in log.read_text()
    commands = {line.split()[0] for _, line in traffic(log, 1)}
    assert commands == {"ugi", "setoption", "isready", "uginewgame", "position", "go", "quit"}


def test_an_engine_sees_only_its_own_clock_and_has_its_own_limit(mock, tmp_path):
    log = tmp_path / "log"
    limits = ["--tc", "100+1", "--limit", 2, "tc=900", "--limit", 3, "nodes=7"]
    summary_of("match", mock(), mock(), mock(), *limits, "--games", 2, *SHORT, "--log", log)
    goes = {n: [line for _, line in traffic(log, n) if line.startswith("go")] for n in (1, 2, 3)}
    assert set(goes[3]) == {"go nodes 7"}
    for engine, start, increment in ((1, 100_000, 1000), (2, 900_000, 0)):
        pattern = rf"go p1time (\d+) p2time \1 p1inc {increment} p2inc {increment}"
        clocks = [int(re.fullmatch(pattern, line)[1]) for line in goes[engine]]
        assert clocks[0] == start != clocks[1]


def test_the_margin_is_granted_once():
    clock = Timekeeper(Limit.parse("tc 1+0.1"), timeout=60, margin=50)
    assert clock.request() == ("p1time 1000 p2time 1000 p1inc 100 p2inc 100", 1.05)
    assert clock.charge(1040)
    assert clock.request() == ("p1time 60 p2time 60 p1inc 100 p2inc 100", 0.11)
    assert not clock.charge(111)
    assert Timekeeper(Limit(movetime=25), 60, 50).request() == ("movetime 25", 0.075)


def test_the_seed_is_random_unless_given(mock):
    command = ("match", mock(), mock(), "--games", 2, "--turn-limit", 1, "--nodes", 1)
    assert summary_of(*command)["seed"] != summary_of(*command)["seed"]


def test_jobs_change_nothing(duel, tmp_path):
    for jobs in (1, 3):
        summary_of(*duel, "--games", 12, "--seed", 5, "--jobs", jobs, "--out", tmp_path / str(jobs))
    assert games_in(tmp_path / "1") == games_in(tmp_path / "3")


def test_the_sprt_stops_the_match_and_a_rerun_adds_nothing(duel, tmp_path):
    command = (*duel, "--sprt", 0, 200, "--seed", 5, "--jobs", 2, "--out", tmp_path / "games")
    summary = summary_of(*command)
    assert summary["sprt"]["accepted"] == "H1"
    assert summary["games"] == len(games_in(tmp_path / "games")) < 100
    assert summary_of(*command) == summary


@pytest.mark.parametrize(("flags", "games"), [([], [8, 8, 8]), (["--gauntlet"], [8, 4, 4])])
def test_three_engines_get_a_rating_table(yardstick, tmp_path, flags, games):
    out = tmp_path / "games"
    players = ["--option", "all", "Player=random", "--option", 1, "Player=greedy"]
    command = ["match", *[yardstick] * 3, *players, "--name", 1, "Best", "--nodes", 1, *flags]
    summary = summary_of(*command, "--games", 4, "--seed", 2, "--out", out)
    assert [engine["games"] for engine in summary["engines"]] == games
    assert summary["score"] == summary["engines"][0]["score"] > 0.5
    assert set(Counter(record.seed for record in read_records(out)).values()) == {2}
    assert re.search(r"^ +1 +Best +> [-+]\d", invoke("report", out).stdout, re.M)


@pytest.mark.parametrize(
    ("quirk", "flags", "kind", "detail"),
    [
        ("crash", ["--nodes", 1], "crash", "in the larder: | out of cheese"),
        ("hang", ["--nodes", 1, "--timeout", 1], "hang", "no bestmove within 1 s"),
        ("hang", ["--nodes", 1, "--limit", 1, "movetime=800"], "time", "within 1 s"),
        ("illegal", ["--nodes", 1], "illegal", "played steal"),
        ("gibberish", ["--nodes", 1], "illegal", "played e2e4?[2J"),
        ("chance", ["--nodes", 1], "illegal", "played +9r"),
        ("none", ["--nodes", 1], "illegal", "too hard"),
        ("long-line", ["--nodes", 1], "illegal", "a line of more than"),
    ],
)
def test_a_fault_loses_the_game_and_the_match_goes_on(mock, tmp_path, quirk, flags, kind, detail):
    out = tmp_path / "games"
    result = invoke("match", mock(quirk), mock(), "--games", 2, *SHORT, *flags, "--out", out)
    lost, drawn = read_records(out)
    assert result.exit_code == 0
    assert (lost.result, lost.end, drawn.result, drawn.end) == ("p2win", kind, "draw", "turn-limit")
    assert detail in lost.detail
    assert detail in result.stderr
    assert lost.game().mover == 1
    assert f"Mock #1: {kind} 1\n" in result.stdout
    summary = summary_of("report", out)
    assert summary["score"] == 0.25
    assert +Counter(summary["faults"]) == +Counter(summary["engines"][0]["faults"]) == {kind: 1}


def test_a_clock_runs_out_over_several_moves(mock):
    limits = ("--nodes", 1, "--limit", 1, "tc=0.4")
    summary = summary_of("match", mock("slow"), mock(), "--games", 2, *SHORT, *limits)
    assert (summary["score"], summary["faults"]["time"]) == (0, 2)


def test_a_crash_between_games_loses_too(mock):
    summary = summary_of("match", mock(), mock("crash-at-new-game"), "--games", 2, *SHORT)
    assert (summary["score"], summary["engines"][1]["faults"]["crash"]) == (1, 2)


def test_only_the_process_at_fault_is_started_again(mock):
    summary = summary_of("match", mock("illegal"), mock(), "--games", 4, "--nodes", 1, *SHORT)
    assert (summary["faults"]["illegal"], mock.starts("illegal"), mock.starts()) == (2, 4, 3)


def test_untidy_engines_play_normally(mock):
    summary = summary_of("match", mock("flood"), mock("crlf"), "--games", 2, "--nodes", 1, *SHORT)
    assert (summary["draws"], sum(summary["faults"].values())) == (2, 0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_process_plays_both_games_of_a_pair(mock, tmp_path, jobs):
    log = tmp_path / "log"
    flags = ("--games", 6, "--nodes", 1, *SHORT, "--jobs", jobs, "--log", log)
    summary_of("match", mock("signing"), mock("signing"), *flags)
    assert pairs_and_processes(log) == [4, 4, 4]


@pytest.mark.parametrize(("flags", "starts"), [([], 2), (["--restart"], 4)])
def test_restart_gives_each_game_new_processes(mock, flags, starts):
    summary_of("match", mock(), mock("crlf"), "--games", 4, "--nodes", 1, *SHORT, *flags)
    assert mock.starts() == 1 + starts  # the first is its audition


@pytest.mark.parametrize(
    ("quirk", "flags", "reason"),
    [
        ("no-start", [], "engine 2: .* cannot find my weights"),
        (None, [], "engine 2: cannot run 'no-such-engine'"),
        ("crlf", ["--balance", "once"], "engine 1: .* lacks the rule option Balance"),
        ("crlf", ["--option", 2, "Hash=1"], "engine 2: .* has no option 'Hash'"),
    ],
)
def test_an_engine_that_cannot_play_stops_the_match(mock, tmp_path, quirk, flags, reason):
    second = mock(quirk) if quirk else "no-such-engine"
    result = invoke("match", mock(), second, *flags, "--json", "--out", tmp_path / "games")
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.search(reason, result.stderr)
    assert not (tmp_path / "games").exists()


def test_an_engine_that_cannot_start_again_stops_the_match(mock):
    result = invoke("match", mock(), mock("crash-for-good"), "--jobs", 2, *SHORT)
    assert result.exit_code == 1
    assert "cannot find my weights" in result.stderr


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("", "at least two engines"),
        ("b --games 0", "number of games"),
        ("b --jobs -1", "number of jobs"),
        ("b --seed -1", "seed must be"),
        ("b --nodes 5 --tc 1", "only one of"),
        ("b --nodes 0", "nodes must be"),
        ("b --tc 40/60", "cannot read the limit"),
        ("b --tc 0+1", "a time must be"),
        ("b --movetime nan", "cannot read the limit"),
        ("b --timeout nan", "not a number"),
        ("b --margin nan", "time margin"),
        ("b --sprt 5 0", "ELO0 below ELO1"),
        ("b c --sprt 0 5", "exactly two"),
        ("b --name 3 x", "from 1 to 2"),
        ("b --option 1 Hash", "NAME=VALUE"),
        ("b --option 1 heal=sum", "rule of the whole match"),
        ("b --out x --log ./x", "separate files"),
        ("b --openings x --log ./x", "separate files"),
        ("b --openings no-such-file", "cannot open no-such-file"),
        ("b --sprt-on luckless", "needs --sprt"),
        ("b --audit 0.5", "need --adjudicate"),
        ("b --adjudicate --audit nan", "audit's share"),
        ("b --adjudicate --sure 0.5", "between 0.5 and 1"),
        ("b --adjudicate --sure-turns 0", "turns before a verdict"),
    ],
)
def test_bad_flags_are_refused_before_any_engine_runs(flags, reason):
    result = invoke("match", "a", *flags.split())
    assert result.exit_code != 0
    assert reason in result.stderr


def test_progress_is_plain_lines_on_stderr_and_odd_games_round_up(mock):
    result = invoke("match", mock(), mock(), "--games", 3, "--nodes", 1, *SHORT, "--json")
    assert json.loads(result.stdout)["games"] == 4
    assert "--games becomes 4" in result.stderr
    assert result.stderr.endswith("4/4 games, score 50.00%, 00:00 left\n")
    assert "\r" not in result.stderr


def test_our_engine_plays_by_its_short_name(yardstick):
    summary = summary_of("match", "shrine", yardstick, "--games", 2, "--nodes", 5, *SHORT)
    assert summary["engines"][0]["name"].startswith("Shrine")
    assert (summary["games"], sum(summary["faults"].values())) == (2, 0)


def test_our_levels_and_our_random_player_need_no_installing(tmp_path):
    log = tmp_path / "log"
    engines = ("shrine:4", "shrine:random")
    summary = summary_of("match", *engines, "--games", 2, "--nodes", 5, *SHORT, "--log", log)
    level, chance = (engine["name"] for engine in summary["engines"])
    assert (level.endswith(" level 4"), chance.endswith(" random")) == (True, True)
    assert (1, "setoption name Level value 4") in traffic(log, 1)
    assert sum(summary["faults"].values()) == 0
    assert len({line for _, line in traffic(log, 2, "<") if line.startswith("bestmove")}) > 2
    assert "shrine:1 to shrine:10" in invoke("match", "shrine:11", "shrine").stderr
