import contextlib
import gc
import json
import os
import shutil
import signal
import tracemalloc

import pytest
from file_support import mode_of, usual_umask
from match_support import (
    PATIENCE,
    games_in,
    invoke,
    launch,
    plan_of,
    posix_only,
    record_of,
    summary_of,
    wait_until,
)

from shrine_ai._game.records import RecordError
from shrine_ai._match.match_file import MatchFile, read_match
from shrine_ai._match.progress import Progress


@pytest.fixture
def out(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.mark.parametrize("end", [b"", b"\r\n\n"])
def test_a_file_cut_at_any_byte_resumes(out, end):
    plan = plan_of()
    records = [record_of(plan, number, "p1win") for number in range(2)]
    whole = "".join(record.to_line() for record in records).encode()
    for length in range(len(whole) + 1):
        out.write_bytes(whole[:length] + end)
        with MatchFile(out) as file:
            for record in records[file.resume(plan).games :]:
                file.append(record)
        assert out.read_bytes().split() == whole.split()
        assert end or out.read_bytes() == whole


def test_a_rerun_takes_the_files_seed_and_finishes_the_same_games(duel, out):
    command = (*duel, "--games", 6, "--out", out)
    summary, games = summary_of(*command), games_in(out)
    lines = out.read_bytes().splitlines(keepends=True)
    out.write_bytes(lines[0] + lines[2] + lines[3] + lines[4][:300])
    assert summary_of(*command, "--jobs", 2) == summary == summary_of("report", out)
    assert sorted(games_in(out), key=lambda game: game["match"]["game"]) == games
    assert summary_of(*duel, "--games", 8, "--out", out)["games"] == len(games_in(out)) == 8


def test_a_file_that_an_editor_saved_resumes(duel, out):
    summary_of(*duel, "--games", 2, "--out", out)
    out.write_bytes(b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n\r\n").strip())
    assert summary_of(*duel, "--games", 4, "--out", out) == summary_of("report", out)
    assert read_match(out).games == 4


def test_another_matchs_file_is_refused_and_unchanged(duel, out):
    summary_of(*duel, "--games", 2, "--seed", 1, "--out", out)
    out.write_bytes(before := out.read_bytes() + b'{"version":1,"posi')
    for flags, reason in (
        (["--seed", 2], "the seed differs;"),
        (["--heal", "sum"], "Heal is pair, not sum"),
        (["--limit", 2, "nodes=11"], "engine 2's `limit` is nodes 10, not nodes 11"),
        (["--option", 1, "Seed=3"], "engine 1's `options`"),
        (["--sprt", 0, 5], "the SPRT is off"),
        ([duel[1]], "the number of engines is 2, not 3"),
    ):
        result = invoke(*duel, *flags, "--out", out)
        assert (result.exit_code, out.read_bytes()) == (1, before)
        assert reason in result.stderr


LINE = record_of(plan_of(), 0, "draw").to_line()


@pytest.mark.parametrize("tail", ['{"position": "fen ha', "\0" * 9, LINE[:9] + "\0" * 9])
@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n"])
def test_after_a_whole_game_any_broken_off_record_is_dropped(out, tail, end):
    out.write_bytes((LINE + tail + end).encode())
    with MatchFile(out) as file:
        assert file.resume(plan_of()).games == 1
    assert out.read_bytes() == LINE.encode()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("my notes", "line 1: not JSON"),
        ('{"version":1,"position":"north"}', "line 1: `players` is missing"),
        ('{"version":3,"position":"fen', "line 1: not JSON"),
        (LINE[:80] + "\n" + LINE, "line 1: not JSON"),
        ("\0" * 9, "line 1: not JSON"),
        (LINE + "my notes", "line 2: not JSON"),
        (LINE + LINE.replace('"end":', '"end"'), "line 2: not JSON"),
        (LINE + LINE[:80] + "\nmy notes\n", "line 3: not JSON"),
        (LINE.strip() + LINE[:80], "line 1: not JSON"),
        (LINE + LINE.strip() + " " + LINE[:80], "line 2: not JSON"),
        (LINE + LINE[:80] + "\0" * 9 + LINE.strip(), "line 2: not JSON"),
        (LINE + LINE, "line 2: game 1 is there twice"),
        (LINE + LINE.replace('"7"', '"8"'), "line 2: a game of another match: the seed differs$"),
        (LINE.replace('"match"', '"other"'), "line 1: this game was not played in a match"),
    ],
)
def test_any_other_file_is_refused_and_unchanged(out, text, reason):
    out.write_bytes(text.encode())
    with pytest.raises(RecordError, match=reason):
        MatchFile(out)
    assert out.read_bytes() == text.encode()


