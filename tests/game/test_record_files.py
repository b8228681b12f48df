"""Records through the public functions."""

import pytest
from gui_support import finished_record

from shrine_ai import Game, RecordError, Rules, read_records, replay, review, write_records

SHORT = Rules(turn_limit=6)


def test_records_are_written_replaced_and_appended(tmp_path):
    path, records = tmp_path / "games.jsonl", [finished_record(seed, SHORT) for seed in range(3)]
    write_records(path, records[2:], append=True)
    write_records(path, records[:1])
    path.write_text(path.read_text().strip())  # as an editor may leave it
    write_records(path, records[1:], append=True)
    assert list(read_records(path)) == records


@pytest.mark.parametrize("text", ["my notes\n", '{"version":1,"position":"fen ha'])
def test_nothing_is_appended_to_a_file_that_is_not_whole_records(tmp_path, text):
    path = tmp_path / "games.jsonl"
    path.write_text(text)
    with pytest.raises(RecordError, match="line 1"):
        write_records(path, [finished_record(0, SHORT)], append=True)
    assert path.read_text() == text


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(RecordError, match=r"cannot write .*games"):
        write_records(tmp_path / "missing" / "games.jsonl", [])


@pytest.mark.parametrize("player", [None, 2])
def test_a_replay_stops_at_every_decision_and_at_the_end(player):
    record = finished_record(1, SHORT)
    *before, last = replay(record, player)
    history = record.game().history(player)
    assert last.history() == history
    assert [len(game.history()) for game in before] == [
        index for index, item in enumerate(history) if item[0] != "+"
    ]


def test_a_game_is_reviewed_only_if_it_shows_every_card():
    game, shares = Game.from_position("fen seed 7 moves draw pass"), []
    report = review(game, nodes=1000, on_progress=shares.append)
    assert ([move["move"] for move in report["moves"]], shares[-1]) == (["draw", "pass"], 1)
    with pytest.raises(RecordError, match="hides cards"):
        review(game.view(1))
