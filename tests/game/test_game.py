import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shrine_ai
from shrine_ai import Engine, Game, IllegalMoveError, Move, NotationError, PositionError, Rules
from shrine_ai._game.game import knowledge_of

RULES = st.builds(
    Rules,
    st.sampled_from(["pair", "sum"]),
    st.sampled_from(["hand", "three"]),
    st.sampled_from(["off", "once", "recycle"]),
    st.integers(1, 400),
)
SEEDS = st.integers(0, 2**128 - 1)
TOLD = "fen hand1 Ar,Kr,9b,5b,3r hand2 ?,?,?,?,? shrine1 ?,?,?,?,9r shrine2 ?,?,?,?,5r moves draw"


@settings(max_examples=25)
@given(SEEDS, RULES)
def test_a_game_kept_move_by_move_equals_one_read_whole(seed, rules):
    rng, dealt, moves = random.Random(seed), Game.from_seed(seed, rules), []
    told = Game.from_position(dealt.position(), rules)
    while dealt.mover:
        moves.append(rng.choice(dealt.legal_moves()))
        dealt.play(moves[-1])
        for item in dealt.history()[len(told.history()) :]:
            told.play(item)
        if rng.random() < 0.05:
            player = rng.choice([None, 1, 2])
            assert told.position(player) == dealt.position(player)
            assert told.table() == dealt.table()
            dealt, told = dealt.copy(), told.copy()
    whole = Game.from_position(f"fen seed {seed} moves {' '.join(map(str, moves))}", rules)
    for game in dealt, told, Game.from_position(dealt.position(), rules):
        assert (game.result, game.next, game.legal_moves()) == (whole.result, "none", [])
        for player in 1, 2:
            assert game.position(player) == whole.position(player) == game.view(player).position()


@pytest.mark.parametrize("position", [TOLD + " +7r", "fen seed 1 moves draw"])
@pytest.mark.parametrize(
    ("move", "error"),
    [("draw", IllegalMoveError), ("+9r", IllegalMoveError), ("quad:2b,2b,2r,2r", IllegalMoveError)]
    + [(move, NotationError) for move in ("fly", "pass draw", "moves", "", None, 3)],
)
def test_a_refusal_changes_nothing(position, move, error):
    game, untouched = Game.from_position(position), Game.from_position(position)
    with pytest.raises(error):
        game.play(move)
    assert (game.position(), game.table()) == (untouched.position(), untouched.table())
    assert knowledge_of(game).tobytes() == knowledge_of(untouched).tobytes()


@pytest.mark.parametrize("position", [TOLD + " +7r", "fen seed 1 moves draw"])
@pytest.mark.parametrize(
    "clone",
    [
        Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: game.view(1),
    ],
)
def test_copies_and_views_go_their_own_way(position, clone):
    game = Game.from_position(position, Rules(turn_limit=1))
    before = game.position(1), game.table()
    twin = clone(game)
    twin.play("pass")
    assert (twin.result, twin.position(1)) == ("draw", before[0] + " pass")
    assert (game.position(1), game.table()) == before
    assert game.view(1).result is None


@pytest.mark.parametrize("position", [TOLD + " +7r", "fen seed 1 moves draw"])
@pytest.mark.parametrize("player", [None, 0, 1, 2])
def test_a_position_follows_a_move_and_its_undoing(position, player):
    game = Game.from_position(position)
    before = game.position(player)
    game.play("pass")
    assert game.position(player) == before + " pass"
    game.undo()
    assert game.position(player) == before


def test_the_table_is_readable():
    table = Game.from_position(TOLD + " +7r token:Kr/3r").table()
    assert table.hands == (("Ar", "9b", "7r", "5b"), ("?",) * 5)
    assert table.shrines[1] == ("?", "?", "?", "?", "5r")
    assert (table.fields, table.grave, table.table) == (((), ()), ("3r",), ("Kr",))
    assert (table.deck_size, table.turn, table.phase) == (31, 1, "reply")
    assert table.action == Move.parse("token:Kr/3r")


def test_moves_need_the_movers_hand():
    with pytest.raises(PositionError, match="hand2 is not known"):
        Game.from_position(TOLD + " +7r pass").legal_moves()


def test_nothing_follows_the_end():
    with pytest.raises(IllegalMoveError, match="the game is over"):
        Game.from_position("startpos moves draw pass draw", Rules(turn_limit=1))


@pytest.mark.parametrize("ask", [Game.history, Game.position, Game.view])
@pytest.mark.parametrize("player", [-1, 3, "p1"])
def test_a_player_is_1_or_2(ask, player):
    with pytest.raises(PositionError, match="a player is 1 or 2"):
        ask(Game.from_seed(0), player)


def test_a_view_needs_a_player():
    with pytest.raises(PositionError, match="a player is 1 or 2"):
        Game.from_seed(0).view(None)


def test_every_exported_name_loads():
    assert [getattr(shrine_ai, name).__name__ for name in shrine_ai.__all__] == shrine_ai.__all__
    assert not hasattr(shrine_ai, "Dealer")


def test_a_table_of_53_cards_has_the_joker_face_down():
    grave = [rank + colour for rank in "AKQJT9876543" for colour in "bbrr"]
    text = f"fen hand1 2b hand2 ? shrine1 ?,2r shrine2 2r grave {','.join(grave)} moves draw"
    with pytest.raises(PositionError, match="53 cards"):
        Game.from_position(text)
    game = Game.from_position(text + " +3b", Rules(balance="once"))
    engine = Engine()
    assert engine.odds(game, "buried") == {"X": 1}
    assert engine.search(game, nodes=200).move in game.legal_moves()
