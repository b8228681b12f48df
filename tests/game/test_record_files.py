"""Records through the public functions."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from file_support import mode_of, posix, room_for, usual_umask
from gui_support import finished_record

from shrine_ai import (
    Game,
    GameRecord,
    Player,
    RecordError,
    Rules,
    read_records,
    replay,
    review,
    write_records,
)
from shrine_ai._game import record_files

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


@pytest.mark.parametrize("append", [False, True])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"players": (Player("A", limit=1000), Player("B"))}, "`limit` must be text"),
        ({"players": (Player("A"),)}, "two players"),
        ({"seed": -1}, "`seed` must be"),
        ({"times": ("slow",)}, "`times` must be"),
        ({"match": {"date": object()}}, "not JSON serializable"),
        ({"name": 7}, "`name` has the wrong form"),
    ],
)
def test_a_record_that_could_not_be_read_again_is_not_written(tmp_path, damage, cause, append):
    path, record = tmp_path / "games.jsonl", finished_record(0, SHORT)
    write_records(path, [record])
    with pytest.raises(RecordError, match=cause):
        write_records(path, [record, replace(record, **damage)], append=append)
    assert path.read_text() == record.to_line()


@pytest.mark.parametrize("append", [False, True])
def test_a_full_disk_leaves_the_file_as_it_was(tmp_path, append):
    path, record = tmp_path / "games.jsonl", finished_record(0, SHORT)
    path.write_text(text := record.to_line().strip())
    with room_for(len(text) + 100), pytest.raises(RecordError, match="cannot write"):
        write_records(path, [record] * 2, append=append)
    assert [each.read_text() for each in tmp_path.iterdir()] == [text]


@posix
@usual_umask()
@pytest.mark.parametrize("append", [False, True])
def test_a_new_file_is_private_and_an_old_one_or_a_pipe_stays_what_it_is(tmp_path, append):
    path, pipe, record = tmp_path / "games", tmp_path / "pipe", finished_record(0, SHORT)
    write_records(path, [record], append=append)
    assert mode_of(path) == 0o600
    path.chmod(0o640)
    write_records(path, [record], append=append)
    assert mode_of(path) == 0o640
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_records(pipe, [record], append=append)
        assert (pipe.is_fifo(), reader.read()) == (True, record.to_line())


def test_an_append_reads_only_what_is_new_unless_the_file_was_edited(tmp_path, monkeypatch):
    def counted(stream, name):
        for found in scan(stream, name):
            read.append(found)
            yield found

    path, record = tmp_path / "games", finished_record(0, SHORT)
    read, scan = [], record_files.scan_records
    monkeypatch.setattr(record_files, "scan_records", counted)
    for _ in range(20):
        write_records(path, [record], append=True)
    path.write_text(whole := path.read_text() + record.to_line())
    write_records(path, [record], append=True)
    assert len(read) == 1
    whole += record.to_line()
    for text, line in ((whole + "notes", 23), ("x" + whole, 1), ("x" + whole[1:], 1)):
        path.write_text(text)
        os.utime(path, (1, 1))  # since the clock of a file system is coarse
        with pytest.raises(RecordError, match=f"line {line}:"):
            write_records(path, [record], append=True)


def test_several_writers_may_append_at_once(tmp_path):
    path, record = tmp_path / "games", finished_record(0, SHORT)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: write_records(path, [record], append=True), range(40)))
    assert list(read_records(path)) == [record] * 40


def test_a_board_with_forgotten_cards_opens():
    position = "fen hand1 Ar,Kr hand2 ?,? shrine1 ?,9r shrine2 ?,5r grave ?,?,7b turn 9 moves draw"
    record = GameRecord(position, None, "unfinished", Rules(), (Player("A"), Player("B")))
    assert record.game().table().grave[2:] == ("7b",)
    assert [game.table().turn for game in replay(record)] == [9, 9]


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
