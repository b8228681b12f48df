"""All that was entered on a board, with the place at which the player stands in it."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, takewhile

from shrine_ai._base.errors import IllegalMoveError, PositionError
from shrine_ai._board.board import Board, check_length
from shrine_ai._board.entries import NAME, SILENT, sort_of


@dataclass(frozen=True)
class Scoresheet:
    """`later` entries wait beyond the board: they were taken back, or the first does not fit.

    While the player is `mending`, they are replayed after each new entry, as far as they fit.
    """

    board: Board
    later: tuple[str, ...] = ()
    mending: bool = False

    def __post_init__(self) -> None:
        check_length(len(self.board.entries) + len(self.later))

    def entered(self, entry: str, *, inserted: bool = False) -> "Scoresheet":
        """The entry takes the place of the first later one, if both answer the same question."""
        board = self.board.entered(entry)
        if inserted:  # more may be missing, so the later ones go on waiting
            return replace(Scoresheet(board).settled(), later=self.later, mending=self.mending)
        replaces = bool(self.later) and sort_of(self.later[0]) == sort_of(entry)
        sheet = Scoresheet(board, self.later[replaces:], self.mending)
        return sheet.replayed if self.mending else sheet.settled()

    def settled(self) -> "Scoresheet":
        """With every entry made that is the only one possible."""
        board, later = self.board, self.later
        while entry := board.only_entry:
            answered = bool(later) and sort_of(later[0]) == sort_of(entry)
            if answered and later[0] not in (entry, *SILENT):
                break  # the player saw something else, and is not to be overruled
            board, later = board.entered(entry), later[answered:]
        later = tuple(dropwhile(lambda it: it in SILENT and not board.fits(it), later))
        return Scoresheet(board, later, self.mending and bool(later))

    @cached_property
    def replayed(self) -> "Scoresheet":
        """With the later entries made, up to the first that does not fit."""
        sheet = self
        while True:
            further = sheet._with_all_that_fit().settled()
            if (further.board.entries, further.later) == (sheet.board.entries, sheet.later):
                return replace(further, mending=bool(further.later))
            sheet = further

    @property
    def whole(self) -> tuple[str, ...]:
        """Every entry, wherever the player stands."""
        return self.replayed.board.entries + self.replayed.later

    def has_the_entries_of(self, other: "Scoresheet") -> bool:
        """Whether both hold the same, though the player may stand elsewhere."""
        own, its = self.board, other.board
        if (own.setup_table, own.rules, own.seat) != (its.setup_table, its.rules, its.seat):
            return False
        return own.entries + self.later == its.entries + other.later or self.whole == other.whole

    def at(self, index: int) -> "Scoresheet":
        """Before one entry of `whole`, so that it can be changed."""
        if not 0 <= index <= len(self.replayed.board.entries):
            raise IllegalMoveError("mend the entry that does not fit first")
        board = self.board.with_entries(self.whole[:index])
        return Scoresheet(board, self.whole[index:], mending=index < len(self.whole))

    def undone(self) -> "Scoresheet | None":
        """Before the last entry that was a choice, if there was one."""
        entries = self.board.entries
        for count in reversed(range(len(entries))):
            if not (board := self.board.with_entries(entries[:count])).only_entry:
                return Scoresheet(board, entries[count:] + self.later, self.mending)
        return None

    def redone(self) -> "Scoresheet":
        """After the next later entry. If that does not fit, the mending begins."""
        if not self.later:
            raise IllegalMoveError("there is nothing to redo")
        if not self.board.fits(self.later[0]):
            return self.replayed
        return Scoresheet(self.board.entered(self.later[0]), self.later[1:], self.mending).settled()

    def without_next(self) -> "Scoresheet":
        """The first later entry is left out, and the rest are replayed."""
        if not self.later:
            raise IllegalMoveError("there is no later entry to leave out")
        return Scoresheet(self.board, self.later[1:]).replayed

    def on(self, table: Board) -> "Scoresheet":
        """Every entry replayed on another set-up."""
        return Scoresheet(table, self.board.entries + self.later).replayed

    def _with_all_that_fit(self) -> "Scoresheet":
        """A name is tried alone, since it fits only where the board asks for one."""
        board, later = self.board, self.later
        if later and (board.next == "name" or later[0].startswith(NAME)):
            return Scoresheet(board.entered(later[0]), later[1:]) if board.fits(later[0]) else self
        run = tuple(takewhile(lambda entry: not entry.startswith(NAME), later))
        boards = {0: board}

        def is_refused(count: int) -> bool:
            try:
                boards[count] = board.with_entries(board.entries + run[:count])
            except (IllegalMoveError, PositionError):
                return True
            return False

        if run and is_refused(len(run)):
            bisect_left(range(len(run)), True, 1, key=is_refused)
        return Scoresheet(boards[max(boards)], later[max(boards) :])
