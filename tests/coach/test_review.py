"""Reviews: what they are allowed to know, and what they may call a mistake."""

import random
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from gui_support import PLAYERS, finished_record

from shrine_ai import Engine, Game, Rules, ShrineError, Words, read_records, review
from shrine_ai._coach.review import Review
from shrine_ai._coach.review_text import review_text
from shrine_ai._engine.searchers import Searchers
from shrine_ai._game.game import block_of
from shrine_ai._game.move import move_of
from shrine_ai._game.records import GameRecord, Opening, Player, TakeOver
from shrine_ai._kernels.coach.verdicts import SETTLING
from shrine_ai._seam import coaching
from shrine_ai._seam.coaching import CERTAIN, REVIEW
from shrine_ai._seam.memory import Block
from shrine_ai._seam.texts import run

SHORT = Rules(turn_limit=8)
SAMPLES = Path(__file__).parents[1] / "samples" / "review"


def sample(name):
    [record] = read_records(SAMPLES / f"{name}.jsonl")
    return record


def passing_loses(move):
    return (0.3 if move.kind == "pass" else 0.5), 0.5


def reviewed(record, chances=None, margin=0.0, **options):
    """`chances` gives a move's own and its rival's, in place of what the searches find."""
    work = Review(record, **({"nodes": 1} | options))
    progress = []
    for done in work.slices():
        progress.append(done)
        if chances and work.block.record["stage"] == SETTLING:
            for verdict in work.verdicts:
                own, rival = (round(CERTAIN * it) for it in chances(move_of(int(verdict["move"]))))
                verdict["chance"], verdict["rival_chance"] = own, rival
                verdict["is_checked"], verdict["margin"] = True, CERTAIN * margin
    assert progress == sorted(progress)
    assert progress[-1] == 1
    return work.report()


def record_of(position, rules=SHORT):
    return GameRecord.from_game(Game.from_position(position, rules), PLAYERS)


def test_each_decision_is_judged_by_a_search_of_what_its_player_knew():
    record = finished_record(1, Rules(balance="recycle", turn_limit=12))
    work, engine = Review(record, nodes=2000), Engine(seed=1)
    list(work.run())
    pairs = zip(work.verdicts, work.report()["moves"], strict=True)
    screened = [move for verdict, move in pairs if not verdict["is_checked"]]
    assert len(screened) > 20
    for move in screened:
        view = work.game.until(move["item"]).view(move["player"])
        lines = engine.search(view, nodes=20, infinite=True).lines
        [line] = (line for line in lines if str(line.move) == move["move"])
        assert move["winrate"] == pytest.approx(line.winrate, abs=1e-4)


@pytest.mark.parametrize(("margin", "grade"), [(0.19, "blunder"), (0.21, None)])
def test_a_loss_is_marked_only_beyond_its_margin(margin, grade):
    report = reviewed(record_of("fen seed 7 moves draw pass"), passing_loses, margin)
    assert (report["moves"][1]["mistake"] or {}).get("grade") == grade
    assert [player["loss"] for player in report["players"]] == [0.2 * bool(grade), 0]


def test_the_engines_own_play_gets_no_large_mistake_from_the_noise_of_a_short_search():
    game, engine = Game.from_seed(3, Rules(turn_limit=20)), Engine()
    while game.mover:
        game.play(engine.search(game, nodes=300).move)
    moves = review(game, nodes=3000)["moves"]
    assert len(moves) > 40
    assert all(move["mistake"]["loss"] < 0.06 for move in moves if move["mistake"])


def test_luck_is_the_cards_and_skill_is_the_choice():
    def chances(move):
        return (0.5, 0.5) if move.kind == "draw" else (0.3, 0.6)

    report = reviewed(record_of("fen seed 7 moves draw pass"), chances)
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
    rng = random.Random(seed)
    moves = reviewed(record, lambda _: (rng.gauss(0.5, 0.08), rng.gauss(0.5, 0.08)), 0.1)["moves"]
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
    terms = reviewed(record, passing_loses)["players"][0]["account"]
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
    report = reviewed(record, passing_loses)
    passed, human = report["moves"][1], report["players"][0]
    assert (passed["made_by"], passed["maker"]) == maker
    assert (human["choices"], human["mistakes"], len(human["habits"])) == (charged,) * 3
    assert human["costliest"] == [1] * charged
    assert human["account"]["other_mistakes"] == (-0.2 if maker[0] in ("table", "earlier") else 0)


@pytest.mark.parametrize(("earlier", "reader"), [(PLAYERS, 1), ((Player("Bot"), PLAYERS[1]), None)])
def test_you_is_said_only_to_one_who_made_all_the_moves_of_the_seat(earlier, reader):
    record = replace(record_of("fen seed 7 moves draw pass"), take_overs=(TakeOver(2, earlier),))
    assert Review(record, speaks_to_human=True).reader == reader
    report = reviewed(record, passing_loses, speaks_to_human=True)
    texts = report["moves"][1]["text"], report["players"][0]["habits"][0]["text"]
    assert [text.split()[0] for text in texts] == ["You" if reader else "Player"] * 2


