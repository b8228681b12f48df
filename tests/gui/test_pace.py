"""The moves that play themselves, the engine's beat, and its offer to resign."""

import time

import pytest
from gui_support import SAMPLE, STANDARD, act, decisions, told

from shrine_ai import Engine, Game, Rules, read_records, replay
from shrine_ai._gui.autoplay import Autoplay
from shrine_ai._gui.host import Host
from shrine_ai._gui.web.routes import create_app

AUTO = {"auto_draw": True, "auto_allow": True}


@pytest.mark.parametrize(("top", "stops"), [("3r", False), ("Jb", True)])
def test_a_draw_waits_only_for_a_card_that_may_be_worth_taking(top, stops):
    view = told("Qb,6b,5b", own="6r", extra=f"grave {top}", moves="")
    assert (Autoplay(Engine(), draw=True).move(view) is None) == stops
    assert Autoplay(Engine(), allow=True).move(view) is None


def test_an_allow_that_plays_itself_changes_no_shrine_and_no_field():
    autoplay, allowed = Autoplay(Engine(), allow=True), 0
    for seed in range(6):
        for game in decisions(seed, Rules(turn_limit=60)):
            if game.mover and (move := autoplay.move(game.view(game.mover))):
                assert {each.kind for each in game.legal_moves()} <= {"allow", "fizzle"}
                before, after = game.table(), game.copy()
                after.play(move)
                assert (before.shrines, before.fields) == (
                    after.table().shrines,
                    after.table().fields,
                )
                allowed += 1
    assert allowed > 20


def test_a_take_that_is_worth_a_whole_hand_is_left_to_the_player():
    [record] = read_records(SAMPLE.with_name("auto-allow-blunder.jsonl"))
    view = next(it for it in replay(record, 1) if it.table().turn == 6 and it.table().action)
    assert Engine().search(view, nodes=500).move.kind == "fizzle"
    assert Autoplay(Engine(), allow=True).move(view) is None


@pytest.mark.parametrize(("theirs", "stops"), [("-", True), ("?,?,?,?,?", False)])
def test_whether_a_reply_waits_does_not_depend_on_the_player_s_hand(theirs, stops):
    autoplay = Autoplay(Engine(), allow=True)
    top = "Jr" if stops else "3b"
    table = f"hand2 {theirs} shrine1 ?,?,?,3b shrine2 ?,?,?,?,Qr grave Jb,Ar,Jb,Ar,{top} turn 6"
    for hand in ("9r,5b,3r,2r", "Ab,Ab,Kr,Kr", "Jr,Qb,7b,7r"):
        view = Game.from_position(f"fen hand1 {hand} {table} moves take")
        assert (autoplay.move(view) is None) == stops


def test_a_fizzle_of_three_cards_is_always_the_player_s_choice():
    position = "fen hand1 2b,3b,4b,9r hand2 ? shrine1 9b shrine2 8b grave 5r turn 2 moves take"
    autoplay = Autoplay(Engine(), allow=True)
    assert str(autoplay.move(Game.from_position(position))) == "allow"
    assert autoplay.move(Game.from_position(position, Rules(fizzle="three"))) is None


@pytest.fixture
def never_takes(monkeypatch):
    monkeypatch.setattr(Autoplay, "_worth_taking", lambda *_: False)


def play(client, turns, choose, **settings):
    state, clicks = client.get("/api/game").json, 0
    while state["next"] != "none" and state["table"]["turn"] <= turns:
        if state["next"] == "engine":
            state = act(client, state, "advance", beat=0, **settings).json
        else:
            state = act(client, state, "move", move=choose(state), **settings).json
            clicks += 1
    return state, clicks


def first_offer(state):
    return state["moves"][0]["move"]


@pytest.mark.usefixtures("never_takes")
def test_the_engine_hears_the_same_with_the_settings_as_without(client, host, stub):
    heard, clicks = [], []
    for settings in (AUTO, {}):
        host.new_game(STANDARD, 1, 10, seed=7)
        stub.reset()
        stub.order("random")
        clicks.append(play(client, 30, first_offer, **settings)[1])
        heard.append(stub.heard())
    shorter = min(map(len, heard))
    assert heard[0][:shorter] == heard[1][:shorter]
    assert shorter > 40
    assert clicks[0] < clicks[1]


@pytest.mark.usefixtures("never_takes")
@pytest.mark.parametrize("restart", [False, True])
def test_undo_goes_back_past_the_moves_that_played_themselves(client, host, restart):
    state, _ = play(client, 8, first_offer, **AUTO)
    drawn = host.session.steps[-1]
    assert (str(drawn.move), drawn.forced) == ("draw", False)
    assert drawn.item in host.saved_games.read(host.game_id).automatic
    if restart:
        client = create_app(Host(host.opponent, host.saved_games), Engine()).test_client()
        assert client.post("/api/game/resume", json={"id": state["id"]}).json["log"] == state["log"]
    assert act(client, state, "undo").json["table"]["turn"] < state["table"]["turn"]


def test_a_routine_turn_is_one_request_of_one_beat(client, stub):
    state = act(client, client.get("/api/game").json, "move", move="pass").json
    start = time.monotonic()
    state = act(client, state, "advance", beat=120).json
    assert time.monotonic() - start >= 0.11  # a lower bound, which load cannot break
    assert [line["text"] for line in state["log"][2:4]] == [
        "The engine drew a card.",
        "The engine passed.",
    ]
    assert [line for line in stub.heard() if line.startswith("go")] == ["go movetime 40"] * 2


@pytest.mark.parametrize(
    ("winrate", "offers"), [(0.01, True), ("1e-05", True), (0.05, False), ("soon", False)]
)
def test_the_engine_offers_to_resign_a_game_that_stays_lost(client, stub, winrate, offers):
    stub.expect(winrate)
    assert not play(client, 4, first_offer)[0]["engine_resigns"]
    state, _ = play(client, 6, first_offer)
    assert state["engine_resigns"] == offers
    assert act(client, state, "resignation", accept=True).status_code == (200 if offers else 400)


def test_a_resignation_is_a_win_that_stays_one(client, host, stub):
    stub.expect(0)
    state = act(client, play(client, 6, first_offer)[0], "resignation", accept=True).json
    assert (state["outcome"], host.session.record().result) == ("You won by resignation.", "p1win")
    assert client.post("/api/game/resume", json={"id": state["id"]}).json == state


def test_a_declined_offer_is_not_made_again(client, stub):
    stub.expect(0)
    state = act(client, play(client, 6, first_offer)[0], "resignation", accept=False).json
    assert state["next"] == "you"
    assert not play(client, 14, first_offer)[0]["engine_resigns"]
