"""The analysis board, beside real games."""

import random
from dataclasses import replace

import pytest
from gui_support import EVERY_OPTION, SAMPLE, STANDARD, decisions, varied_move

from shrine_ai import Engine, Game, IllegalMoveError, Move, Player, Rules, read_records
from shrine_ai._board.board import Board
from shrine_ai._board.pooling import pooled_odds
from shrine_ai._board.saved import is_board
from shrine_ai._game.fillings import Fillings, unseen_cards
from shrine_ai._game.typed_position import TypedPosition
from shrine_ai._gui.web.board_state import picks_json

TABLE = "hand1 Ah,Kd,9s,5c,4s hand2 5 shrine1 ?,?,?,?,6s shrine2 ?,?,?,?,9d"


def board_of(text, rules=STANDARD):
    return Board(TypedPosition.read(text), rules)


@pytest.mark.parametrize(
    ("seed", "rules"),
    [(1, STANDARD), (2, Rules(balance="once")), (3, EVERY_OPTION)],
)
def test_whatever_happens_in_a_real_game_is_on_offer(seed, rules):
    """The player joins late, and remembers only the graveyard's top card."""
    joined = next(
        game
        for game in decisions(seed, rules)
        if (table := game.table()).phase == "start" and len(table.grave) > 7
    )
    table = joined.table()
    real = Game.from_position(f"fen {table}", rules).sample(seed)
    seen = replace(real.view(1).table(), grave=("?",) * (len(table.grave) - 1) + table.grave[-1:])
    board, rng = board_of(str(seen), rules), random.Random(seed)
    while real.mover and len(real.history()) < 150:
        real.play(varied_move(sorted(real.legal_moves(), key=str), rng))
        while len(board.items) < len(real.history()) or board.next == "name":
            if board.next == "name":
                card = table.grave[board.fillings.wanted]
                assert card in board.cards
                board = board.named(card)
                continue
            item = real.history(1)[len(board.items)]
            if item.startswith("+"):
                assert item[1:] in board.cards
            elif board.next == "hidden":
                move = Move.parse(item)
                assert move in board.fitting(list(move.cards))[0]
                assert not move.cards or move.cards[-1] in board.fitting(list(move.cards[:-1]))[1]
            board = board.entered(item)
        assert list(board.items[: len(real.history())]) == real.history(1)
    assert not board.fillings.forgotten or real.result, "the game should pass a reshuffle"


def test_only_possible_cards_and_moves_are_on_offer():
    board = board_of(f"{TABLE} grave ?,?,9c,Ad moves draw")
    assert set(unseen_cards(board.table)) == set(board.cards)
    assert not {"9b", "Ar", "?", "X"} & set(board.cards)
    board = board.entered("+2b").entered("pass").entered("draw")
    assert (board.next, board.items[-1]) == ("hidden", "+?")
    assert [str(move) for move in board.fitting([])[0]] == ["pass"]
    assert [str(move) for move in board.fitting(["4r", "2r"])[0]] == ["attack:4r,2r"]
    assert board.fitting(["Ar"]) == ([], [])
    with pytest.raises(IllegalMoveError):
        board.entered("attack:5r")


def test_a_fizzle_may_show_any_of_the_cards_that_the_graveyard_might_hold():
    board = board_of(f"{TABLE} grave {'?,' * 30}2b moves draw +2r attack:9b")
    cards = ["Kb", "Kb", "Qr", "Qr", "3b"]
    assert [offer["move"] for offer in picks_json(board, cards)["moves"]] == [
        "fizzle:Kb,Kb,Qr,Qr,3b"
    ]


def test_a_hand_too_small_to_reply_is_not_asked():
    board = board_of(TABLE.replace("hand2 5", "hand2 1") + " moves draw +2b").entered("attack:9b")
    assert (board.next, board.items[-1]) == ("card", "allow")
    assert board.undone().items == ("draw", "+2b")


def test_a_forgotten_card_is_in_no_other_place_until_the_shuffle():
    fillings = Fillings(TypedPosition.read(f"{TABLE} grave {'?,' * 20}2b"), STANDARD)
    odds = pooled_odds(fillings, Engine())
    totals = {zone: sum(means.values()) for zone, means in odds.items()}
    assert totals == pytest.approx({"hand": 5, "deck": 11, "buried": 8, "grave": 20}, abs=0.01)
    for card, count in unseen_cards(fillings.table()).items():
        assert sum(means[card] for means in odds.values()) == pytest.approx(count, abs=0.01)
    assert len({game.table().grave for game in fillings.games}) > 10
    assert {game.table().deck_size for game in fillings.games} == {11}


def test_the_protocol_s_position_stays_strict():
    for text in (TABLE, TABLE.replace("hand2 5", "hand2 ? grave ?,2b")):
        with pytest.raises(ValueError, match=r"not a card|cannot hold \?"):
            Game.from_position(f"fen {text}")


def ask(client, route, state, **more):
    body = {key: state[key] for key in ("position", "rules", "seat", "id")}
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
    assert ask(client, "undo", state)["table"]["grave"] == ["?", "Qb", "7r"]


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
        ({"position": ""}, "cannot read"),
        ({"position": TABLE, "seat": 3}, "`seat`"),
        ({"position": TABLE.replace("Kd", "Ad,Ad")}, "appears 3 times"),
        ({"position": f"{TABLE} grave ?,2b moves draw +9s draw"}, "illegal"),
        ({"position": f"{TABLE} moves" + " draw pass" * 3000}, "at most"),
    ],
)
def test_a_bad_position_names_its_cause_and_is_not_saved(client, body, cause):
    assert cause in client.post("/api/board/new", json=body).json["error"]
    assert client.get("/api/games").json["total"] == 1


def test_the_sample_of_a_board_opens_and_a_game_of_two_people_is_none():
    [record] = read_records(SAMPLE.with_name("board-v1.jsonl"))
    board = Board.from_record(record)
    assert (board.record(), board.next, board.table.grave) == (record, "hidden", ("?", "?", "7r"))
    assert is_board(record)
    assert not is_board(replace(record, players=(Player("A", human=True), Player("B", human=True))))
