"""Slips on the analysis board, and how they are mended."""

import pytest
from board_support import TABLE, board_of, entering
from gui_support import STANDARD, decisions
from hypothesis import given, settings
from hypothesis import strategies as st

from shrine_ai import GameRecord, IllegalMoveError
from shrine_ai._board.saved import from_record, to_record
from shrine_ai._board.scoresheet import Scoresheet

PLAYED = "draw +2b attack:5b,4b allow +Jb draw +? attack:4r,2r allow +8r draw +3r pass"
ENTRIES = tuple(PLAYED.split())


def sheet_of(text):
    return Scoresheet(board_of(text))


@pytest.fixture(scope="module")
def sheet():
    return sheet_of(f"{TABLE} grave ?,?,7r moves {PLAYED}")


def test_a_wrong_card_is_changed_and_the_rest_is_kept(sheet):
    mended = sheet.at(1).entered("+Qb")
    assert mended.board.entries == ("draw", "+Qb", *ENTRIES[2:])
    assert (mended.later, mended.mending) == ((), False)
    assert "Qb" in mended.board.table.hands[0]


def test_what_no_longer_fits_waits_until_it_is_mended(sheet):
    wrong = sheet.on(board_of(f"{TABLE.replace('5c', '8c')} grave ?,?,7r"))
    assert (wrong.board.entries, wrong.later, wrong.mending) == (ENTRIES[:2], ENTRIES[2:], True)
    assert wrong.entered("attack:9b").board.entries == (*ENTRIES[:2], "attack:9b", *ENTRIES[3:])
    assert wrong.on(board_of(f"{TABLE} grave ?,?,7r")).board.entries == ENTRIES
    with pytest.raises(IllegalMoveError, match="mend"):
        wrong.at(5)


def test_the_only_move_does_not_overrule_the_one_that_was_entered(sheet):
    wrong = sheet.on(board_of("hand1 3h hand2 5 shrine1 ?,?,?,?,6s shrine2 ?,?,?,?,9d grave 7r"))
    assert (wrong.board.only_entry, wrong.later[0]) == ("pass", "attack:5b,4b")


def test_another_move_asks_for_what_it_needs_and_gives_up_what_it_does_not(sheet):
    passed = sheet.at(2).entered("pass")
    assert (passed.board.entries[-1], passed.later[0]) == ("pass", "+Jb")
    passed = passed.without_next()
    assert passed.board.entries == (*ENTRIES[:2], "pass", *ENTRIES[5:])
    attacked = entering(passed.at(2), "attack:5b,4b", "allow", "+Jb")
    assert (attacked.board.entries, attacked.later) == (ENTRIES, ())


def test_turns_that_were_missed_are_put_in(sheet):
    there = sheet.at(10)
    for entry in ("draw", "+6r", "pass", "draw"):
        there = there.entered(entry, inserted=True)
    assert there.board.entries[10:] == ("draw", "+6r", "pass", "draw", "+?")
    whole = there.entered("pass", inserted=True).replayed
    assert (whole.board.entries[-3:], whole.later) == (ENTRIES[-3:], ())


def test_after_undo_a_new_entry_plays_nothing_more_and_redo_goes_on(sheet):
    other = sheet.undone().undone().entered("+7b")
    assert (other.board.entries[-1], other.later) == ("+7b", ("pass",))
    assert other.redone().board.entries == (*ENTRIES[:-2], "+7b", "pass")


def test_undo_takes_back_a_name():
    named = entering(sheet_of(f"{TABLE} grave ?,?,7r"), "take", "name:Qb")
    again = from_record(to_record(named)).undone()
    assert (again.board.next, again.board.table.grave) == ("name", ("?", "?"))
    assert again.entered("name:Jr").board.table.grave == ("?", "Jr")
    assert again.redone().board.position == named.board.position


def test_a_name_never_slides_to_another_forgotten_card():
    named = entering(sheet_of(f"{TABLE} grave ?,?,7r"), "take", "name:Qb")
    remembered = named.on(board_of(f"{TABLE} grave ?,Qb,7r"))
    assert (remembered.board.table.grave, remembered.later) == (("?", "Qb"), ("name:Qb",))


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.integers(0, 99), st.integers(1, 20), st.data())
def test_going_back_and_forth_and_saving_lose_nothing(seed, length, data):
    game = next(it for it in decisions(seed, STANDARD) if len(it.history()) >= length)
    whole = sheet_of(game.position(1)).settled()
    there = whole.at(data.draw(st.integers(0, len(whole.board.entries))))
    there = there.undone() or there
    there = from_record(GameRecord.from_line(to_record(there).to_line()))
    assert there.has_the_entries_of(whole)
    assert there.replayed.board.position == whole.board.position
    while there.later:
        there = there.redone()
    assert there.board.position == whole.board.position
