"""`play`, `review` and `analyse`, as they are typed."""

import hashlib
import json
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from click.testing import CliRunner
from file_support import mode_of, posix
from gui_support import case, finished_record

from shrine_ai import Engine, Rules
from shrine_ai._cli import cli
from shrine_ai._game.records import Player, read_records
from shrine_ai._gui.terminal import play_in_terminal

WIN_IN_ONE = "hand1 5b,4b hand2 ? shrine1 3b shrine2 9r moves draw +8r"


def run(*arguments, charset="utf-8", **options):
    handler = signal.getsignal(signal.SIGTERM)
    try:
        runner = CliRunner(charset=charset)
        return runner.invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)
    finally:
        signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def terminal(stub, tmp_path):
    stub.reset()
    common = ("play", "--terminal", "--pace", 0, "--games-dir", tmp_path, "--engine", stub.command)
    return lambda *flags, **options: run(*common, *flags, **options)


def test_a_whole_game_in_the_terminal(terminal, tmp_path):
    result = terminal("--seed", 7, "--turn-limit", 4, input="1\n" * 20)
    assert result.exit_code == 0
    assert hashlib.sha256(b"7").hexdigest() in result.stdout
    assert "Drawn at the turn limit.\nThe seed was 7." in result.stdout
    [saved] = tmp_path.glob("*.jsonl")
    assert next(read_records(saved)).result == "draw"


def test_a_wrong_entry_asks_again_and_the_end_of_input_leaves(terminal):
    wrong = [b"", b"0", b"99", b"-1", b"banana", b"\xff", b"9" * 5000]
    entries = [*wrong, b"undo", b"hint", b"odds", b" 1. \r", b"undo", b""]
    result = terminal("--seed", 7, input=b"\n".join(entries), charset="cp1252")
    assert result.exit_code == 0
    assert result.stdout.count("Type a number from 1 to") == len(wrong)
    for expected in (
        "no move to take back",
        "winning chance",
        "0.42 means",
        "Face down: ",
        "You passed.",
        "is saved in",
    ):
        assert expected in result.stdout
    assert result.stdout.count("Turn 1 ") == 2


def test_the_last_game_goes_on_unless_the_flags_ask_for_another(terminal):
    terminal("--seed", 7, "--heal", "sum", input="1\n")
    for flags, resumes in [((), True), (("--seed", 7), True), (("--heal", "pair"), False)]:
        assert ("game goes on" in terminal(*flags, input="").stderr) == resumes


def test_the_last_unfinished_game_goes_on_whatever_else_is_in_the_folder(terminal, tmp_path):
    terminal("--seed", 7, input="1\n")
    [saved] = tmp_path.glob("*.jsonl")
    os.utime(saved, (1, 1))
    lines = [finished_record(seed, Rules(turn_limit=4)).to_line() for seed in (1, 2)]
    (tmp_path / "match.jsonl").write_text("".join(lines))
    (tmp_path / "finished.jsonl").write_text(lines[0])
    (tmp_path / "notes.txt").write_text("milk, eggs")
    result = terminal(input="")
    assert f"saved in {saved}" in result.stdout
    assert "cannot" not in result.stderr


def test_the_first_game_is_gentle_and_a_later_one_keeps_the_last_level(terminal):
    assert "level 1 ·" in terminal(input="resign\n").stdout
    terminal("--level", 6, input="resign\n")
    assert "level 6 ·" in terminal(input="").stdout


def test_quitting_leaves_the_same_file_and_a_move_keeps_what_the_user_wrote(
    terminal, stub, tmp_path
):
    fields = json.loads(case("wrong-total").to_line()) | {"comment": "for Sam", "times": [12, 34]}
    fields["players"][0] |= {"name": "Ada", "club": "Kyoto"}
    fields["players"][1] |= {"name": "Old Faithful", "command": stub.command}
    path, text = tmp_path / "mine.jsonl", json.dumps(fields, indent=2)
    path.write_text(text)
    path.chmod(0o644)
    terminal(input="quit\n")
    assert path.read_text() == text
    assert sys.platform == "win32" or mode_of(path) == 0o600

    terminal(input="1\n")
    after = json.loads(path.read_text())
    assert after["position"].startswith(fields["position"] + " ")
    assert (after["comment"], after["times"]) == ("for Sam", [12, 34])
    assert (after["players"][0], after["players"][1]["name"]) == (
        fields["players"][0],
        "Old Faithful",
    )


@posix
def test_an_entry_typed_ahead_plays_no_move(host, monkeypatch):
    keyboard, line = os.openpty()
    os.write(keyboard, b"1\n")
    select.select([line], [], [])

    def say(text="", end="\n"):
        if text.startswith("Your move"):
            os.write(keyboard, b"quit\n")

    with open(line) as typed, open(keyboard):
        monkeypatch.setattr("sys.stdin", typed)
        monkeypatch.setattr("shrine_ai._gui.terminal.say", say)
        play_in_terminal(host, Engine())
    assert not host.session.can_undo


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("last-card", "Allow [LOSES THE GAME]."),
        ("dagger-at-triad", "Your Triad breaks."),
        ("block-breaks-triad", "Your Triad breaks."),
        ("no-parry", "A parry needs one more black card"),
        ("wrong-total", "must total 4"),
        ("second-queen", "Queen token already"),
        ("joker", "* Shrine: from 5 cards to 4."),
        ("joker", "level 1 · You play first · The Joker comes once"),
    ],
)
def test_the_terminal_says_what_is_at_stake(terminal, stub, tmp_path, name, expected):
    fields = json.loads(case(name).to_line())
    for player in fields["players"]:
        player["command"] = stub.command
    (tmp_path / "my game (1).jsonl").write_text(json.dumps(fields))
    entries = "why As\nwhy 10h\nwhy Qd\nwhy\nwhy x\n" + "1\n" * (name == "joker")
    assert expected in terminal(input=entries).stdout