@pytest.mark.parametrize("indent", [None, 2])
def test_a_cut_record_is_dropped_only_at_the_end(out, indent):
    second = record_of(plan_of(), 1, "draw").to_line()
    text = json.dumps(json.loads(second) | {"detail": "é😀", "times": [-1e-9]}, indent=indent)
    for length in range(1, len(text)):
        cut = LINE + text[:length] + "\n"
        out.write_bytes(cut.encode())
        notices = []
        assert read_match(out, on_notice=notices.append).games == 1
        assert notices == [f"{out}, line 2: the record is cut off, and is left out"]
        out.write_bytes((cut + text + "\n").encode())
        with pytest.raises(RecordError, match=f"line {cut.rstrip().count(chr(10)) + 1}: not JSON"):
            read_match(out)


@pytest.mark.parametrize("end", ["\r", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("indent", [None, 2])
def test_with_any_line_ends_only_the_cut_record_is_dropped(out, end, indent):
    games = (json.loads(record_of(plan_of(), number, "draw").to_line()) for number in range(4))
    *whole, last = ((json.dumps(it, indent=indent) + "\n").replace("\n", end) for it in games)
    out.write_bytes(("".join(whole) + last[:-50]).encode())
    with MatchFile(out) as file:
        assert file.resume(plan_of()).games == 3
    assert out.read_bytes() == "".join(whole).encode()


@posix_only
def test_a_rebuilt_engine_is_not_given_the_old_builds_games(yardstick, out, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new = tmp_path / "new"
    new.write_text(f'#!/bin/sh\ndate >> "$2"\nexec "{yardstick}"\n')
    new.chmod(0o755)
    for name in ("weights", "diary"):
        (tmp_path / name).write_text("1")
    shutil.copy(yardstick, "old")
    command = ("match", "./new --net=weights diary", "./old", "--nodes", 1, "--turn-limit", 2)
    command += ("--seed", 1, "--out", out)
    summary_of(*command, "--games", 2)
    os.utime(new)  # neither this nor the engine's own diary is a change
    assert summary_of(*command, "--games", 4)["games"] == 4
    for games, name in ((6, "./new"), (8, "weights")):
        with open(name, "a") as file:
            file.write("\n")
        before, result = out.read_bytes(), invoke(*command, "--games", 2)
        assert (result.exit_code, result.stdout, out.read_bytes()) == (1, "", before)
        assert f"Error: engine 1's {name} changed since" in result.stderr
        assert summary_of(*command, "--games", games, "--allow-changes")["games"] == games
    assert summary_of(*command, "--games", 8) == summary_of("report", out)


def test_a_file_that_an_option_names_is_part_of_the_engine(mock, out, tmp_path):
    (book := tmp_path / "book").write_text("1")
    command = ("match", mock(), mock(), "--option", 2, f"Book File={book}", "--nodes", 1)
    command += ("--turn-limit", 2, "--games", 2, "--seed", 1, "--out", out)
    summary_of(*command)
    book.write_text("2")
    assert f"engine 2's {book} changed" in invoke(*command).stderr


@posix_only
@usual_umask()
def test_the_records_and_the_log_are_their_owners_alone(mock, out, tmp_path):
    log = tmp_path / "log"
    command = ("match", mock(), mock(), "--nodes", 1, "--turn-limit", 2, "--games", 2, "--seed", 1)
    for notices in (0, 2):
        result = invoke(*command, "--out", out, "--log", log)
        assert (mode_of(out), mode_of(log)) == (0o600, 0o600)
        assert result.stderr.count("only you can read it") == notices
        for path in (out, log):  # as an older release left them
            path.chmod(0o644)


def test_an_indented_and_cut_file_resumes_with_a_note(duel, out):
    command = (*duel, "--games", 4, "--out", out)
    summary = summary_of(*command)
    texts = [json.dumps(game, indent=2) for game in games_in(out)]
    out.write_text("\n".join(texts[:3])[:-40] + "\n")
    assert "the record is cut off" in invoke(*command).stderr
    assert summary_of("report", out) == summary


def test_memory_does_not_grow_with_the_file(out):
    plan, sizes = plan_of(), []
    for games in (100, 1000):
        out.write_text("".join(record_of(plan, n, "p1win").to_line() for n in range(games)))
        tracemalloc.start()
        tally = read_match(out)
        gc.collect()  # which empties Python's free lists: they may hold 100 kB at the peak
        sizes.append(tracemalloc.get_traced_memory())
        tracemalloc.stop()
        assert tally.games == games
    assert sizes[1][0] < sizes[0][0] + 5_000
    assert sizes[1][1] < sizes[0][1] + 150_000


@contextlib.contextmanager
def stuck_match(mock, out, **settings):
    """A match with one whole game in its file, whose second engine then hangs."""
    command = ["match", mock(), mock("hang"), "--nodes", 1, "--turn-limit", 8, "--timeout", 280]
    command += ["--seed", 1]
    with launch(*command, "--out", out, "--json", start_new_session=True, **settings) as match:
        try:
            wait_until(lambda: mock.hanging() and out.read_bytes())
            yield match
        finally:
            match.kill()


@posix_only
def test_ctrl_c_leaves_a_whole_file_and_no_engine(mock, out):
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with stuck_match(mock, out, preexec_fn=default) as match:
        with pytest.raises(RecordError, match="in use by a match that is still running"):
            MatchFile(out)
        os.killpg(match.pid, signal.SIGINT)
        stdout, stderr = match.communicate(timeout=PATIENCE)
    assert (match.returncode, json.loads(stdout)["games"], len(games_in(out))) == (130, 1, 1)
    assert "Run the same command to resume" in stderr
    assert "Traceback" not in stderr
    assert not mock.running()


def test_an_interrupted_match_does_not_print_the_seed_of_its_coming_deals(mock, out, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", interrupt)
    result = invoke("match", mock(), mock(), "--nodes", 1, "--turn-limit", 2, "--out", out)
    assert (result.exit_code, ": 1 games" in result.stdout) == (130, True)
    assert games_in(out)[0]["match"]["seed"] not in result.output


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_even_a_killed_match_takes_its_engines_with_it(mock, out, name):
    with stuck_match(mock, out) as match:
        match.send_signal(getattr(signal, name))
        stderr = match.communicate(timeout=PATIENCE)[1]  # the jobs hold these pipes too
    assert "Traceback" not in stderr
    assert not mock.running()
    with MatchFile(out) as file:
        assert file.tally.games == 1


@posix_only
def test_a_match_killed_at_full_speed_loses_and_repeats_nothing(duel, out, tmp_path):
    with launch(*duel, "--games", 10_000, "--seed", 3, "--jobs", 2, "--out", out) as match:
        wait_until(lambda: out.exists() and out.read_bytes().count(b"\n") > 3)
        match.kill()
    kept = out.read_bytes().rpartition(b"\n")[0]
    command = (*duel, "--games", kept.count(b"\n") + 5, "--seed", 3)
    assert summary_of(*command, "--out", out) == summary_of(*command, "--out", tmp_path / "whole")
    assert out.read_bytes().startswith(kept)
    assert games_in(out) == games_in(tmp_path / "whole")


@posix_only
def test_a_terminal_gets_a_progress_bar(duel):
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 120))
    shown = b""
    with launch(*duel, "--games", 4, "--seed", 1, "--json", stderr=terminal) as match:
        os.close(terminal)
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert json.loads(match.stdout.read())["games"] == 4
    last = shown.decode().strip().split("\r")[-1]
    assert all(part in last for part in ("100%|", "4/4", "<00:00", "score "))
