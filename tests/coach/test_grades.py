"""Far behind or ahead, a move is judged by odds, and by what it ends at once."""

import pytest

from shrine_ai import Engine, Game, analyse, review
from shrine_ai._coach.grades import Chance, grade_of
from shrine_ai._gui.hints import hint, warnings

LAST_CARD = (
    "fen hand1 3r,5b hand2 9b,2r,4r,6r,8r field1 Kr shrine1 9r shrine2 2b,3b,6b,7b,4r turn 2 "
    "moves draw +Tr attack:9b"
)
SURE_WIN = "fen hand1 9r,5b,Jr,Qr,Ar hand2 - shrine1 2b,3b,6b,7b,9b shrine2 5r moves draw +2r"


@pytest.mark.parametrize(
    ("played", "better", "grade"),
    [
        (0.03, 0.10, "blunder"),
        (0.90, 0.97, "blunder"),
        (0.04, 0.08, "mistake"),
        (0.06, 0.09, "inaccuracy"),
        (0.45, 0.52, "mistake"),
        (0.001, 0.01, None),
    ],
)
def test_odds_count_where_few_points_are_left(played, better, grade):
    assert grade_of(Chance(played), Chance(better), is_proven=True) == grade
    assert grade_of(Chance(played), Chance(better), is_proven=False) is None


def test_a_move_that_loses_at_once_is_a_blunder_however_hopeless_the_game():
    view = Game.from_position(LAST_CARD).view(1)
    lines = analyse(view, nodes=200)
    assert lines[0].winrate < 0.02
    assert warnings(view, lines) == {
        "allow": "It loses the game at once, and another move does not."
    }
    assert [line.worse for line in hint(view, Engine())] == [False, True]
    mistake = review(Game.from_position(f"{LAST_CARD} allow"), nodes=2000)["moves"][-1]["mistake"]
    assert (mistake["grade"], mistake["better"]) == ("blunder", "block:K")


def test_a_review_names_a_sure_win_that_was_missed_however_safe_the_game():
    report = review(Game.from_position(f"{SURE_WIN} pass"), nodes=2000)
    mistake = report["moves"][-1]["mistake"]
    assert (mistake["grade"], mistake["better_winrate"]) == ("mistake", 1)
    assert mistake["loss"] < 0.02
    assert "wins the game at once" in mistake["reasons"][0]["text"]
    assert report["players"][0]["mistakes"] == 1
    won = review(Game.from_position(f"{SURE_WIN} attack:5b allow"), nodes=2000)
    assert not any(move["mistake"] for move in won["moves"])
