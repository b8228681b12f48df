"""The list of saved games, their files, and a game for each tab."""

import json
import os
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from file_support import mode_of, posix, usual_umask
from gui_support import STANDARD, act, finished_record

from shrine_ai import Engine, Player, Rules, Words
from shrine_ai._base import locks
from shrine_ai._game.record_appender import RecordAppender
from shrine_ai._gui import saved_games
from shrine_ai._gui.host import Host
from shrine_ai._gui.web.record_routes import MOST_IN_SAVED_FILE
from shrine_ai._gui.web.routes import create_app

SHORT = Rules(turn_limit=6)
BOTS = (Player("a"), Player("b"))


def rows(client, shelf="games"):
    return {row["id"]: row for row in client.get(f"/api/{shelf}").json["games"]}


@pytest.fixture
def begun(client):
    """The state of a game with one move in it."""
    return act(client, client.get("/api/game").json, "move", move="pass").json


@posix
def test_every_file_of_an_unfinished_game_is_its_owner_s_alone(client, host):
    with usual_umask():
        act(client, client.get("/api/game").json, "move", move="pass")
        client.post("/api/opened", data=host.session.record().to_line())
        host.saved_games.path(host.game_id).chmod(0o644)
        host.advance(host.revision)
        host.new_game(STANDARD, 1, 10)
    assert [mode_of(it) for it in host.saved_games.folder.rglob("*.jsonl")] == [0o600] * 3


def test_an_untouched_deal_adds_no_row_and_still_outlives_a_restart(client, host):
    record = finished_record(3, SHORT).to_line()
    for _ in range(2):
        client.post("/api/game/take-over?item=2", data=record)
        state = client.post("/api/game/new", json={}).json
    assert rows(client) == {}
    again = Host(host.opponent, host.saved_games)
    assert [game_id for game_id, _ in again.own_games()] == [state["id"]]
    assert again.resume(state["id"]).revision == state["revision"]
    act(client, state, "resign")
    assert list(host.saved_games.folder.rglob("*.jsonl")) == [host.saved_games.path(state["id"])]


def test_a_folder_of_the_user_s_that_has_a_shelf_s_name_loses_nothing(client, host):
    own = host.saved_games.folder / "untouched" / "mine.jsonl"
    own.write_text(finished_record(3, SHORT).to_line())
    act(client, client.post("/api/game/new", json={}).json, "resign")
    assert list(own.parent.iterdir()) == [own]


def test_each_tab_keeps_its_game_even_through_a_restart(client, host, begun):
    other = client.post("/api/game/new", json={"seat": 2}).json
    state = act(client, begun, "advance", id=begun["id"]).json
    assert (state["id"], state["log"][-1]["text"]) == (begun["id"], "The engine drew a card.")
    assert client.get("/api/game").json == other

    again = Host(host.opponent, host.saved_games)
    again.new_game(STANDARD, 1, 10)
    client = create_app(again, Engine()).test_client()
    assert (
        act(client, state, "advance", id=state["id"]).json["log"][3]["text"] == "The engine passed."
    )


def test_a_row_has_the_turn_the_result_in_the_player_s_words_and_a_name(client, host, begun):
    game_id = begun["id"]
    saved = rows(client)[game_id]["saved"]
    named = client.post(f"/api/games/{game_id}/name", json={"name": " <b>Friday</b>\n"}).json
    assert (named["name"], named["turn"]) == ("<b>Friday</b>", 2)
    assert named["saved"] == pytest.approx(saved, abs=1e-3)
    act(client, begun, "resign")
    [row] = rows(client).values()
    assert (row["name"], row["outcome"]) == ("<b>Friday</b>", "You lost by resignation.")
    assert "80" in client.post(f"/api/games/{game_id}/name", json={"name": "x" * 81}).json["error"]


def test_a_comment_written_while_the_game_is_open_is_kept(client, host, begun):
    path = host.saved_games.path(begun["id"])
    path.write_text(json.dumps(json.loads(path.read_text()) | {"comment": "careful"}))
    assert act(client, begun, "advance").json["id"] == begun["id"]
    assert json.loads(path.read_text())["comment"] == "careful"


def test_a_deleted_game_can_be_brought_back_and_overwrites_nothing(client, host, begun):
    path = host.saved_games.path(begun["id"])
    text = path.read_text()
    kept_as = client.post(f"/api/games/{begun['id']}/delete").json["id"]
    assert (rows(client), list(rows(client, "deleted"))) == ({}, [kept_as])
    assert client.get("/api/game").json["id"] != begun["id"]
    assert act(client, begun, "advance", id=begun["id"]).json["code"] == "stale"

    path.write_text("another file")
    back = client.post(f"/api/deleted/{kept_as}/restore").json["id"]
    assert (path.read_text(), host.saved_games.path(back).read_text()) == ("another file", text)
    assert client.post("/api/game/resume", json={"id": back}).json["log"] == begun["log"]


@pytest.mark.parametrize("whole", [1, 2])
def test_a_match_file_opens_up_to_its_cut_last_game(client, host, whole):
    lines = [finished_record(seed, SHORT, BOTS).to_line() for seed in range(whole + 1)]
    text = "".join(lines)[:-30]
    host.saved_games.path("match").write_text(text)
    assert rows(client)["match"]["several"]
    for query, data in (("id=match", ""), ("", text)):
        listed = client.post(f"/api/records?{query}", data=data).json
        assert (len(listed["games"]), "cut off" in listed["warning"]) == (whole, True)
        key = client.post(f"/api/opened?game={whole}&{query}", data=data).json["key"]
        assert client.get(f"/api/opened/{key}").text == lines[whole - 1]