def test_the_terminal_says_why_a_move_is_worse_and_queries_a_blunder(terminal, tmp_path):
    (tmp_path / "game.jsonl").write_text(case("last-card").to_line())
    allow = re.search(r"(\d+)\. Allow", terminal(input="").stdout)[1]
    output = terminal(input=f"hint {allow}\nwarn\n{allow}\n").stdout
    assert "loses" in output.partition("%  Allow")[2]
    assert "A blunder" in output
    assert "The seed was" not in output
    assert "The seed was" in terminal(input=f"warn\n{allow}\n{allow}\n").stdout


def test_the_engine_s_resignation_is_accepted_in_the_terminal(terminal, stub):
    stub.expect(0.001)
    output = terminal("--seed", 7, "--auto", input="accept\n1\n" * 12).stdout
    assert "The engine offers to resign." in output
    assert "You won by resignation." in output
    assert "printf %s 7 | sha256sum" in output


def test_an_engine_that_cannot_start_is_reported(tmp_path):
    result = run("play", "--terminal", "--games-dir", tmp_path, "--engine", tmp_path / "absent")
    assert (result.exit_code, "cannot run" in result.stderr) == (1, True)


@contextmanager
def served(folder):
    flags = [
        "--no-browser",
        "--port=0",
        "--pace=0",
        "--seed=7",
        "--seat=2",
        f"--games-dir={folder}",
    ]
    command = [sys.executable, "-m", "shrine_ai", "play", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]

            def call(route, body=None):
                data = body and json.dumps(body).encode()
                request = Request(f"{url}api/{route}", data, {"Content-Type": "application/json"})
                with build_opener(ProxyHandler({})).open(request) as answer:
                    return json.load(answer)

            yield call
        finally:
            process.kill()


def test_our_engine_plays_and_a_killed_server_loses_no_game(tmp_path):
    with served(tmp_path) as call:
        state = call("game")
        while state["next"] == "engine":
            state = call("game/advance", {"revision": state["revision"]})
    assert state["log"][0]["text"] == "The engine drew a card."
    with served(tmp_path) as call:
        assert call("game") == state | {"steps": []}


@pytest.mark.parametrize(
    "words",
    [
        [f"fen {WIN_IN_ONE}"],
        [WIN_IN_ONE.replace("hand2 ?", "hand2 1")],
        [WIN_IN_ONE.replace("hand2 ?", "grave ?,?,?,Kd hand2 0")],
        f"position fen {WIN_IN_ONE}".split(),
        ["\ufeffSHRINE2 9♥ hand1 4s, 5C\r\nhand2 ? shrine1 3♣ grave", "-", "moves Draw +8d"],
    ],
)
def test_analyse_reads_what_people_type(words):
    answer = json.loads(run("analyse", *words, "--nodes", 300, "--json").stdout)
    best, other = answer["moves"]
    assert (answer["player"], best["move"], other["move"]) == (1, "attack:5b,4b", "pass")
    assert best["winrate"] > other["winrate"]


def test_analyse_prints_a_ranked_list():
    first = run("analyse", WIN_IN_ONE, "--nodes", 300).stdout.splitlines()[8]
    assert re.fullmatch(r" +1\. +[\d.]+% ± [\d.]+ +attack:5b,4b +Attack with 5♠ \+ 4♠", first)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (WIN_IN_ONE.replace("5b", "5x"), "not a card"),
        (WIN_IN_ONE + " attack:4b", "illegal"),
        (WIN_IN_ONE + " attack:5b,4b", "hand2"),
        (WIN_IN_ONE + " attack:5b,4b allow", "over"),
        ("grave 2b,? " + WIN_IN_ONE, "card 2 of the graveyard"),
        ("grave " + "?," * 50 + "2b " + WIN_IN_ONE, "more cards than the pack"),
        (WIN_IN_ONE.replace("hand2 ?", "hand2 8"), "hand2 has 8 cards"),
        (WIN_IN_ONE.replace("hand2 ?", "hand2 " + "9" * 30), "more cards than the pack"),
        (WIN_IN_ONE.removesuffix("+8r"), "chance"),
    ],
)
def test_analyse_names_what_is_wrong(position, cause):
    result = run("analyse", position)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_review_gives_text_or_json_with_the_bar_kept_apart(tmp_path):
    players = (Player("\x1b[2Jone"), Player("two"))
    records = [finished_record(seed, Rules(turn_limit=4), players) for seed in (1, 2)]
    path = tmp_path / "match.jsonl"
    path.write_text("".join(record.to_line() for record in records))

    result = run("review", path, "--nodes", 2000, "--game", 2, "--json")
    moves = [item for item in records[1].game().history() if not item.startswith("+")]
    assert [move["move"] for move in json.loads(result.stdout)["moves"]] == moves
    assert "Reviewing" in result.stderr

    result = run("review", path, "--nodes", 2000, "--all", color=True)
    assert "--game N picks another" in result.stderr
    assert "Player 1: ?[2Jone" in result.stdout
    assert "Player 1 drew" in result.stdout
    assert "holds 2 games, so there is no game 3" in run("review", path, "--game", 3).stderr
