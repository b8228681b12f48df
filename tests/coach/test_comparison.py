"""Why one move is better than another."""

import json
import pickle
import random
import re
import runpy
from itertools import islice
from pathlib import Path

import pytest
from gui_support import EVERY_OPTION, STANDARD, decisions, told

from shrine_ai import Game, IllegalMoveError, SearchError, Words, compare_moves, read_records

ROOT = Path(__file__).parents[2]
PHRASES = json.loads((ROOT / "shrine_ai/_explain/english.json").read_bytes())["phrases"]
is_true = runpy.run_path(ROOT / "benchmarks/cause_claims.py")["is_true"]


def codes(found):
    return [reason.code.split(".")[1] for reason in found.reasons]


def test_a_dagger_at_the_shrine_is_told_of_the_jack_that_it_spares():
    game = told("Ar,Kb,8b,6b,4r", extra="field2 Jb")
    found = compare_moves(game, "dagger:Ar/4r@shrine", "dagger:Ar/4r@J")
    assert codes(found)[:2] == ["spares_jack", "has_jack"]
    parts = found.reasons[1].parts
    assert (parts["player"], parts["turns"]) == (2, 6)
    assert parts["high"] > parts["low"] + 10
    assert [parts[it].parts["target"] for it in ("more", "less")] == ["shrine", "J"]
    assert found.answer.code == "threat.steal"
    assert "steal" in [step.move.kind for step in found.line if step.player == 2]


@pytest.mark.parametrize(
    ("fields", "move", "better", "cause"),
    [
        ("5b hand2 ? shrine1 9r shrine2 5r moves draw +2b", "pass", "attack:5b", "wins"),
        (
            "5b hand2 ?,?,? shrine1 9r shrine2 5r field2 Kr moves draw +2b",
            "attack:5b",
            "attack:5b",
            "none",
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
        ("8b,6b,4r", "grave Jb", "", "draw", "take", "misses_jack"),
        ("Kr,Jb,Tr,8r,6r,4r,3r", "", "draw +2r pass", "discard:Jb", "discard:2r", "leaves_prize"),
        ("8b,6b,4r", "turn 2", "draw +? attack:9b", "fizzle:8b,6b,4r", "allow", "costly_fizzle"),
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
    assert len(found.reasons) == 2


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
    for game in islice(decisions(4, rules), 0, 200, 5):
        if not game.mover:
            continue
        moves = rng.choices(game.legal_moves(), k=2)
        found = compare_moves(game, *moves, words=Words())
        first, view = found.reasons[0], game.view(game.mover)
        assert first.code.startswith("count.") or is_true(view, *moves, first), first
        assert all(it.code and "null" not in it.text for it in (*found.reasons, found.answer) if it)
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


def test_every_sentence_names_a_move_and_every_count_gives_both_figures():
    for code, text in PHRASES.items():
        if code.startswith(("cause.", "count.", "threat.")):
            assert "{move}" in text or "{more}" in text
            assert not re.search(r"\. |this move|better one", text, re.IGNORECASE), code
        if code.startswith("count.") and code != "count.none":
            assert all(f"{{{part}}}" in text for part in ("more", "less", "turns", "high", "low"))


def test_every_cause_has_its_phrase_and_its_claim():
    source = (ROOT / "shrine_ai/_kernels/coach/causes.py").read_text()
    claims = re.findall(
        r'^        "(\w+)": ', (ROOT / "benchmarks/cause_claims.py").read_text(), re.M
    )
    causes = {code.removeprefix("cause.") for code in PHRASES if code.startswith("cause.")}
    assert (
        set(re.findall(r'"([a-z_]+)"', source)) - {"card", "total", "action"}
        == causes
        == set(claims)
    )


@pytest.mark.parametrize(
    ("name", "item", "better", "cause"),
    [
        ("coach-parry", 89, "allow", "spends_dagger"),
        ("coach-parry", 117, "token:Ar/2r", "no_ace_token"),
        ("coach-take", 110, "draw", "delays_steal"),
        ("game1", 55, "dagger:Ab/6b@J", "spares_jack"),
        ("coach-fizzle", 7, "allow", "costly_fizzle"),
    ],
)
def test_mistakes_that_once_got_only_figures_or_a_circle_get_a_cause(name, item, better, cause):
    [record] = read_records(ROOT / f"tests/samples/review/{name}.jsonl")
    game = record.game().until(item)
    view, move = game.view(game.mover), record.game().history()[item]
    found = compare_moves(view, move, better)
    assert codes(found)[0] == cause
    assert is_true(view, move, better, found.reasons[0])
    assert not any(
        it.code == "count.can_fizzle" and it.parts["player"] == game.mover
        for it in found.reasons
        if "fizzle" in move
    )


def test_a_pass_against_an_attack_on_the_last_card_is_told_the_chance_to_win_at_once():
    fields = "hand1 Jb,5b,4b hand2 ?,? shrine1 ?,?,7r shrine2 9r field2 Jr moves draw +Ab"
    [reason] = compare_moves(
        Game.from_position(f"fen {fields}"), "pass", "dagger:Ab/4b@shrine"
    ).reasons
    assert (reason.code, reason.parts["this"]) == ("cause.may_win", 0)
    assert 80 < reason.parts["better"] < 100


@pytest.mark.parametrize(
    ("hand", "move", "better"),
    [("8r,6r,5b,4b", "attack:5b,4b", "pass"), ("Jb,5b,4b,3r", "pass", "token:Jb/4b")],
)
def test_an_answer_that_changes_nothing_is_not_told(hand, move, better):
    assert compare_moves(told(hand), move, better).answer is None


def test_a_count_starts_with_the_move_that_gives_more_of_it():
    count = compare_moves(told("8r,5b,4b", extra="field1 Jr"), "pass", "steal").reasons[1]
    assert count.parts["high"] > count.parts["low"]
    assert count.text.startswith("Stealing" if count.parts["player"] == 1 else "Passing")


def test_a_move_that_would_cover_an_ace_says_so():
    game = told("9b,6b,4r,3r,8b,8r", extra="grave Ab")
    cause = compare_moves(game, "pass", "attack:9b").reasons[0]
    assert (cause.code, cause.parts["card"]) == ("cause.uncovered", "Ab")


def test_moves_that_differ_only_in_their_cost_are_told_apart():
    found = compare_moves(told("Jb,Ab,5b,3r"), "token:Jb/Ab", "token:Jb/5b")
    assert found.reasons[0].text.startswith("Making J♠ a token (paying A♠) ")
    assert "making J♠ a token (paying 5♠) keeps it" in found.reasons[0].text


def test_only_legal_moves_are_compared():
    with pytest.raises(IllegalMoveError, match="'steal' is illegal"):
        compare_moves(told("5b"), "pass", "steal")
    with pytest.raises(SearchError, match="chance is due"):
        compare_moves(told("5b", moves="draw"), "pass", "pass")