def test_listing_reads_only_the_start_of_a_large_file(client, host):
    line = finished_record(1, SHORT, BOTS).to_line()
    host.saved_games.path("long").write_text(line * (MOST_IN_SAVED_FILE + 1) + "{]\n")
    host.saved_games.path("short").write_text(line * 2 + "{]\n")
    assert [row.get("error") for row in rows(client).values()] == [None, None]
    listed = client.post("/api/records?id=long").json
    assert (len(listed["games"]), listed["more"]) == (MOST_IN_SAVED_FILE, True)


def test_an_unfinished_game_is_not_given_out_by_way_of_its_file(client, begun):
    assert client.post(f"/api/opened?id={begun['id']}").json["code"] == "forbidden"


@pytest.mark.parametrize("data", [b"milk, eggs", b'{"version": "1.0"}', b"\x89PNG\r\n\x1a\n\0\xff"])
def test_a_foreign_file_is_refused_in_a_player_s_words(client, host, data):
    (host.saved_games.folder / "notes.txt").write_bytes(data)
    errors = [
        client.post(f"/api/{it}", data=data).json for it in ("records", "game/load", "review")
    ]
    for answer in (*errors, rows(client)["notes.txt"]):
        assert "is not a game of Shrine" in answer["error"]


def test_a_save_waits_while_the_list_has_the_file_open(client, host, begun, monkeypatch):
    """Windows would refuse to replace it."""
    opened, reading, refused = [], threading.Event(), []
    open_records, rename = saved_games.open_records, Path.replace

    def open_slowly(path):
        opened.append(open_records(path))
        if not reading.is_set():
            reading.set()
            threading.Event().wait(0.3)
        return opened[-1]

    def rename_as_windows(draft, target):
        refused.extend(
            it.name for it in opened if not it.closed and os.path.samefile(it.name, target)
        )
        return rename(draft, target)

    monkeypatch.setattr(saved_games, "open_records", open_slowly)
    monkeypatch.setattr(Path, "replace", rename_as_windows)
    listing = threading.Thread(target=rows, args=(client.application.test_client(),))
    listing.start()
    reading.wait()
    state = act(client, begun, "resign").json
    listing.join()
    assert (refused, state["warning"], state["id"]) == ([], None, begun["id"])


def test_a_take_over_says_who_made_the_earlier_moves(host):
    record = replace(finished_record(3, SHORT, BOTS), automatic=(2, 1000))
    early, late = (Words().steps(record.game())[index].item for index in (3, 6))
    first = host.take_over(record, late, seat=1, level=3).session.record()
    assert ([(it.item, it.players) for it in first.take_overs], first.automatic) == (
        [(late, BOTS)],
        (2,),
    )
    second = host.take_over(first, early, seat=2, level=3).session.record()
    assert [(it.item, it.players) for it in second.take_overs] == [(early, BOTS)]


def test_deleting_one_tab_s_game_deals_that_tab_a_new_one(client, begun):
    other = client.post("/api/game/new", json={"seat": 2}).json
    client.post(f"/api/games/{begun['id']}/delete")
    own = client.get("/api/game", query_string={"id": begun["id"]}).json
    assert own["id"] not in (begun["id"], other["id"])
    assert (own["seat"], client.get("/api/game").json["id"]) == (1, other["id"])


def test_a_game_s_name_is_shown_at_the_table_and_in_its_review(client, host, begun):
    client.post(f"/api/games/{begun['id']}/name", json={"name": "Friday"})
    assert client.get("/api/game").json["setting"].startswith("Friday · ")
    act(client, begun, "resign")
    lines = client.post("/api/review", data=host.session.record().to_line()).text.splitlines()
    assert json.loads(lines[-1])["name"] == "Friday"


@posix
def test_a_deleted_relative_link_can_be_brought_back(client, host, tmp_path):
    (tmp_path / "kept.jsonl").write_text(finished_record(3, SHORT).to_line())
    link = host.saved_games.path("link")
    link.symlink_to("../kept.jsonl")
    client.post("/api/games/link/delete")
    assert (rows(client), rows(client, "deleted")["link"]["finished"]) == ({}, True)
    client.post("/api/deleted/link/restore")
    assert (link.readlink(), rows(client, "deleted")) == (Path("../kept.jsonl"), {})


@pytest.mark.parametrize("action", ["name", "delete"])
def test_the_file_of_a_running_match_is_left_alone(client, host, monkeypatch, action):
    monkeypatch.setattr(locks, "_MOMENT", 0)
    path, record = host.saved_games.path("live"), finished_record(3, SHORT, BOTS)
    with RecordAppender(path) as match:
        match.append(record.to_line().encode())
        answer = client.post(f"/api/games/live/{action}", json={"name": "Live"})
        match.append(record.to_line().encode())
    assert (answer.status_code, answer.json["code"]) == (409, "busy")
    assert "a match that is still running" in answer.json["error"]
    assert path.read_text() == record.to_line() * 2
