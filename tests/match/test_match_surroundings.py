"""A match among its files, streams, signals and names."""

import json
import os
import signal
import sys
import time
import warnings

import pytest
from file_support import room_for
from match_support import (
    PATIENCE,
    SAMPLES,
    invoke,
    launch,
    plan_of,
    posix_only,
    record_of,
    summary_of,
    wait_until,
)

from shrine_ai._game.records import Player
from shrine_ai._match.errors import MatchError
from shrine_ai._match.limits import Limit, Timekeeper
from shrine_ai._match.match_file import read_match
from shrine_ai._match.plan import Plan, told_apart
from shrine_ai._match.plots.canvas import save_plot
from shrine_ai._match.plots.course import Course
from shrine_ai._match.tally import Tally
from shrine_ai._protocol.client.process import EngineStartError, split_command

QUICK = ("--games", 2, "--turn-limit", 6, "--nodes", 1, "--seed", 1)


@posix_only
def test_a_game_in_which_the_referee_was_suspended_is_played_again(mock, tmp_path):
    log = tmp_path / "log"
    command = ("match", mock("pondering"), mock(), *QUICK, "--limit", 1, "tc=2", "--log", log)
    with launch(*command, "--json", start_new_session=True) as match:
        wait_until(mock.hanging)
        os.killpg(match.pid, signal.SIGSTOP)
        time.sleep(2.5)
        os.killpg(match.pid, signal.SIGCONT)
        summary = json.loads(match.communicate(timeout=PATIENCE)[0])
    assert (summary["draws"], summary["faults"]["time"]) == (2, 0)
    assert "game 1 is played again" in log.read_text()


def test_only_a_clock_remembers_a_stall():
    clock, each_move = (Timekeeper(Limit.parse(text), 60, 0) for text in ("tc 10", "movetime 5"))
    for keeper in (clock, each_move):
        keeper.note_stall(0.6)
        assert not keeper.is_cheated()
        keeper.note_stall(0.6)
        keeper.note_stall(0)
    assert (clock.is_cheated(), each_move.stalled) == (True, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("state", ["closed", "full"])
def test_a_match_outlives_its_stderr(mock, tmp_path, state):
    out = tmp_path / "games"
    with open("/dev/full", "w") as full:
        streams = {"stderr": full} if state == "full" else {"preexec_fn": lambda: os.close(2)}
        with launch(
            "match", mock("crash"), mock(), *QUICK, "--out", out, "--json", **streams
        ) as match:
            summary = json.loads(match.communicate(timeout=PATIENCE)[0])
    assert (match.returncode, summary["games"], summary) == (0, 2, summary_of("report", out))


@pytest.mark.parametrize(
    "text", [b"import random\n", b"1.500 games a second\n", b'{"version":1}\n', b"PK\3\4\0"]
)
def test_the_log_is_added_to_no_other_kind_of_file(mock, tmp_path, text):
    (path := tmp_path / "file").write_bytes(text)
    result = invoke("match", mock(), mock(), *QUICK, "--log", path)
    assert (result.exit_code, path.read_bytes()) == (1, text)
    assert "not a log" in result.stderr


def test_a_plot_that_runs_out_of_room_leaves_the_old_one(tmp_path):
    pytest.importorskip("matplotlib")
    tally, path = read_match(SAMPLES / "match-v1.jsonl"), tmp_path / "plot.svg"
    save_plot(Course().figure(tally), str(path))
    before = path.read_bytes()
    with room_for(len(before) // 2), pytest.raises(MatchError, match="cannot write"):
        save_plot(Course().figure(tally), str(path))
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


@posix_only
@pytest.mark.parametrize("most", [19, 20])
def test_too_many_jobs_for_the_open_files_get_one_line_that_names_the_limit(mock, most):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    command = ("match", mock(), mock(), *QUICK, "--games", 16, "--jobs", 8)
    with launch(*command, preexec_fn=limit) as match:
        complaint = match.communicate(timeout=PATIENCE)[1]
    assert (match.returncode, complaint.count("\n")) == (1, 1)
    assert f"only {most} open files (ulimit -n)" in complaint
    assert not mock.running()


def test_the_log_has_stderr_and_counts_games_from_1_like_the_progress(mock, tmp_path):
    log = tmp_path / "log"
    for _ in range(2):
        result = invoke("match", mock("crash"), mock(), *QUICK, "--jobs", 2, "--log", log)
    assert "Game 1 (crash)" in result.stderr
    assert log.read_text().count(" game 1 engine 1 !   out of cheese\n") == 2
    assert " game 0 " not in log.read_text()


@posix_only
def test_a_path_with_a_blank_is_never_cut_at_it(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "bot v2").mkdir()
    for name in ("bot", "bot v2/run"):
        (tmp_path / name).touch()
    run = str(tmp_path / "bot v2/run")
    assert split_command("~/bot v2/run") == [run]
    assert split_command("'~/bot v2/run' --fast") == [run, "--fast"]
    assert split_command("~/bot nets/best") == [str(tmp_path / "bot"), "nets/best"]
    for command, reason in (("~/bot v2/run --fast", "in quotes"), ("~/bot v2/rnu", "no such file")):
        with pytest.raises(EngineStartError, match=reason):
            split_command(command)


def test_all_names_differ_also_in_a_file_where_they_did_not():
    names = [each.name for each in told_apart(map(Player, ["Bot", "Bot", "Bot #2"]))]
    assert len(set(names)) == 3
    old = Plan(tuple(map(Player, ["Bot #1", "Bot #2", "Bot #2"])), plan_of().rules, 7)
    assert [each.name for each in Plan.of(record_of(old, 0, "draw")).engines] == names


def test_a_plot_names_an_engine_by_number_if_the_font_lacks_its_name(tmp_path):
    pytest.importorskip("matplotlib")
    plan = Plan((Player("神社 v2"), Player("Zoë")), plan_of().rules, 7)
    tally, notices = Tally(plan), []
    for number in range(2):
        tally.add(record_of(plan, number, "p1win"))
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        save_plot(Course().figure(tally, notices.append), str(tmp_path / "plot.png"))
    assert Course().figure(tally).get_suptitle() == "Engine 1 (v2) vs Zoë"
    assert ["神社" in notice for notice in notices] == [True]
