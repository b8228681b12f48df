"""Undo and Redo, against a plain model: a list of whole boards, and a place in that list."""

import json
import random
from typing import NamedTuple

import pytest
from board_support import TABLE, board_of, entering
from gui_support import varied_move

from shrine_ai import Game, GameRecord, IllegalMoveError, Rules
from shrine_ai._board import history as history_module
from shrine_ai._board.history import History
from shrine_ai._board.saved import from_record, to_record
from shrine_ai._board.scoresheet import Scoresheet

SETUPS = [
    (f"{TABLE} grave 7h", Rules()),
    (f"{TABLE} grave 7h turn 2", Rules()),
    (TABLE, Rules(balance="once")),
    (f"{TABLE} turn 2", Rules()),
    (f"{TABLE.replace('5c', '8c')} field1 Js grave 2s,7h", Rules(heal="sum")),
    (f"{TABLE} grave ?,?,7h", Rules()),
]
PLAYED = "draw +2b attack:5b,4b allow +Jb draw +? attack:4r,2r allow +8r draw +3r pass"


class Page(NamedTuple):
    """All that a board holds."""

    setup: str
    entries: tuple


def page_of(history):
    return Page(history.sheet.board.setup_text, history.sheet.whole)


def saved_and_opened(history):
    return from_record(GameRecord.from_json(json.loads(to_record(history).to_line())))


def any_entry(board, rng):
    if board.next == "name":
        return f"name:{rng.choice(board.cards)}"
    if board.next == "card":
        return f"+{rng.choice(board.cards)}"
    if board.tops and rng.random() < 0.1:
        return f"top:{rng.choice(board.tops)}"
    move = str(varied_move(board.moves, rng))
    return move if board.fits(move) else any_entry(board, rng)


def assert_stops_where_the_rules_or_the_roles_do(sheet):
    """Plays the entries one at a time, on a game of its own."""
    board, later = sheet.fitted.board, sheet.fitted.later
    if "?" in board.setup_table.grave:
        return
    game, fitting = Game.from_position(f"fen {board.setup_table}", board.rules), 0
    for text, role in (*board.made, *later):
        if text.startswith("name:"):  # nothing is forgotten
            break
        if role and (role.phase != game.table().phase or f"p{role.player}" not in game.awaited):
            break
        try:
            game.play(text)
        except IllegalMoveError:
            break
        fitting += 1
    assert fitting == len(board.entries)


def assert_keeps_the_others(before, after, changed):
    """In their order, each with its role. Only what made itself at the end may go unnamed."""
    fitted = before.fitted.board
    own = range(fitted.chosen, len(fitted.entries))
    rest = iter(after.whole)
    for index, entry in enumerate(before.whole):
        belongs = index - 1 in changed and entry.text in ("allow", "+?")
        assert index in changed or index in own or belongs or entry in rest


def edited(sheet, rng):
    """Another sheet, and the entries that the player meant to lose."""
    here, edit = len(sheet.board.entries), rng.random()
    if edit < 0.1:
        return sheet.on(board_of(*rng.choice(SETUPS))), ()
    if edit < 0.25:
        return sheet.at(rng.randint(0, len(sheet.fitted.board.entries))), ()
    if sheet.later and edit < 0.4:
        return sheet.left_out(), (here,)
    if sheet.later and edit < 0.5:
        return Scoresheet(sheet.board).settled(), range(here, len(sheet.whole))
    if sheet.board.next == "none" or (sheet.later and edit < 0.6):
        return sheet.replayed(), ()
    text, inserted = any_entry(sheet.board, rng), edit > 0.85
    after = sheet.entered(text, inserted=inserted)
    assert after.board.entries[: here + 1] == (*sheet.board.entries, text)
    return after, () if inserted else (here,)


@pytest.mark.parametrize("seed", range(len(SETUPS)))
def test_any_row_of_edits_agrees_with_the_model(seed):
    rng = random.Random(seed)
    history = History(Scoresheet(board_of(*SETUPS[seed])).settled())
    pages, place = [page_of(history)], 0
    for _ in range(70):
        walk = rng.random()
        if walk < 0.25:
            for _ in range(min(rng.choice((1, 1, 1, 4)), place if walk < 0.15 else 0)):
                history, place = history.undone(), place - 1
            while walk >= 0.15 and history.redo and rng.random() < 0.7:
                history, place = history.redone(), place + 1
        else:
            sheet, changed = edited(history.sheet, rng)
            assert_keeps_the_others(history.sheet, sheet, changed)
            history = history.after(sheet)
            if page_of(history) != pages[place]:
                pages, place = [*pages[: place + 1], page_of(history)], place + 1
        history = saved_and_opened(history)
        assert page_of(history) == pages[place]
        assert (history.can_undo, len(history.redo)) == (place > 0, len(pages) - 1 - place)
        assert_stops_where_the_rules_or_the_roles_do(history.sheet)
    for page in reversed(pages[:place]):
        history = history.undone()
        assert page_of(history) == page
    for page in pages[1:]:
        history = history.redone()
        assert page_of(history) == page


@pytest.fixture(scope="module")
def played():
    return History(Scoresheet(board_of(f"{TABLE} grave 7h moves {PLAYED}")))


def test_a_correction_that_was_undone_is_redone(played):
    corrected = played.after(played.sheet.at(1).entered("+Qb"))
    assert corrected.undone().sheet.board.position == played.sheet.board.position
    assert corrected.undone().redone().sheet.board.entries[:3] == ("draw", "+Qb", "attack:5b,4b")


def test_an_undone_move_stays_undone_when_the_set_up_is_corrected(played):
    undone = played.undone()
    corrected = undone.after(undone.sheet.on(board_of(f"{TABLE} grave 8h")))
    assert (corrected.sheet.whole[-1].text, corrected.redo) == ("+3r", ())


def test_a_new_entry_ends_what_could_be_redone(played):
    for _ in range(5):
        played = played.undone()
    other = played.after(played.sheet.entered("fizzle:Ar,Kr,9b,2b"))
    assert (other.sheet.board.table.phase, other.sheet.later) == ("counter", ())
    with pytest.raises(IllegalMoveError, match="nothing to redo"):
        other.redone()


def test_a_look_at_an_earlier_entry_is_no_step(played):
    undone = played.undone()
    looked = undone.after(undone.sheet.at(2))
    assert looked.after(looked.sheet.replayed()).redone().sheet.whole == played.sheet.whole


def test_undo_takes_back_a_name():
    named = History(entering(Scoresheet(board_of(f"{TABLE} grave ?,?,7r")), "take", "name:Qb"))
    again = saved_and_opened(named).undone()
    assert (again.sheet.board.next, again.sheet.board.table.grave) == ("name", ("?", "?"))
    assert again.sheet.entered("name:Jr").board.table.grave == ("?", "Jr")
    assert again.redone().sheet.board.position == named.sheet.board.position


def test_the_oldest_steps_are_forgotten_and_no_entry_with_them(played, monkeypatch):
    monkeypatch.setattr(history_module, "MOST_REMEMBERED", 4)
    for card in "+Qb", "+Kb", "+7b":
        played = played.after(played.sheet.at(1).entered(card))
    oldest = played.undone().undone()
    assert (oldest.undo, oldest.sheet.board.entries[1]) == ((), "+Qb")
    assert oldest.undone().sheet.board.entries == oldest.sheet.board.entries[:-1]
