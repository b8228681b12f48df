"""Reviews: what they are allowed to know, and what they may call a mistake."""

import random
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from gui_support import PLAYERS, finished_record

from shrine_ai import Game, Rules
from shrine_ai._game.records import GameRecord
from shrine_ai._review.review import Review

SHORT = Rules(turn_limit=8)


def reviewed(record, **options):
    review = Review(record, **options)
    progress = list(review.run())
    assert progress == sorted(progress)
    assert progress[-1] == 1
    return review.report()


def record_of(position, rules=SHORT):
    return GameRecord.from_game(Game.from_position(position, rules), PLAYERS)


def engines(worth, noise=0.0, asked=None):
    """Engines whose searches give `worth(view, move)`, plus noise with an honest margin."""

    def new_engine(seed):
        rng = random.Random(seed)

        def search(view, nodes, moves=None):
            if asked is not None:
                asked.append((view.mover, view.position()))
            spread = noise if nodes > 1 else 0.0
            lines = [
                SimpleNamespace(
                    move=move, winrate=rng.gauss(worth(view, move), spread), margin=1.96 * spread
                )
                for move in moves or view.legal_moves()
            ]
            return SimpleNamespace(lines=sorted(lines, key=lambda line: -line.winrate))

        def start(view, budget, moves):
            found = search(view, budget.nodes, moves)
            return nullcontext(SimpleNamespace(advance=lambda: False, result=lambda: found))

        return SimpleNamespace(_start=start)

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
    def worth(_, move):
        return 0.3 if move.kind == "pass" else 0.5

    record = record_of("fen seed 7 moves draw pass")
    report = reviewed(record, new_engine=engines(worth, noise=0.01))
    mistake = report["moves"][1]["mistake"]
    assert (mistake["grade"], mistake["loss"]) == ("blunder", pytest.approx(0.2, abs=0.05))
    assert mistake["margin"] == pytest.approx(0.0277, abs=1e-4)
    assert [player["loss"] for player in report["players"]] == [mistake["loss"], 0]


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


def test_a_game_without_moves_has_an_empty_review():
    report = reviewed(record_of("fen seed 7"))
    assert (report["moves"], report["outcome"]) == ([], "Unfinished.")
