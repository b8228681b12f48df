"""The routes of the analysis board."""

from dataclasses import replace

import pytest
from board_support import TABLE
from file_support import mode_of, posix, usual_umask


def ask(client, route, state, **more):
    body = {key: state[key] for key in ("position", "rules", "seat", "notes", "id")}
    return client.post(f"/api/board/{route}", json=body | more).json


def test_a_board_is_ranked_saved_reopened_and_taken_back(client):
    first = client.post("/api/board/new", json={"position": f"{TABLE} grave ?,?,7h"}).json
    assert first["table"]["grave"] == ["?", "?", "7r"]
    assert {line["move"] for line in ask(client, "hint", first)["moves"]} == {"draw", "take"}
    state = ask(client, "enter", first, item="take")
    assert (state["id"], state["next"]) == (first["id"], "name")
    state = ask(client, "enter", state, item="Qb")
    assert (state["table"]["grave"], state["next"]) == (["?", "Qb"], "hidden")
    assert client.get(f"/api/board/saved/{state['id']}").json["position"] == state["position"]
    listed = {game["id"]: game for game in client.get("/api/games").json["games"]}
    assert listed[state["id"]]["board"]
    assert "grave ?,Qb,7r" in client.get(f"/api/games/{state['id']}/record").text
    state = ask(client, "undo", state)
    assert (state["table"]["grave"], state["next"]) == (["?", "?"], "name")


def test_a_stale_tab_overwrites_neither_a_board_nor_a_game(client, host):
    first = client.post("/api/board/new", json={"position": f"{TABLE} grave 7h"}).json
    ahead = ask(client, "enter", first, item="take")
    assert ask(client, "enter", first, item="draw")["id"] != ahead["id"]
    assert client.get(f"/api/board/saved/{ahead['id']}").json["position"] == ahead["position"]
    assert ask(client, "enter", first, item="draw", id=host.game_id)["id"] != host.game_id
    assert client.get(f"/api/board/saved/{host.game_id}").status_code == 400


def test_a_dealt_position_shows_its_mover_s_view(client):
    state = client.post("/api/board", json={"position": "seed 7 moves draw pass draw"}).json
    assert (state["seat"], state["table"]["hands"][0], state["id"]) == (2, ["?"] * 6, None)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"position": ""}, "a position is"),
        ({"position": TABLE, "seat": 3}, "`seat`"),
        ({"position": TABLE.replace("Kd", "Ad,Ad")}, "appears 3 times"),
        ({"position": f"{TABLE} grave ?,2b moves draw +9s draw"}, "illegal"),
        ({"position": f"{TABLE} moves" + " draw pass" * 3000}, "at most"),
    ],
)
def test_a_bad_position_names_its_cause_and_is_not_saved(client, body, cause):
    assert cause in client.post("/api/board/new", json=body).json["error"]
    assert client.get("/api/games").json["total"] == 0


TURNED_UP = (
    "it was the card turned up on the opponent's shrine, and the opponent's draw or take is due"
)
NAMES = {"names": ["You", "Opponent"]}
PLAYED = f"{TABLE} grave ?,7h moves draw +2b attack:5b,4b allow +Jb draw +? pass"


def test_a_correction_is_saved_in_place_with_what_the_user_put_in_the_file(client, host):
    first = client.post("/api/board/new", json={"position": PLAYED}).json
    record = host.saved_games.read(first["id"])
    extra = {**record.extra, "comment": "at the club"}
    host.saved_games.store(first["id"], replace(record, name="Friday", extra=extra))
    state = ask(client, "enter", ask(client, "at", first, entry=2), item="pass")
    assert (state["id"], state["waiting"]["text"]) == (first["id"], "the card J♠")
    assert [line["entry"] for line in state["lines"] if line.get("unfit")] == [3, 4, 5, 6]
    assert client.get(f"/api/board/saved/{first['id']}").json == state | NAMES
    state = ask(client, "restore", ask(client, "drop", state), to=first)
    assert (state["id"], state["position"]) == (first["id"], first["position"])
    assert ask(client, "undo", ask(client, "undo", state))["waiting"]["text"] == "the card J♠"
    record = host.saved_games.read(first["id"])
    assert (record.name, record.extra["comment"]) == ("Friday", "at the club")


def test_a_request_that_is_tried_again_saves_no_second_board(client):
    first = client.post("/api/board/new", json={"position": PLAYED}).json
    assert {ask(client, "enter", first, item="draw")["id"] for _ in range(2)} == {first["id"]}


def test_a_program_need_not_bring_the_notes(client):
    state = first = client.post("/api/board/new", json={"position": PLAYED}).json
    for route in ("undo", "undo", "enter"):
        state = ask(client, route, state, notes=None, item="take")
    assert state["id"] == first["id"]


@posix
def test_a_saved_board_is_its_owner_s_alone(client, host):
    with usual_umask():
        state = client.post("/api/board/new", json={"position": PLAYED}).json
    assert mode_of(host.saved_games.path(state["id"])) == 0o600


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("5c", "8c", "those cards are not in the hand"),
        ("?,9d", "?,8d", "the rules do not allow it here"),
        ("?,7h", "2s,2s", "that card cannot be there"),
        ("?,?,?,?,9d", "9d", "the game is over"),
        ("?,?,?,?,9d", "?,?,?,8d,9d", TURNED_UP),
        ("?,7h", "?,7h turn 2", "it was your draw or take, and the opponent's draw or take is due"),
    ],
)
def test_an_entry_that_no_longer_fits_is_given_its_cause(client, old, new, cause):
    first = client.post("/api/board", json={"position": PLAYED}).json
    state = ask(client, "setup", first, to={"position": f"{TABLE} grave ?,7h".replace(old, new)})
    assert state["waiting"]["misfit"] == cause
    assert state["entry"] + len(state["notes"]["later"]) == first["entry"]


def test_only_the_start_of_a_turn_can_be_a_new_set_up(client):
    def starts(position):
        return client.post("/api/board", json={"position": position}).json["turn_starts"]

    assert starts(PLAYED)
    assert not starts(f"{PLAYED} draw +3b")
    assert not starts(f"{TABLE} field1 As,Ks,Qs,Js moves draw +2b pass")  # before the second round


@pytest.mark.parametrize(("balance", "then"), [("once", "off"), ("recycle", "recycle")])
def test_a_spent_joker_stays_out_of_a_set_up_of_the_table_on_show(client, balance, then):
    start = f"Balance={balance} {TABLE} grave 7h moves draw"
    state = client.post("/api/board", json={"position": start}).json
    assert state["rules_from_here"] == state["rules"]
    state = client.post("/api/board", json={"position": f"{start} +X"}).json
    assert (state["turn_starts"], state["rules_from_here"]["Balance"]) == (True, then)
