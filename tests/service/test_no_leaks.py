"""What `serve` tells a player can be forwarded to them."""

import json
import re
from itertools import islice

import pytest
from gui_support import EVERY_OPTION, decisions, finished_record, varied_move
from hypothesis import given, settings
from hypothesis import strategies as st
from service_support import CHOICE, Talk

from shrine_ai import Game, Rules

SEED = 271828182845904523536028747135266249775
ATTACKED = f"{CHOICE} attack:7b,5b"
DECISION_REQUESTS = [
    ("compare", {"move": "fizzle:Qb,8b,5r,3b,3r", "better": "allow"}),
    ("search", {"nodes": 20}),
    ("odds", {}),
    ("why", {"cards": ["Qb"]}),
]


@pytest.fixture(scope="module")
def talk():
    with Talk() as conversation:
        yield conversation


@pytest.mark.parametrize(("op", "fields"), DECISION_REQUESTS)
def test_only_the_mover_is_told_of_a_decision(talk, op, fields):
    codes = [talk.ask(op, ATTACKED, player=it, **fields).get("code") for it in (None, 0, 1, 2)]
    assert codes == ["bad_request", "bad_request", "wrong_turn", None]


def test_a_dealt_game_has_no_state_without_a_player(talk):
    assert "`player` is missing" in talk.ask("state", player=None)["error"]


def test_a_dealt_game_is_reviewed_only_when_it_has_ended(talk):
    assert talk.ask("review", ATTACKED)["code"] == "forbidden"
    record = json.loads(finished_record(1, Rules(turn_limit=3)).to_line())
    position = Game.from_position(ATTACKED).position()
    record |= {"position": position, "seed": None, "result": "p2win", "end": "resignation"}
    assert talk.ask("review", None, record=record, nodes=1)["result"] == "p2win"


def test_a_states_position_has_no_seed_and_is_searched_like_the_deal(talk):
    dealt = f"fen seed {SEED} moves draw"
    state = talk.ask("state", dealt, rules={"Heal": "sum"})
    assert "seed" not in json.dumps(state)
    asked = {"rules": state["rules"], "nodes": 100}
    told = talk.ask("search", state["position"], player=None, **asked)
    assert told["lines"] == talk.ask("search", dealt, **asked)["lines"]


def test_a_spectator_sees_no_hand_and_is_not_spoken_to(talk):
    state = talk.ask("state", ATTACKED, player=0, steps=True, names=["Ada", "Bob"])
    assert state["table"]["hands"] == [["?"] * 4, ["?"] * 5]
    assert (state["prompt"], state["moves"]) == (None, [])
    assert state["steps"][0]["text"] == "Ada drew a card."
    assert set(re.findall(r"\b[AKQJT2-9][br]\b", json.dumps(state))) == {"7b", "5b", "Qr"}


@pytest.mark.parametrize(
    "position",
    [
        "fen seed {} draw",
        "fen seed {}moves draw",
        "fen seed {}0",
        "fen seed -{}",
        "fen {} moves draw",
        "fen sed {} moves draw",
        "seed {} moves draw",
        "position fen seed {}",
        "fen seed {0} moves draw fen seed {0}",
        "fen seed {0} moves {0}",
        "{}",
    ],
)
def test_no_error_quotes_the_seed(talk, position):
    for op in "state", "review":
        assert not re.search(r"\d{6}", talk.ask(op, position.format(SEED))["error"])


def assert_same_replies(talk, player, positions, cards, move, other_move):
    asked = {"rules": EVERY_OPTION.options(), "player": player}
    for op, fields in [
        ("state", {"steps": True}),
        ("search", {"nodes": 30, "level": 4}),
        ("search", {"nodes": 1, "moves": [move]}),
        ("compare", {"move": move, "better": other_move}),
        ("odds", {"zone": "hand"}),
        ("why", {"cards": cards}),
    ]:
        first, second = (talk.ask(op, it, **asked, **fields) for it in positions)
        assert first | {"time": 0} == second | {"time": 0}


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 50), st.integers(1, 120), st.sampled_from([0, 1, 2]), st.randoms())
def test_deals_that_look_the_same_to_a_player_give_them_the_same_replies(
    talk, seed, length, player, rng
):
    *_, game = islice(decisions(seed, EVERY_OPTION), length)
    view = game.view(player)
    twin = view.sample(seed)  # no two seeds agree for long, so this one is told in full
    moves = " ".join(item for item in game.history() if item[0] != "+")
    # The mover's true cards are the likeliest to be given away.
    tried = [str(varied_move(game.legal_moves(), rng)) if game.mover else "pass" for _ in "12"]
    cards = list(game.table().hands[(game.mover or 1) - 1][:2]) or ["Ar"]
    positions = f"fen seed {seed} moves {moves}", twin.position()
    assert_same_replies(talk, player, positions, cards, *tried)


def test_a_move_that_the_other_player_cannot_make_tells_nothing_of_their_hand(talk):
    for move in "steal", "block:Ab", "fizzle:Ab,Ar":
        errors = {
            talk.ask("state", f"fen seed {it} moves draw pass {move}")["error"] for it in (0, 1)
        }
        assert len(errors) == 1
