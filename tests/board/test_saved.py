"""Saved boards of every version."""

from dataclasses import replace

import pytest
from gui_support import SAMPLE

from shrine_ai import Player, ShrineError, read_records
from shrine_ai._board.saved import from_record, is_board, to_record


def sample(version):
    [record] = read_records(SAMPLE.with_name(f"board-v{version}.jsonl"))
    return record


def test_a_board_of_version_1_opens_whole_and_a_game_of_two_people_is_none():
    record = sample(1)
    sheet = from_record(record)
    assert (to_record(sheet), sheet.board.next) == (record, "hidden")
    assert sheet.board.table.grave == ("?", "?", "7r")
    assert is_board(record)
    assert not is_board(replace(record, players=(Player("A", human=True), Player("B", human=True))))


def test_a_board_of_version_2_opens_whole():
    record = sample(2)
    sheet = from_record(record)
    assert to_record(sheet).extra == record.extra
    assert sheet.board.setup_table.grave == ("?", "?", "7r")
    assert " ".join(sheet.board.entries) == (
        "take name:Qb allow draw +? attack:4r,2r allow +8r top:6b draw +3r"
    )
    assert (sheet.later, sheet.mending) == (("attack:8b", "allow", "+Jr"), True)


@pytest.mark.parametrize("version", [1, 2])
def test_a_board_opens_in_the_library(version):
    record = sample(version)
    game, board = record.game(), from_record(record).board
    assert game.history() == list(board.items)
    assert replace(game.table(), grave=board.table.grave) == board.table
    assert "?" not in game.table().grave


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        ({"version": 3, "later": 7}, "upgrade"),
        ({"later": "draw"}, "`later`"),
        ({"later": ["fly"]}, "fly"),
        ({"named": [{"place": 0, "entry": 0}]}, "do not fit"),
        ({"named": [{"place": 9, "entry": 0}]}, "do not fit"),
        ({"named": [{"place": 2, "entry": 0}] * 2}, "do not fit"),
    ],
)
def test_spoilt_notes_are_refused_with_their_cause(notes, cause):
    with pytest.raises(ShrineError, match=cause):
        from_record(replace(sample(1), extra={"board": notes}))
