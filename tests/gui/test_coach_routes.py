"""Practice and progress, by their routes."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from file_support import mode_of
from gui_support import PLAYERS, act

from shrine_ai import Game, GameRecord, Player, read_records
from shrine_ai._gui import findings, practice, progress

SAMPLES = Path(__file__).parents[1] / "samples" / "review"
DAY = 86_400


def blunder(cards, turn=1):
    """The person passes with the winning attack in hand, and then loses."""
    fields = f"hand1 {cards} hand2 9b shrine1 9r shrine2 5r turn {turn}"
    game = Game.from_position(f"fen {fields} moves draw +2r pass draw +3r attack:9b allow")
    return GameRecord.from_game(game, PLAYERS)


def last_line(client, route):
    return json.loads(client.post(f"/api/{route}").text.splitlines()[-1])


def answer(client, exercise, move, **more):
    return client.post("/api/practice/answer", json={**exercise, "move": move, **more}).json


@pytest.fixture
def clock(monkeypatch):
    now = [1e9]
    monkeypatch.setattr(practice, "time", lambda: now[0])
    return now


@pytest.fixture
def exercise(client, host):
    host.saved_games.store("lost", blunder("5b"))
    return last_line(client, "practice/next")["exercise"]


def test_a_position_is_set_up_from_the_players_view_without_its_answer(client, exercise):
    assert exercise["position"].endswith("moves draw +2r")
    state = client.post("/api/practice/position", json=exercise)
    assert state.json["table"]["hands"] == [["5b", "2r"], ["?"]]
    assert {move["move"] for move in state.json["moves"]} == {"pass", "attack:5b"}
    assert "winrate" not in state.text
    assert client.post("/api/practice/why", json=exercise | {"cards": "2r"}).json["reasons"]


def test_any_move_that_cannot_be_told_from_the_best_is_right(client):
    position = blunder("5b,3b,2b").game().until(2).position(1)
    exercise = {"position": position, "rules": {"TurnLimit": 1}}  # so a pass draws a won game
    verdicts = [answer(client, exercise, it) for it in ("attack:5b", "attack:3b,2b", "pass", None)]
    assert [verdict["right"] for verdict in verdicts] == [True, True, False, False]
    assert all("win" in wrong["comparison"]["reasons"][0]["text"] for wrong in verdicts[2:])
    assert all(verdict["best"].startswith("attack") for verdict in verdicts)


def test_what_was_missed_comes_back_and_what_is_known_rests(client, host, exercise, clock):
    def asked():
        return last_line(client, "practice/next")["exercise"]

    answer(client, exercise, "pass")
    assert answer(client, exercise, "attack:5b", counts=False)["right"]
    assert answer(client, exercise, "attack:5b")["right"]  # as after a reload
    assert (asked(), last_line(client, "practice/next")["returns_in"]) == (None, 120)
    host.saved_games.store("another", blunder("5b", turn=3))
    other = asked()
    assert other != exercise
    clock[0] += 300
    assert asked() == exercise
    answer(client, exercise, "attack:5b")
    answer(client, other, "attack:5b")
    assert asked() is None
    clock[0] += 2 * DAY
    assert asked() == exercise
    answer(client, exercise, "attack:5b")
    assert asked() is None
    assert mode_of(host.saved_games.folder / "coach" / "practice.json") == 0o600


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_version_of_the_practice_file_opens_and_keeps_notes(client, host, encoding):
    book = json.loads((SAMPLES / "practice-v1.json").read_text()) | {"note": "mine"}
    book["exercises"][0]["note"] = "tricky"
    path = host.saved_games.folder / "coach" / "practice.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(book), encoding)
    found = last_line(client, "practice/next")
    assert found["again"]
    assert answer(client, found["exercise"], "attack:5b")["right"]
    after = json.loads(path.read_text())
    assert after["exercises"][0]["due"] > book["exercises"][0]["due"]
    assert (after["note"], after["exercises"][0]["note"]) == ("mine", "tricky")


@pytest.mark.parametrize(("text", "cause"), [("{", "cannot read"), ('{"version":2}', "upgrade")])
def test_a_practice_file_that_cannot_be_read_is_named_and_kept(client, host, exercise, text, cause):
    path = host.saved_games.folder / "coach" / "practice.json"
    path.write_text(text)
    assert cause in last_line(client, "practice/next")["error"]
    assert cause in answer(client, exercise, "pass")["error"]
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"position": "nonsense"}, "a position is"),
        ({"position": blunder("5b").position}, "nobody is to move"),
        ({"position": "fen seed 7", "move": "pass"}, "illegal"),
        ({"position": "fen seed 7", "rules": {"Heal": "all"}}, "Heal"),
    ],
)
def test_a_bad_answer_is_refused_and_not_noted(client, host, asked, cause):
    assert cause in client.post("/api/practice/answer", json=asked).json["error"]
    assert not (host.saved_games.folder / "coach").exists()


def test_progress_counts_the_persons_own_choices_and_judges_a_game_once(client, host, monkeypatch):
    assert last_line(client, "progress")["level"] is None
    games = host.saved_games
    games.store("long", next(read_records(SAMPLES / "over-100.jsonl")))
    games.store("engines", replace(blunder("5b"), players=(Player("a"), Player("b"))))
    games.store("by the table", replace(blunder("5b"), automatic=(2,)))
    (games.folder / "notes.txt").write_text("no game")
    report = last_line(client, "progress")
    assert (report["games"], report["levels"]) == (1, [report["level"]])
    assert 1 <= report["next_opponent"] == round(report["level"]) < 9
    assert report["habits"][0]["text"].startswith("You ")
    assert report["exercises"] > 0
    monkeypatch.setattr(findings, "findings_in", None)
    monkeypatch.setattr(findings, "Review", None)
    assert last_line(client, "progress") == report


def test_a_game_played_on_at_the_table_is_reviewed_by_who_made_each_move(client, host):
    record = replace(blunder("5b"), players=(Player("Bot"), Player("Rival")))
    client.post("/api/game/take-over?item=5&seat=2&level=3", data=record.to_line())
    lines = client.post("/api/review", data=host.session.record().to_line()).text.splitlines()
    review = json.loads(lines[-1])["review"]
    assert (review["moves"][1]["made_by"], review["moves"][1]["maker"]) == ("earlier", "Bot")
    assert review["moves"][1]["mistake"]
    assert [player["mistakes"] for player in review["players"]] == [0, 0]


def review_of(client, record):
    return json.loads(client.post("/api/review", data=record.to_line()).text.splitlines()[-1])


def test_games_left_after_one_move_push_no_whole_game_out(client, host):
    host.saved_games.store("long", next(read_records(SAMPLES / "over-100.jsonl")))
    os.utime(host.saved_games.path("long"), (1, 1))
    before = last_line(client, "progress")
    for _ in range(11):
        act(client, client.post("/api/game/new", json={}).json, "move", move="pass")
    after = last_line(client, "progress")
    assert (after["games"], after["recent"]) == (12, 12)
    assert after["level"] == pytest.approx(before["level"], abs=1)


def test_a_choice_counts_once_however_many_files_hold_it(client, host):
    record = blunder("5b")
    cut = GameRecord.from_game(record.game().until(3), PLAYERS)
    host.saved_games.store("first", cut)
    before = last_line(client, "progress")
    assert before["habits"][0]["mistakes"] == 1
    host.saved_games.store("resigned", GameRecord.from_game(cut.game(), PLAYERS, loser=1))
    host.saved_games.store("played on", record)
    assert last_line(client, "progress") == before


def test_practice_asks_what_the_review_marked_and_gives_its_verdict(client, host):
    record = next(read_records(SAMPLES / "game1.jsonl"))
    host.saved_games.store("game", record)
    waiting = last_line(client, "progress")["exercises"]
    review = review_of(client, record)["review"]
    own = [it for it in review["moves"] if it["mistake"] and it["player"] == 1]
    assert waiting == sum(it["mistake"]["grade"] != "inaccuracy" for it in own) > 0
    for move in own[:3]:
        mistake = move["mistake"]
        exercise = {"position": mistake["position"], "rules": review["rules"]}
        wrong, right = (answer(client, exercise, it) for it in (move["move"], mistake["better"]))
        assert (wrong["right"], wrong["winrate"]) == (False, mistake["winrate"])
        assert (right["right"], right["winrate"]) == (True, mistake["better_winrate"])
        assert wrong["best"] == right["best"] == mistake["better"]


def test_an_older_game_is_reviewed_once_nothing_else_is_left(client, host, monkeypatch):
    monkeypatch.setattr(progress, "RECENT", 0.01)
    for turn in (1, 3):
        host.saved_games.store(f"game {turn}", blunder("5b", turn))
    for turn in (3, 1):
        found = last_line(client, "practice/next")
        assert (found["left"], f"turn {turn} " in found["exercise"]["position"]) == (1, True)
        answer(client, found["exercise"], "attack:5b")


def test_an_engine_s_mistake_does_not_join_the_person_s_own(client, clock):
    record = replace(blunder("5b"), players=(Player("a"), Player("b")))
    mistake = review_of(client, record)["review"]["moves"][1]["mistake"]
    assert not answer(client, {"position": mistake["position"]}, "pass")["right"]
    clock[0] += DAY
    assert last_line(client, "practice/next")["exercise"] is None
