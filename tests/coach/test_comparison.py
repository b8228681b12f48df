"""Why one move is better than another."""

import json
import pickle
import random
from itertools import islice

import pytest
from gui_support import EVERY_OPTION, STANDARD, decisions, told

from shrine_ai import Game, IllegalMoveError, SearchError, Words, compare_moves
from shrine_ai._coach.differences import FACTS
from shrine_ai._explain.phrases import PARTS


def codes(found):
    return [reason.code.removeprefix("reason.") for reason in found.reasons]


def test_a_dagger_at_the_shrine_is_told_of_the_jack_that_it_spares():
    game = told("Ar,Kb,8b,6b,4r", extra="field2 Jb")
    found = compare_moves(game, "dagger:Ar/4r@shrine", "dagger:Ar/4r@J")
    assert codes(found)[:2] == ["spares_jack", "has_jack"]
    parts = found.reasons[1].parts
    assert (parts["player"], parts["turns"]) == (2, 6)
    assert parts["this"] > parts["better"] + 10
    assert found.answer.code == "answer.steal"
    assert "steal" in [step.move.kind for step in found.line if step.player == 2]


@pytest.mark.parametrize(
    ("fields", "move", "better", "cause"),
    [
        ("5b hand2 ? shrine1 9r shrine2 5r moves draw +2b", "pass", "attack:5b", "wins"),
        (
            "5b hand2 ?,?,? shrine1 9r shrine2 5r field2 Kr moves draw +2b",
            "attack:5b",
            "attack:5b",
            "none_found",
        ),
        (
            "5b hand2 ? shrine1 9r shrine2 5r field1 Kr turn 2 moves draw +? attack:9b",
            "allow",
            "block:K",
            "loses",
        ),
        (
            "5b hand2 9b,?,? shrine1 9r,5r shrine2 ?,?,5r field1 Kr turn 2 moves draw +?"
            " attack:3b,2b",
            "allow",
            "block:K",
            "exposes_top",
        ),
    ],
)
def test_a_plain_cause_comes_first(fields, move, better, cause):
    assert codes(compare_moves(Game.from_position(f"fen hand1 {fields}"), move, better))[0] == cause


@pytest.mark.parametrize(
    ("hand", "extra", "moves", "move", "better", "cause"),
    [
        ("Ar,8b,6b,4r", "", "draw +2r", "dagger:Ar/4r@shrine", "pass", "gives_ace"),
        ("Jb,5b,4b,3r", "", "draw +2b", "attack:5b,4b", "token:Jb/2b", "makes_no_jack"),
        ("8r,5b,4b", "field1 Jr", "draw +2r", "attack:5b,4b", "steal", "skips_steal"),
        ("8b,6b,4r", "grave Jb", "", "draw", "take", "misses_prize"),
        ("Kr,Jb,Tr,8r,6r,4r,3r", "", "draw +2r pass", "discard:Jb", "discard:2r", "leaves_prize"),
        ("8b,6b,4r", "turn 2", "draw +? attack:9b", "fizzle:8b,6b,4r", "allow", "spends_hand"),
        (
            "Ar,4r",
            "field1 Jr turn 2",
            "draw +? dagger:Ab/3b@J",
            "allow",
            "parry:Ar/4r",
            "loses_jack",
        ),
    ],
)
def test_the_usual_mistakes_get_their_cause(hand, extra, moves, move, better, cause):
    found = compare_moves(told(hand, extra=extra, moves=moves), move, better)
    assert codes(found)[0] == cause
    assert 2 <= len(found.reasons) <= 3


def test_only_the_movers_view_is_read():
    game = Game.from_position("fen seed 0 moves draw")
    move, better = game.legal_moves()[:2]
    twins = [game, game.view(1), game.sample(1)]
    assert game.table().hands[1] != twins[2].table().hands[1]
    first, *others = [compare_moves(each, move, better).to_json() for each in twins]
    assert others == [first, first]


@pytest.mark.parametrize("rules", [STANDARD, EVERY_OPTION])
def test_any_two_moves_get_reasons_and_lines_that_can_be_played(rules):
    rng = random.Random(0)
    for game in islice(decisions(4, rules), 0, 200, 11):
        if not game.mover:
            continue
        moves = rng.choices(game.legal_moves(), k=2)
        found = compare_moves(game, *moves, words=Words())
        assert 1 <= len(json.loads(json.dumps(found.to_json()))["reasons"]) <= 3
        for move, line in zip(moves, (found.line, found.better_line), strict=True):
            view = game.view(game.mover)
            for step in line:
                view.play_all([step.move, *(f"+{card}" for card in step.chance)])
            assert (line[0].move, view.table()) == (move, line[-1].tables[-1])
            assert view.result or view.table().turn == game.table().turn + 6


def test_a_comparison_is_pickled_by_public_names():
    found = compare_moves(told("5b,4b"), "attack:5b,4b", "pass")
    stored = pickle.dumps(found)
    assert b"shrine_ai._" not in stored
    assert pickle.loads(stored).to_json() == found.to_json()


def test_every_fact_has_a_phrase_with_both_figures():
    for fact in FACTS:
        assert {"player", "turns", "this", "better"} <= set(PARTS[f"reason.{fact.name}"])


def test_only_legal_moves_are_compared():
    with pytest.raises(IllegalMoveError, match="'steal' is illegal"):
        compare_moves(told("5b"), "pass", "steal")
    with pytest.raises(SearchError, match="chance is next"):
        compare_moves(told("5b", moves="draw"), "pass", "pass")
