"""What the analysis board offers and takes, beside real games."""

import random
from dataclasses import replace
from itertools import cycle

import pytest
from board_support import TABLE, after, board_of
from gui_support import EVERY_OPTION, STANDARD, decisions, varied_move

from shrine_ai import Engine, Game, IllegalMoveError, Line, Move, PositionError, Rules, SearchResult
from shrine_ai._board.history import History
from shrine_ai._board.pooling import pooled_odds, pooled_search
from shrine_ai._board.scoresheet import Scoresheet
from shrine_ai._game.fillings import Fillings, unseen_cards
from shrine_ai._game.typed_position import TypedPosition
from shrine_ai._kernels.core.unseen_moves import LONG_MOVE_LIST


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
                board = board.entered(f"name:{card}")
                continue
            item = real.history(1)[len(board.items)]
            if item.startswith("+"):
                assert item[1:] in board.cards
            elif board.next == "hidden":
                move = Move.parse(item)
                assert move in board.fitting(list(move.cards))[0]
                assert not move.cards or move.cards[-1] in board.fitting(list(move.cards[:-1]))[1]
            board = after(board, item)
        assert list(board.items[: len(real.history())]) == real.history(1)
    assert not board.fillings.forgotten or real.result, "the game should pass a reshuffle"


def test_only_possible_cards_and_moves_are_on_offer():
    board = board_of(f"{TABLE} grave ?,?,9c,Ad moves draw")
    assert {*unseen_cards(board.table), "?"} == set(board.cards)
    assert not {"9b", "Ar", "X"} & set(board.cards)
    board = after(board, "+2b", "pass", "draw")
    assert (board.next, board.items[-1]) == ("hidden", "+?")
    assert [str(move) for move in board.fitting([])[0]] == ["pass"]
    assert [str(move) for move in board.fitting(["4r", "2r"])[0]] == ["attack:4r,2r"]
    assert board.fitting(["Ar"]) == ([], [])
    with pytest.raises(IllegalMoveError):
        board.entered("attack:5r")


def test_a_fizzle_may_show_any_of_the_cards_that_the_graveyard_might_hold():
    board = board_of(f"{TABLE} grave {'?,' * 30}2b moves draw +2r attack:9b")
    cards = ["Kb", "Kb", "Qr", "Qr", "3b"]
    assert list(map(str, board.fitting(cards)[0])) == ["fizzle:Kb,Kb,Qr,Qr,3b"]
    assert board.fillings.allowing("fizzle:Kb,Kb,Qr,Qr,3b")


def test_a_hand_too_small_to_reply_is_not_asked():
    board = after(board_of(TABLE.replace("hand2 5", "hand2 1") + " moves draw +2b"), "attack:9b")
    assert (board.next, board.items[-1]) == ("card", "allow")
    assert History(Scoresheet(board)).undone().sheet.board.items == ("draw", "+2b")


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


def test_any_draw_may_be_unseen():
    both_known = TABLE.replace("hand2 5", "hand2 2h,3h,8s")
    board = after(board_of(f"{both_known} moves draw +2b"), "pass")
    assert board.next == "card"
    assert {"?", "Qr"} <= set(board.cards)
    board = after(board, "+?")
    assert (board.next, board.table.hands[1]) == ("hidden", ("8b", "3r", "2r", "?"))
    assert after(board, "pass", "+7b", "pass").items[-2:] == ("draw", "+?")
    own = after(board_of(f"{TABLE} moves draw"), "+?")
    assert (own.next, own.game.mover) == ("hidden", 1)


def test_the_longest_list_of_hidden_moves_has_room():
    """A risen Ace against a King, with a King token, and nearly the whole pack unseen."""
    board = board_of(
        "hand1 7 hand2 0 shrine1 Qb shrine2 Kr field1 Kr,Qb grave Ab moves draw +?", EVERY_OPTION
    )
    assert 5000 < len(board.moves) < 0.75 * LONG_MOVE_LIST["moves"].shape[0]
    assert all(map(board.fits, map(str, board.moves[::500])))


def test_any_card_that_is_known_may_lie_on_top():
    board = board_of(f"{TABLE} grave 3h,?,7h moves draw +2b attack:5b,4b allow +Jb")
    assert (board.table.grave[2:], board.tops) == (("7r", "9r", "5b", "4b"), ["5b", "9r", "7r"])
    board = after(board, "top:5b", "top:9r", "take", "allow")
    assert (board.table.grave, board.table.hands[1][0]) == (("3r", "?", "7r", "4b", "5b"), "9r")
    assert [event.card for event in board.game.events(since=5)] == ["9r", "9r"]
    assert "9♥" in board.words.steps(board.game)[-2].text
    assert not board.fits("top:3r")
    with pytest.raises(PositionError, match="above the forgotten"):
        board_of(f"{TABLE} grave 3h,?,7h moves top:3r")


def test_only_a_told_game_that_waits_for_a_move_takes_a_top():
    dealt = Game.from_position("fen seed 0 moves draw attack:7b,5b allow")
    told = dealt.view(2)
    told.play("top:7b")
    assert Game.from_position(told.position()).table().grave[-1] == "7b"
    assert told.sample(1).view(2).position() == told.position()
    assert Engine().search(told, nodes=50).move in told.legal_moves()
    drawing = Game.from_position(f"{told.position()} draw")
    for game, item in ((dealt, "top:7b"), (told, "top:Ab"), (drawing, "top:5b")):
        with pytest.raises(IllegalMoveError):
            game.play(item)


def test_pooling_averages_out_what_scatters_and_not_what_the_fillings_share():
    class Adviser:
        def __init__(self, scatter):
            self.offsets = cycle((scatter, -scatter))

        def search(self, game, **limits):
            rates = {"draw": 0.6 + next(self.offsets), "take": 0.5}
            lines = [Line(Move.parse(it), rate, 0.04, 1, (), 0.03) for it, rate in rates.items()]
            return SearchResult(tuple(lines), 2, 0.0)

    fillings = board_of(f"{TABLE} grave ?,?,2b").fillings
    steady, shaky = (pooled_search(fillings, Adviser(it), 16, None).lines[0] for it in (0, 0.02))
    assert (steady.winrate, steady.margin, steady.gap_margin) == pytest.approx((0.6, 0.04, 0.03))
    assert (shaky.winrate, shaky.margin) == pytest.approx((0.6, 0.011), abs=0.0005)
