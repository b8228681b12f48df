"""Saved boards of every version."""

import json
from dataclasses import replace

import pytest
from gui_support import SAMPLE, finished_record

from shrine_ai import GameRecord, Player, ShrineError, read_records
from shrine_ai._board.saved import from_record, is_board, to_record

VERSIONS = [1, 2, 3]


def sample(version):
    [record] = read_records(SAMPLE.with_name(f"board-v{version}.jsonl"))
    return record


def texts(entries):
    return " ".join(entry.text for entry in entries)


def test_a_board_of_version_1_opens_whole():
    record = sample(1)
    history = from_record(record)
    assert (to_record(history), history.sheet.board.next) == (record, "hidden")
    assert history.sheet.board.table.grave == ("?", "?", "7r")


def test_a_board_of_version_2_opens_whole():
    sheet = from_record(to_record(from_record(sample(2)), sample(2))).sheet
    assert sheet.board.setup_table.grave == ("?", "?", "7r")
    assert texts(sheet.board.made) == (
        "take name:Qb allow draw +? attack:4r,2r allow +8r top:6b draw +3r"
    )
    assert texts(sheet.later) == "attack:8b allow +Jr"
    assert texts(sheet.entered("pass").whole[-2:]) == "pass +Jr"


def test_what_was_undone_in_version_2_waits_for_redo_alone():
    notes = {"version": 2, "named": [], "later": ["pass", "draw", "+Jr"], "mending": False}
    history = from_record(to_record(from_record(replace(sample(1), extra={"board": notes}))))
    assert history.sheet.later == ()
    assert history.redone().redone().redone().sheet.board.entries[-3:] == ("pass", "draw", "+Jr")


def test_a_board_of_version_3_opens_whole():
    record = sample(3)
    history = from_record(record)
    assert to_record(history, record).to_line() == record.to_line()
    assert list(map(str, history.sheet.later)) == ["+Jb p2 turn_up"]
    assert history.redone().sheet.later == ()
    assert texts(history.undone().sheet.whole[-3:]) == "attack:5b,4b allow +Jb"
    assert history.undone().undone().sheet.board.rules.heal == "pair"


def test_the_steps_do_not_spoil_a_position_that_was_edited_by_hand():
    record = sample(3)
    history = from_record(replace(record, position=record.position.removesuffix(" pass")))
    assert (history.undo, history.redo, texts(history.sheet.later)) == ((), (), "+Jb")


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("names", [("You", "Bob"), ("Ada", "Opponent"), ("Ada", "Bob")])
def test_the_players_may_be_renamed(version, names):
    record = replace(sample(version), players=tuple(Player(it, human=True) for it in names))
    assert is_board(record)
    assert from_record(record).sheet.has_the_entries_of(from_record(sample(version)).sheet)
    assert to_record(from_record(record), record).players == record.players


def test_a_game_of_two_people_is_no_board():
    players = Player("You", human=True), Player("Bob", human=True)
    assert not is_board(replace(finished_record(1, players=players), seed=None))


@pytest.mark.parametrize("version", [2, 3])
def test_what_a_user_adds_at_any_depth_is_kept(version):
    def parts(fields):
        notes = fields["board"]
        return fields, fields["options"], *fields["players"], notes, *notes["named"]

    fields = json.loads(sample(version).to_line())
    for number, part in enumerate(parts(fields)):
        part["mine"] = {"deep": [number]}
    record = GameRecord.from_json(fields)
    again = json.loads(to_record(from_record(record).undone(), record).to_line())
    assert [part["mine"] for part in parts(again)] == [{"deep": [it]} for it in range(6)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_board_opens_in_the_library(version):
    record = sample(version)
    game, board = record.game(), from_record(record).sheet.board
    assert game.history() == list(board.items)
    assert replace(game.table(), grave=board.table.grave) == board.table
    assert "?" not in game.table().grave


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        ({"version": 4, "later": 7}, "upgrade"),
        ({"named": [{"place": 2, "entry": 2**63}]}, "past its last"),
        ({"named": [{"place": 2**63, "entry": 0}]}, "do not fit"),
        ({"undo": [[-1, 0]]}, "`undo` must be a list of steps"),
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
