"""`shrine-ai analyse` on records, and what it prints."""

from pathlib import Path

import pytest
from match_support import invoke, summary_of

from shrine_ai import Engine, Game, GameRecord, Player, analyse, read_records

GAME = Path(__file__).parents[1] / "samples" / "review" / "game1.jsonl"
QUICK = ("--nodes", 200)


def test_a_turn_of_a_record_is_its_movers_view_of_the_action():
    [record] = read_records(GAME)
    view = record.game().view(2).until(6)
    report = summary_of("analyse", GAME, "--turn", 2, *QUICK)
    assert report.pop("played") == "token:Jr/7r"
    assert report == summary_of("analyse", view.position(), *QUICK)
    reply = summary_of("analyse", GAME, "--turn", 2, "--choice", 3, *QUICK)
    assert (reply["player"], reply["played"]) == (1, "allow")


def test_the_table_is_drawn_as_the_mover_saw_it():
    for words in (
        (GAME, "--turn", 1),
        ("seed 214935584654156502667008080539486825273 moves draw",),
    ):
        text = invoke("analyse", *words, *QUICK).stdout
        assert [line.split() for line in text.splitlines()[:5]] == [
            ["Player", "2", "shrine", "##", "##", "##", "##", "10♥", "field", "-"],
            ["hand", "##", "##", "##", "##", "##"],
            ["Turn", "1", "deck", "31", "graveyard", "empty"],
            ["Player", "1", "shrine", "##", "##", "##", "##", "6♥", "field", "-"],
            ["hand", "K♥", "8♠", "8♥", "8♥", "6♠", "5♥"],
        ]


def test_an_unfinished_record_is_analysed_where_it_stands(tmp_path):
    game = Game.from_position("fen seed 7 moves draw")
    path = tmp_path / "game"
    path.write_text(GameRecord.from_game(game, (Player("a"), Player("b"))).to_line())
    assert summary_of("analyse", path, *QUICK) == summary_of("analyse", game.position(1), *QUICK)


@pytest.mark.parametrize(
    "flags", [("--moves", "Pass, token:Kh/5d"), ("--moves", "token:Kr/5r", "--moves", "pass")]
)
def test_moves_confines_the_search(flags):
    report = summary_of("analyse", GAME, "--turn", 1, *flags, *QUICK)
    assert {line["move"] for line in report["moves"]} == {"pass", "token:Kr/5r"}


def test_moves_with_a_number_lists_the_best_few():
    whole = summary_of("analyse", GAME, "--turn", 1, *QUICK)["moves"]
    assert summary_of("analyse", GAME, "--turn", 1, "--moves", 2, *QUICK)["moves"] == whole[:2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((GAME,), "name a turn with --turn"),
        ((GAME, "--turn", 99), "turns 1 to 44"),
        ((GAME, "--turn", 1, "--choice", 4), "turn 1 has 3 moves"),
        ((GAME, "--choice", 1), "needs --turn"),
        ((GAME, "--turn", 1, "--game", 2), "no game 2"),
        ((GAME, "--turn", 1, "--moves", "steal"), "illegal"),
        ((GAME, "--turn", 1, "--moves", 0), "a number from 1"),
        ((GAME, "--turn", 1, "--heal", "sum"), "rules of its own"),
        (("missing.jsonl",), "cannot open"),
    ],
)
def test_what_is_wrong_is_named(words, cause):
    result = invoke("analyse", *words)
    assert result.exit_code
    assert cause in result.stderr


def test_a_low_levels_lines_are_best_first_whatever_it_would_play():
    game, engine = Game.from_position("fen seed 0 moves draw"), Engine(level=1)
    lines = analyse(game, engine, nodes=1)
    assert lines[0].move != str(engine.search(game, nodes=1).move)
    assert [line.winrate for line in lines] == sorted((it.winrate for it in lines), reverse=True)
    assert not lines[0].worse


def test_each_move_but_the_best_has_its_reasons():
    best, *others = summary_of("analyse", GAME, "--turn", 1, *QUICK)["moves"]
    assert "reasons" not in best
    assert all(line["reasons"][0]["code"].startswith(("cause.", "count.")) for line in others)
    won = "hand1 5b,4b hand2 ? shrine1 3b shrine2 9r moves draw +8r"
    [reason] = summary_of("analyse", won, *QUICK)["moves"][1]["reasons"]
    assert reason["text"] in invoke("analyse", won, *QUICK).stdout
