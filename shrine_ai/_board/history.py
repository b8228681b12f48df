"""A scoresheet's changes. Each is one step, and Undo and Redo walk the steps."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct

from shrine_ai._base.errors import IllegalMoveError
from shrine_ai._board.board import Board
from shrine_ai._board.entries import Entry
from shrine_ai._board.scoresheet import Scoresheet
from shrine_ai._game.typed_position import TypedPosition

# Of the steps that Undo keeps, with each counted once more for every entry that it holds.
MOST_REMEMBERED = 10_000
_SETUP_WEIGHT = 10

Count = Annotated[int, Meta(ge=0)]


class Step(Struct, frozen=True, array_like=True):
    """After the first `kept` entries, `cut` of them give way to these. A set-up is a new one."""

    kept: Count
    cut: Count
    entries: tuple[str, ...] = ()
    setup: str | None = None

    def taken(self, sheet: Scoresheet) -> Scoresheet:
        whole, board = sheet.whole, sheet.fitted.board
        entries = (
            *whole[: self.kept],
            *map(Entry.read, self.entries),
            *whole[self.kept + self.cut :],
        )
        if self.setup is None:
            board = board.with_entries(board.entries[: self.kept])
        else:
            typed = TypedPosition.read(self.setup).with_items(())
            board = Board.read(typed, typed.rules(), board.seat)
        return Scoresheet(board, entries[len(board.entries) :]).fitted


@dataclass(frozen=True)
class History:
    """The next step of `undo` and of `redo` is the last."""

    sheet: Scoresheet
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()

    def after(self, sheet: Scoresheet) -> "History":
        """A change ends what could be redone. To stand at another entry is no change."""
        if sheet.has_the_entries_of(self.sheet):
            return replace(self, sheet=sheet)
        return History(sheet, _latest((*self.undo, _step_between(sheet, self.sheet))))

    @property
    def can_undo(self) -> bool:
        return self._step_back() is not None

    def undone(self) -> "History":
        if (step := self._step_back()) is None:
            raise IllegalMoveError("there is nothing to take back")
        sheet = step.taken(self.sheet)
        return History(sheet, self.undo[:-1], (*self.redo, _step_between(sheet, self.sheet)))

    def redone(self) -> "History":
        if not self.redo:
            raise IllegalMoveError("there is nothing to redo")
        sheet = self.redo[-1].taken(self.sheet)
        return History(sheet, (*self.undo, _step_between(sheet, self.sheet)), self.redo[:-1])

    def _step_back(self) -> Step | None:
        """Entries from before the first step, as in a pasted game, go back a choice at a time."""
        if self.undo:
            return self.undo[-1]
        fitted, count = self.sheet.fitted, len(self.sheet.whole)
        last = count if fitted.later else fitted.board.chosen
        return Step(last - 1, count - last + 1) if last else None


def _step_between(source: Scoresheet, target: Scoresheet) -> Step:
    old, new = source.whole, target.whole
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    setup = target.board.setup_text
    entries = tuple(map(str, new[head : len(new) - tail]))
    return Step(
        head, len(old) - head - tail, entries, None if setup == source.board.setup_text else setup
    )


def _shared(one: tuple[Entry, ...], other: tuple[Entry, ...]) -> int:
    """The length of their common start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _latest(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    weights = (1 + len(it.entries) + _SETUP_WEIGHT * bool(it.setup) for it in reversed(steps))
    return steps[-bisect_right(list(accumulate(weights)), MOST_REMEMBERED) :]
