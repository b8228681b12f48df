"""The routes of the analysis board."""

import pytest
from board_support import TABLE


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
    assert client.get("/api/games").json["total"] == 1
