"""The routes, and what they keep from the browser."""

import hashlib
import json
import random
from dataclasses import replace
from urllib.parse import quote

import pytest
from gui_support import PLAYERS, act, case, finished_record

from shrine_ai import Game, Rules, ShrineError, Words
from shrine_ai._game.records import GameRecord
from shrine_ai._gui.web.guards import MAX_BODY, MAX_UPLOAD
from shrine_ai._gui.web.server import DEFAULT_PORT, listen

SHORT = Rules(turn_limit=6)


def test_no_hidden_card_reaches_the_browser_until_the_end(client, host, stub):
    stub.order("random")
    seed, rules, rng = 2**127 + 99, Rules(balance="recycle", turn_limit=30), random.Random(1)
    host.new_game(rules, 2, 10, seed)
    state = first = client.get("/api/game").json
    unseen = ("deck", "hand1")
    while state["next"] != "none":
        view = Game.from_position(host.session.record().game().position(2), rules).table()
        events = [event for step in state["steps"] for event in step["events"]]
        drawn = [it["card"] for it in events if (it["source"], it["target"]) == unseen]
        assert set(drawn) <= {"?"}
        assert state["table"]["hands"] == list(map(list, view.hands))
        assert str(seed) not in json.dumps([state, client.get("/api/games").json])
        assert client.get(f"/api/games/{state['id']}/record").status_code == 403
        draws = [line["text"] for line in state["log"] if "The engine drew" in line["text"]]
        assert all("engine drew a card" in text or "the Joker" in text for text in draws)
        if state["next"] == "engine":
            state = act(client, state, "advance").json
        else:
            state = act(client, state, "move", move=rng.choice(state["moves"])["move"]).json
    assert first["table"]["hands"][0] == ["?"] * 5
    assert hashlib.sha256(state["seed"].encode()).hexdigest() == first["commitment"]
    record = GameRecord.from_line(client.get(f"/api/games/{state['id']}/record").text)
    assert (record.seed, record.result) == (seed, record.game().result)


def test_a_repeated_request_plays_once(client):
    state = client.get("/api/game").json
    assert act(client, state, "move", move="pass").status_code == 200
    after = client.get("/api/game").json
    for route in ("move", "advance", "undo", "resign"):
        assert act(client, state, route, move="pass").status_code == 409
    assert client.get("/api/game").json == after


def test_the_browser_cannot_move_or_look_for_the_engine(client):
    state = act(client, client.get("/api/game").json, "move", move="pass").json
    refusal = {"error": "it is the engine's move", "code": "wrong_turn"}
    assert act(client, state, "move", move="draw").json == refusal
    for route in ("hint", "odds", "why"):
        query = {"revision": state["revision"], "cards": "2b"}
        assert client.get(f"/api/game/{route}", query_string=query).status_code == 400


def test_a_hint_rates_every_move_and_the_odds_fill_each_place(client):
    state = client.get("/api/game").json
    query = {"revision": state["revision"]}
    hint = client.get("/api/game/hint", query_string=query).json["moves"]
    assert sorted(line["move"] for line in hint) == sorted(each["move"] for each in state["moves"])
    assert all(0 <= line["winrate"] <= 1 for line in hint)
    odds = client.get("/api/game/odds", query_string=query).json
    totals = {zone: sum(means.values()) for zone, means in odds.items()}
    assert totals == pytest.approx({"hand": 5, "deck": 31, "buried": 8}, abs=0.01)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "table.example"}, 400),
        ({"Host": "localhost.example:7474", "Origin": "http://localhost.example:7474"}, 400),
        ({"Origin": "http://table.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "127.0.0.1:7474", "Origin": "http://127.0.0.1:7474"}, 200),
    ],
)
def test_other_sites_are_refused(client, host, headers, status):
    before = host.game_id
    assert client.get("/api/game", headers=headers).status_code == status
    assert client.post("/api/game/new", json={}, headers=headers).status_code == status
    assert (host.game_id == before) == (status != 200)


