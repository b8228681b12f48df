"""Public values that an earlier release pickled still load."""

import pickle
from pathlib import Path

from shrine_ai import Game, IllegalMoveError, Line, Move, Rules, SearchResult

SAMPLE = Path(__file__).parents[1] / "samples" / "values-0.1.0.pickle"


def test_the_pickles_of_the_first_release():
    dealt, told, move, rules, table, result, error = pickle.loads(SAMPLE.read_bytes())
    assert rules == Rules("sum", "three", "once", 99)
    game = Game.from_position("fen seed 7 moves draw pass draw", rules)
    assert (dealt.position(), told.position()) == (game.position(), game.position(2))
    assert (move, table) == (Move.parse("dagger:Ar/4r@K"), game.table())
    assert (type(result), type(result.lines[0]), result.nodes) == (SearchResult, Line, 50)
    assert {line.move for line in result.lines} == set(game.legal_moves())
    assert (type(error), str(error)) == (IllegalMoveError, "no")