def test_all_that_a_review_says_has_phrases_and_follows_the_language():
    def phrases_in(told):
        if isinstance(told, dict) and "code" in told:
            yield told
        for each in told.values() if isinstance(told, dict) else told * isinstance(told, list):
            if isinstance(each, dict | list):
                yield from phrases_in(each)

    work = Review(sample("game1"), nodes=4000)
    list(work.run())
    codes = {phrase["code"] for phrase in phrases_in(work.report())}
    assert {"outcome", "step", "title", "swing", "habit", "cause"} < {
        it.split(".")[0] for it in codes
    }
    told = work.report(Words(1, language={"version": 1, "phrases": dict.fromkeys(codes, "~")}))
    marked = [move["mistake"] for move in told["moves"] if move["mistake"]]
    texts = [told["outcome"], *(it["text"] for it in told["players"][0]["habits"])]
    texts += [it["text"] for move in told["moves"] for it in (move, *move["swings"])]
    texts += [text for it in marked for text in (it["better_text"], it["reasons"][0]["text"])]
    assert set("".join(texts)) == {"~", " "}


TABLE = "hand2 2b,3b,4b,6r,8r shrine1 2r,3r,4r,5r,7r shrine2 Tb,Tr,Qb,Qr,9r"


@pytest.mark.parametrize(
    ("fields", "moves", "cause"),
    [
        ("hand1 8b,6b,5b grave Jb", "take", "cause.misses_jack"),
        ("hand1 Ar,Kr field1 Jb turn 2", "draw +Ab dagger:Ab/2b@J parry:Ar/Kr", "cause.loses_jack"),
        ("hand1 8b,6b,5b field1 Jr", "draw +Kb steal", None),
        ("hand1 8b,6b,5b grave Kb", "draw", None),
    ],
)
def test_the_only_good_move_is_marked_unless_it_is_the_obvious_one(fields, moves, cause):
    report = reviewed(record_of(f"fen {fields} {TABLE} moves {moves}", Rules()), nodes=20_000)
    move, player, text = report["moves"][-1], report["players"][0], review_text(report, False)
    assert (move["good"] and move["good"]["reasons"][0]["code"], move["mistake"]) == (cause, None)
    assert player["finest"] == [len(report["moves"]) - 1] * bool(cause)
    assert text.split("\n\n")[1].startswith("Player 1's best find") == bool(cause)


def test_every_mistake_is_explained_however_many_there_are():
    won = "hand1 5b hand2 - shrine1 2b,3b,6b,7b,9b shrine2 5r"
    game = Game.from_position(f"fen {won}", Rules(turn_limit=180)).sample(1)
    while game.mover:
        moves = game.legal_moves()
        game.play(next((it for it in moves if it.kind in ("draw", "pass")), moves[0]))
    marked = [move["mistake"] for move in review(game, nodes=1)["moves"] if move["mistake"]]
    assert len(marked) > 120
    assert all(mistake["reasons"] for mistake in marked)


def test_habits_name_the_jack_and_the_text_explains_its_figures():
    report = reviewed(sample("coach-own"), nodes=10_000)
    habit, text = report["players"][0]["habits"][0], review_text(report, False)
    assert (habit["habit"], habit["rule"]) == ("missed_jack", "make-jack")
    assert report["moves"][1]["mistake"]["habit"] == "missed_jack"  # a Queen was played
    assert f"{habit['text']} (docs/playing-well.md#make-jack)" in text
    assert "if both sides play their best" in text
    assert "losses can pass 100 points" in text


@pytest.mark.parametrize(
    ("position", "threads", "nodes", "code"),
    [
        ("fen seed 7 moves draw", 1, 100, "forbidden"),
        ("fen hand1 5b hand2 ? shrine1 9r shrine2 5r", 1, 100, "bad_record"),
        ("fen hand1 5b hand2 4b shrine1 9r shrine2 5r", 1, 0, "bad_search"),
        ("fen hand1 5b hand2 4b shrine1 9r shrine2 5r", 2, 100, "bad_search"),
    ],
)
def test_a_host_is_refused_what_cannot_be_reviewed(position, threads, nodes, code):
    game, engine = block_of(Game.from_position(position)), Searchers(1, 1).memory
    engine["threads"] = engine["hash_mb"] = threads
    with pytest.raises(ShrineError) as refusal:
        run(coaching.begin_review, Block(REVIEW, 10_000), game, engine, nodes, True)
    assert refusal.value.code == code
