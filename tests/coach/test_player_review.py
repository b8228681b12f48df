import json
from dataclasses import replace

import pytest
from match_support import invoke, summary_of

from shrine_ai import Game
from shrine_ai._game.records import GameRecord, Opening, Player

# Player 1 passes with the winning attack in hand, and player 2 then has one too.
BLUNDER = "fen hand1 5b hand2 9b shrine1 9r shrine2 5r moves draw +2r pass draw +3r attack:9b allow"
RECORD = GameRecord.from_game(Game.from_position(BLUNDER), (Player("Bot"), Player("Rival")))


@pytest.fixture
def games(tmp_path):
    others = replace(RECORD, players=(Player("Third"), Player("Rival")))
    given = replace(RECORD, opening=Opening(3, [[], []]))
    path = tmp_path / "games.jsonl"
    path.write_text("".join(each.to_line() for each in (others, RECORD, given, RECORD)))
    return path


def test_a_players_mistakes_are_summed_by_kind_with_positions_to_paste(games):
    report = summary_of("review", games, "--player", "Bot", "--nodes", 1000)
    assert (report["games"], report["mistakes"], report["grades"]["blunder"]) == (3, 2, 2)
    assert [(kind["played"], kind["better"]) for kind in report["kinds"]] == [("pass", "attack")]
    assert [worst["game"] for worst in report["worst"]] == [2, 4]
    position = report["worst"][0]["position"]
    assert "hand2 ? " in position
    assert "attack:5b" in map(str, Game.from_position(position).legal_moves())
    text = invoke("review", games, "--player", "Bot", "--nodes", 1000).stdout
    assert "pass instead of attack" in text
    assert report["worst"][0]["reasons"][0]["text"] in text
    assert f"\nposition {position}\n" in text


def test_the_other_players_mistakes_do_not_count_and_a_cut_game_is_left_out(games):
    games.write_text(games.read_text()[:-30])
    result = invoke("review", games, "--player", "Rival", "--nodes", 1000, "--json")
    assert (json.loads(result.stdout)["games"], json.loads(result.stdout)["mistakes"]) == (3, 0)
    assert "cut off" in result.stderr


def test_an_unknown_player_is_refused_with_the_names_that_there_are(games):
    assert "it has 'Third', 'Rival', 'Bot'" in invoke("review", games, "--player", "bot").stderr
    assert invoke("review", games, "--player", "Bot", "--game", 1).exit_code == 2


def test_an_engine_is_found_by_the_command_that_named_it_to_the_match(games):
    players = (Player("Shrine level 3", command="shrine:3"), Player("Other", command="./bot"))
    twins = (Player("One", command="./bot"), players[0])
    games.write_text("".join(replace(RECORD, players=it).to_line() for it in (players, twins)))
    report = summary_of("review", games, "--player", "shrine:3", "--nodes", 1000)
    assert (report["games"], report["mistakes"]) == (2, 1)
    assert report["habits"][0]["text"].startswith("Shrine:3 missed a chance to strike at the")
    assert (report["level"], report["level_margin"]) == (None, None)
    assert "several players './bot'" in invoke("review", games, "--player", "./bot").stderr


def test_a_game_has_its_number_in_the_match_wherever_it_stands(games):
    lines = [
        replace(RECORD, players=(Player(f"Bot {index + 1}"), Player("Bot")), match={"game": index})
        for index in (1, 3, 0)
    ]
    games.write_text("".join(record.to_line() for record in lines))
    for number in (1, 2, 4):
        report = summary_of("review", games, "--game", number, "--nodes", 1000)
        assert report["players"][0]["name"] == f"Bot {number}"
    assert "so there is no game 3" in invoke("review", games, "--game", 3).stderr
    assert "This is game 2" in invoke("review", games, "--nodes", 1000).stderr
    report = summary_of("review", games, "--player", "Bot 1", "--nodes", 1000)
    assert report["worst"][0]["game"] == 1


def test_a_review_prints_each_mistakes_reasons_table_and_position(games):
    mistake = summary_of("review", games, "--nodes", 1000)["moves"][1]["mistake"]
    text = invoke("review", games, "--nodes", 1000).stdout
    assert mistake["reasons"][0]["text"] in text
    assert "hand   5♠ 2♥" in text
    assert f"\nposition {mistake['position']}\n" in text
