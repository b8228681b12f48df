"""Reviews: what they are allowed to know, and what they may call a mistake."""

import random
from contextlib import nullcontext
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
from gui_support import PLAYERS, finished_record

from shrine_ai import Game, Rules, read_records
from shrine_ai._coach.review import Review
from shrine_ai._game.records import GameRecord, Opening, Player, TakeOver

SHORT = Rules(turn_limit=8)
SAMPLES = Path(__file__).parents[1] / "samples" / "review"


def sample(name):
    [record] = read_records(SAMPLES / f"{name}.jsonl")
    return record


def passing_loses(_, move):
    return 0.3 if move.kind == "pass" else 0.5


def reviewed(record, **options):
    review = Review(record, **options)
    progress = list(review.run())
    assert progress == sorted(progress)
    assert progress[-1] == 1
    return review.report()


def record_of(position, rules=SHORT):
    return GameRecord.from_game(Game.from_position(position, rules), PLAYERS)


def engines(worth, noise=0.0, asked=None):
    """Engines whose searches give `worth(view, move)`, plus noise well within the margin."""

    def new_engine(seed):
        rng = random.Random(seed)

        def search(view, nodes, moves=None):
            if asked is not None:
                asked.append((view.mover, view.position()))
            spread = noise if nodes > 1 else 0.0
            lines = [
                SimpleNamespace(
                    move=move, winrate=rng.gauss(worth(view, move), spread), gap_margin=3 * spread
                )
                for move in moves or view.legal_moves()
            ]
            return SimpleNamespace(lines=sorted(lines, key=lambda line: -line.winrate))

        def start(view, nodes, moves, **_):
            found = search(view, nodes, moves)
            return nullcontext(SimpleNamespace(advance=lambda: False, result=lambda: found))

        return SimpleNamespace(start=start, net=None)

    return new_engine


def test_each_decision_is_judged_on_what_its_player_knew():
    record, asked = finished_record(1, Rules(balance="recycle", turn_limit=30)), []
    report = reviewed(record, new_engine=engines(lambda *_: 0.5, 0.05, asked))
    seen = {player: record.game().position(player) for player in (1, 2)}
    assert len(set(asked)) == len(report["moves"])
    assert all(seen[mover].startswith(position) for mover, position in asked)


def test_noise_among_equal_moves_is_no_mistake():
    for seed in range(5):
        record = finished_record(seed, Rules(turn_limit=60))
        report = reviewed(record, new_engine=engines(lambda *_: 0.5, noise=0.05))
        assert [player["mistakes"] for player in report["players"]] == [0, 0]


def test_a_real_loss_is_marked_through_the_noise():
    record = record_of("fen seed 7 moves draw pass")
    report = reviewed(record, new_engine=engines(passing_loses, noise=0.01))
    mistake = report["moves"][1]["mistake"]
    assert (mistake["grade"], mistake["loss"]) == ("blunder", pytest.approx(0.2, abs=0.05))
    assert mistake["margin"] == pytest.approx(0.0424, abs=1e-4)
    assert [player["loss"] for player in report["players"]] == [mistake["loss"], 0]
    assert mistake["better_winrate"] - mistake["winrate"] == pytest.approx(mistake["loss"])
    assert report["moves"][1]["winrate"] == mistake["winrate"]


def test_luck_is_the_cards_and_skill_is_the_choice():
    def worth(view, move):
        return 0.5 if move.kind == "draw" else 0.3 if move.kind == "pass" else 0.6

    report = reviewed(record_of("fen seed 7 moves draw pass"), new_engine=engines(worth))
    assert [move["luck"] for move in report["moves"]] == [0.1, None]
    assert [(each["luck"], each["loss"]) for each in report["players"]] == [(0.1, 0.3), (-0.1, 0)]


def test_the_real_engine_sees_a_win_thrown_away():
    fields = "hand1 5b,4b hand2 2r shrine1 3b shrine2 9r turn 7"
    report = reviewed(record_of(f"fen {fields} moves draw +8r pass"), nodes=20_000)
    mistake = report["moves"][1]["mistake"]
    assert (mistake["grade"], mistake["better"]) == ("blunder", "attack:5b,4b")
    assert "win" in mistake["reasons"][0]["text"]


