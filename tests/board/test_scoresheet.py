"""Slips on the analysis board, and how they are mended."""

import pytest
from board_support import TABLE, board_of, entering

from shrine_ai import IllegalMoveError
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
    assert mended.later == ()
    assert "Qb" in mended.board.table.hands[0]


def test_what_no_longer_fits_waits_until_it_is_mended(sheet):
    wrong = sheet.on(board_of(f"{TABLE.replace('5c', '8c')} grave ?,?,7r"))
    assert (wrong.board.entries, wrong.later) == (ENTRIES[:2], sheet.whole[2:])
    assert wrong.entered("attack:9b").board.entries == (*ENTRIES[:2], "attack:9b", *ENTRIES[3:])
    assert wrong.on(board_of(f"{TABLE} grave ?,?,7r")).board.entries == ENTRIES
    with pytest.raises(IllegalMoveError, match="mend"):
        wrong.at(5)


def test_the_only_move_does_not_overrule_the_one_that_was_entered(sheet):
    wrong = sheet.on(board_of("hand1 3h hand2 5 shrine1 ?,?,?,?,6s shrine2 ?,?,?,?,9d grave 7r"))
    assert (wrong.board.only_entry, wrong.later[0].text) == ("pass", "attack:5b,4b")


def test_another_move_asks_for_what_it_needs_and_gives_up_what_it_does_not(sheet):
    passed = sheet.at(2).entered("pass")
    assert (passed.board.entries[-1], passed.later[0].text) == ("pass", "+Jb")
    passed = passed.left_out()
    assert passed.board.entries == (*ENTRIES[:2], "pass", *ENTRIES[5:])
    attacked = entering(passed.at(2), "attack:5b,4b", "allow", "+Jb")
    assert (attacked.board.entries, attacked.later) == (ENTRIES, ())


def test_turns_that_were_missed_are_put_in(sheet):
    there = sheet.at(10)
    for entry in ("draw", "+6r", "pass", "draw"):
        there = there.entered(entry, inserted=True)
    assert there.board.entries[10:] == ("draw", "+6r", "pass", "draw", "+?")
    whole = there.entered("pass", inserted=True).replayed()
    assert (whole.board.entries[-3:], whole.later) == (ENTRIES[-3:], ())


def test_a_take_that_is_left_out_gives_no_turn_to_the_other_player():
    taken = sheet_of(f"{TABLE} grave 3h,7h moves take allow draw +? pass draw +2b pass")
    mended = taken.at(0).left_out()
    assert (mended.board.entries, str(mended.later[0])) == ((), "draw p2 start")
    mended = entering(mended, "draw", "+8r", "pass")
    assert (mended.board.made[3:], mended.later) == (taken.board.made[2:], ())


def test_every_entry_waits_when_the_other_player_starts(sheet):
    other = sheet.on(board_of(f"{TABLE} grave ?,?,7r turn 2"))
    assert (other.board.entries, other.later) == ((), sheet.whole)
    assert entering(other, "draw", "pass").board.entries == ("draw", "+?", "pass", *ENTRIES)


def test_what_made_itself_does_not_outlive_its_cause():
    theirs = sheet_of(f"{TABLE} turn 2").settled()
    assert theirs.board.entries == ("draw", "+?")
    own = theirs.on(board_of(TABLE))
    assert (own.board.entries, own.board.next, own.later) == (("draw",), "card", ())


def test_a_turned_up_card_never_becomes_a_drawn_one():
    turned = sheet_of(f"{TABLE} grave 7h moves draw +2b attack:5b,4b allow +4r")
    drawing = entering(turned.at(2), "pass", "draw", "pass", "draw")
    assert (drawing.board.next, list(map(str, drawing.later))) == ("card", ["+4r p2 turn_up"])


def test_a_name_never_slides_to_another_forgotten_card():
    named = entering(sheet_of(f"{TABLE} grave ?,?,7r"), "take", "name:Qb")
    remembered = named.on(board_of(f"{TABLE} grave ?,Qb,7r"))
    assert remembered.board.table.grave == ("?", "Qb")
    assert list(map(str, remembered.later)) == ["name:Qb"]