@pytest.mark.parametrize(("route", "limit"), [("game/move", MAX_BODY), ("records", MAX_UPLOAD)])
def test_a_large_request_is_refused(client, route, limit):
    answer = client.post(f"/api/{route}", data=b" " * (limit + 1), content_type="application/json")
    assert (answer.status_code, str(limit) in answer.json["error"]) == (413, True)


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("new", [], "JSON object"),
        ("new", {"seat": 3}, "`seat`"),
        ("new", {"level": 0}, "`level`"),
        ("new", {"level": "high"}, "`level`"),
        ("new", {"rules": {"Heal": "twice"}}, "Heal must be"),
        ("new", {"rules": {"TurnLimit": [1]}}, "TurnLimit"),
        ("advance", {"revision": "", "beat": -1}, "`beat`"),
        ("move", {"revision": "", "move": "pass", "auto_draw": "yes"}, "`auto_draw`"),
        ("resume", {"id": "x" * 400}, "no such saved game"),
        ("resume", {"id": "a\0b"}, "no such saved game"),
        ("move", {"move": "pass"}, "`revision` is missing"),
        ("resume", {"id": "../elsewhere"}, "no such saved game"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(client, host, route, body, cause):
    before = host.revision
    answer = client.post(f"/api/game/{route}", json=body)
    assert (answer.status_code, host.revision) == (400, before)
    assert cause in answer.json["error"]


def test_each_kind_of_refusal_has_its_code(client, host, stub):
    state = client.get("/api/game").json
    refusals = {
        "bad_request": client.post("/api/game/new", json={"seat": 3}),
        "bad_option": client.post("/api/game/new", json={"rules": {"Heal": "twice"}}),
        "bad_notation": act(client, state, "move", move="jump"),
        "bad_record": client.post("/api/records", data="milk, eggs"),
        "illegal_move": act(client, state, "move", move="take"),
        "wrong_turn": act(client, state, "advance"),
        "stale": act(client, {"revision": ""}, "undo"),
        "forbidden": client.get(f"/api/games/{state['id']}/record"),
        "not_found": client.get("/api/game?id=other"),
        "too_large": client.post("/api/game/new", json={"pad": " " * MAX_BODY}),
    }
    stub.order("crash", "crash", "crash")
    refusals["engine_failed"] = act(client, act(client, state, "move", move="pass").json, "advance")
    assert [answer.json["code"] for answer in refusals.values()] == list(refusals)
    assert client.get("/api/nowhere").json["code"] == "not_found"


def test_a_damaged_saved_game_is_listed_and_left_alone(client, host):
    damaged = host.saved_games.folder / "damaged.jsonl"
    damaged.write_text('{"position"]\n')
    listed = {game["id"]: game for game in client.get("/api/games").json["games"]}
    assert "line 1: not JSON" in listed["damaged"]["error"]
    assert client.post("/api/game/resume", json={"id": "damaged"}).status_code == 400
    assert damaged.read_text() == '{"position"]\n'


def test_an_unfinished_record_can_be_loaded_and_played_on(client):
    game = Game.from_position("fen seed 7 moves draw pass")
    record = GameRecord.from_game(game, PLAYERS, seed=7)
    state = client.post("/api/game/load", data=record.to_line()).json
    assert (state["next"], state["log"][-1]["text"]) == ("engine", "You passed.")


def test_the_server_listens_on_loopback_and_steps_aside_from_a_taken_port(monkeypatch):
    with listen(0) as first:
        address, port = first.getsockname()
        assert address == "127.0.0.1"
        with pytest.raises(ShrineError, match=f"cannot listen on port {port}"):
            listen(port)
        monkeypatch.setattr("shrine_ai._gui.web.server.DEFAULT_PORT", port)
        with listen(None) as second:
            assert second.getsockname()[1] not in (port, DEFAULT_PORT)


def test_an_indented_record_is_uploaded_and_resumed(client, host):
    state = client.get("/api/game").json
    act(client, state, "move", move="pass")
    record = host.session.record()
    text = json.dumps(json.loads(record.to_line()), indent=2)
    assert len(client.post("/api/records", data=f"{text}\n{text}").json["games"]) == 2
    assert client.post("/api/game/load?game=2", data=f"{text}\n{text}").status_code == 200
    host.saved_games.path("edited").write_text(text)
    assert client.post("/api/game/resume", json={"id": "edited"}).json["id"] == "edited"
    assert host.session.record().position == record.position


@pytest.mark.parametrize(
    "name", ["my game (1).jsonl", "Zoë's 50% #2?.jsonl", "GAME.JSONL", "game.jsonl.txt", "game"]
)
def test_a_renamed_game_is_listed_resumed_and_given_out(client, host, name):
    folder, position = host.saved_games.folder, host.session.record().position
    (folder / name).write_text(host.session.record().to_line())
    [listed] = client.get("/api/games").json["games"]
    assert listed["file"] == name
    state = client.post("/api/game/resume", json={"id": listed["id"]}).json
    act(client, state, "resign")
    assert [path.name for path in folder.iterdir() if path.is_file()] == [name]
    answer = client.get(f"/api/games/{quote(listed['id'])}/record")
    assert GameRecord.from_line(answer.text).position == position


def test_an_opened_game_is_kept_under_a_key_and_stays_out_of_the_list(client):
    lines = [finished_record(seed, SHORT).to_line() for seed in (1, 2)]
    key = client.post("/api/opened?game=2", data="".join(lines)).json["key"]
    assert client.get(f"/api/opened/{key}").text == lines[1]
    assert client.get("/api/games").json["total"] == 0
    assert "open it again" in client.get("/api/opened/other").json["error"]


def test_a_game_is_taken_over_saved_and_resumed(client, host):
    record = replace(finished_record(3, SHORT), seed=None)
    step = Words().steps(record.game())[6]
    query = {"item": step.item, "seat": step.player, "level": 3}
    state = client.post("/api/game/take-over", query_string=query, data=record.to_line()).json
    seen = record.game().history(step.player)[: step.item]
    assert host.session.view.history()[: step.item] == seen
    assert (state["seat"], state["level"], state["can_undo"]) == (step.player, 3, False)
    first = state["position"]
    state = act(client, state, "move", move=state["moves"][0]["move"]).json
    assert client.post("/api/game/resume", json={"id": state["id"]}).json["log"] == state["log"]
    state = act(client, state, "undo").json
    assert state["position"] == first
    while state["next"] != "none":
        mine = state["next"] == "you"
        body = {"move": state["moves"][0]["move"]} if mine else {}
        state = act(client, state, "move" if mine else "advance", **body).json
    assert client.post("/api/review", data=host.session.record().to_line()).status_code == 200
    assert client.post("/api/game/take-over?item=1", data=record.to_line()).status_code == 400


def test_the_joker_is_reported_thing_by_thing(client, host):
    host.load(case("joker"))
    state = act(client, client.get("/api/game").json, "move", move="draw").json
    assert state["steps"][0]["events"][0] | {"item": 0} == {
        "item": 0,
        "card": "X",
        "source": "deck",
        "target": "aside",
    }
    assert state["steps"][0]["balance"] == [
        "Balance: the engine must match you.",
        "Hand: from 4 cards to 6.",
        "Shrine: from 5 cards to 4.",
        "Tokens gained: J♥.",
        "The graveyard was shuffled into the deck, and the turn ended.",
    ]
    assert act(client, state, "advance").json["steps"][0]["balance"] == []