def test_a_game_without_moves_has_an_empty_review():
    report = reviewed(record_of("fen seed 7"))
    assert (report["moves"], report["outcome"]) == ([], "Unfinished.")


def test_both_chances_of_a_mistake_and_its_loss_are_one_estimate():
    report = reviewed(sample("over-100"), nodes=10_000)
    marked = [move for move in report["moves"] if move["mistake"]]
    assert any((move["turn"], move["mistake"]["better"]) == (57, "take") for move in marked)
    for move in marked:
        assert move["winrate"] + move["mistake"]["loss"] == pytest.approx(move["before"])
        assert move["before"] == move["mistake"]["better_winrate"] <= 1


def test_the_account_adds_up_and_a_jack_out_of_the_other_hand_explains_a_fall():
    report = reviewed(sample("game1"), nodes=10_000)
    for player, result in zip(report["players"], (0, 1), strict=True):
        terms = player["account"]
        assert terms.pop("result") == result
        assert sum(terms.values()) == pytest.approx(result, abs=1e-9)
    [swing] = report["moves"][4]["swings"]
    assert (swing["player"], swing["cause"]) == (1, "shown")
    assert swing["change"] < -0.1
    assert "could not count on J♥" in swing["text"]


@pytest.mark.parametrize("seed", range(3))
def test_every_large_step_of_either_line_has_a_cause(seed):
    record = finished_record(seed, Rules(balance="recycle", turn_limit=20))
    moves = reviewed(record, new_engine=engines(lambda *_: 0.5, noise=0.08))["moves"]
    end = {"p1win": 1, "p2win": 0, "draw": 0.5}[record.result]
    for seat, last in ((1, end), (2, 1 - end)):
        own = [move for move in moves if move["player"] == seat]
        line = [0.5, *(move[key] for move in own for key in ("before", "winrate")), last]
        steps = sorted(round(after - before, 4) for before, after in pairwise(line))
        told = [it["change"] for move in moves for it in move["swings"] if it["player"] == seat]
        assert told
        assert sorted(told) == [step for step in steps if abs(step) >= 0.1]


def test_a_resignation_is_a_term_of_its_own():
    game = Game.from_position("fen seed 7 moves draw pass")
    record = GameRecord.from_game(game, PLAYERS, loser=1)
    terms = reviewed(record, new_engine=engines(passing_loses))["players"][0]["account"]
    assert {name: term for name, term in terms.items() if term} == {
        "start": 0.5,
        "own_mistakes": -0.2,
        "ending": -0.3,
    }


def test_an_old_record_charges_nobody_with_what_came_before_the_take_over():
    report = reviewed(sample("played-on-from-match"), nodes=5000)
    assert [move["item"] for move in report["moves"] if move["take_over"]] == [316]
    marked = [move for move in report["moves"] if move["mistake"] and move["player"] == 2]
    earlier = [move for move in marked if move["item"] < 316]
    assert earlier
    assert {(move["made_by"], move["maker"]) for move in earlier} == {("earlier", None)}
    assert report["players"][1]["mistakes"] == len(marked) - len(earlier) > 0
    assert report["players"][1]["choices"] == 4


@pytest.mark.parametrize(
    ("marks", "maker", "charged"),
    [
        ({}, ("player", "Human"), 1),
        ({"automatic": (2,)}, ("table", None), 0),
        ({"opening": Opening(3, [[], []])}, ("opening", None), 0),
        ({"take_overs": (TakeOver(3, (Player("Bot"), PLAYERS[1])),)}, ("earlier", "Bot"), 0),
        ({"take_overs": (TakeOver(2, (Player("Bot"), PLAYERS[1])),)}, ("player", "Human"), 1),
        ({"take_overs": (TakeOver(3, PLAYERS),)}, ("player", "Human"), 1),
    ],
)
def test_a_move_belongs_to_whoever_made_it(marks, maker, charged):
    record = replace(record_of("fen seed 7 moves draw pass"), **marks)
    report = reviewed(record, new_engine=engines(passing_loses))
    passed, human = report["moves"][1], report["players"][0]
    assert (passed["made_by"], passed["maker"]) == maker
    assert (human["choices"], human["mistakes"], len(human["habits"])) == (charged,) * 3
    assert human["costliest"] == [1] * charged
    assert human["account"]["other_mistakes"] == (-0.2 if maker[0] in ("table", "earlier") else 0)
