"""All that was entered on a board, with the place at which the player stands in it."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from shrine_ai._base.errors import IllegalMoveError, PositionError
from shrine_ai._board.board import Board, check_length
from shrine_ai._board.entries import NAME, SILENT, Entry


@dataclass(frozen=True)
class Scoresheet:
    """`later` entries wait beyond the board: the player has gone back, or the first does not fit.

    An entry fits where the rules allow it, and the same player is asked the same question as when
    it was made.
    """

    board: Board
    later: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        check_length(len(self.board.entries) + len(self.later))

    @cached_property
    def fitted(self) -> "Scoresheet":
        """The same entries, with the player standing after the last that fits."""
        board, later = self.board, self.later
        while later:
            run = tuple(takewhile(lambda entry: not entry.text.startswith(NAME), later))
            further = _with_all_that_fit(board, run) if run else _with_name(board, later[0].text)
            count = len(further.entries) - len(board.entries)
            board, later = further, later[count:]
            if count < max(len(run), 1):
                break
        return Scoresheet(board, later)

    @property
    def whole(self) -> tuple[Entry, ...]:
        """Every entry, wherever the player stands."""
        return self.fitted.board.made + self.fitted.later

    def has_the_entries_of(self, other: "Scoresheet") -> bool:
        own, its = self.board, other.board
        return (own.setup_text, own.seat, self.whole) == (its.setup_text, its.seat, other.whole)

    def at(self, index: int) -> "Scoresheet":
        """Before one entry of `whole`, so that it can be changed."""
        board = self.fitted.board
        if not 0 <= index <= len(board.entries):
            raise IllegalMoveError("mend the entry that does not fit first")
        return Scoresheet(board.with_entries(board.entries[:index]), self.whole[index:])

    def entered(self, text: str, *, inserted: bool = False) -> "Scoresheet":
        """The entry takes the place of the first later one, if both answer the same question."""
        board, later = self.board.entered(text), self._chosen_from(len(self.board.entries))
        if inserted:  # more may be missing, so the later ones go on waiting
            return Scoresheet(board, later).settled()
        if later and later[0].is_like(self.board.as_next(text)):
            return Scoresheet(board, later)._without_first()
        return Scoresheet(board, later).replayed()

    def left_out(self) -> "Scoresheet":
        """Without the entry at which the player stands."""
        if not self.later:
            raise IllegalMoveError("there is no later entry to leave out")
        return Scoresheet(self.board, self._chosen_from(len(self.board.entries)))._without_first()

    def on(self, table: Board) -> "Scoresheet":
        """Every entry replayed on another set-up."""
        return Scoresheet(table, self._chosen_from(0)).replayed()

    def settled(self) -> "Scoresheet":
        """With every entry made that is the only one possible."""
        board, later = self.board, self.later
        while text := board.only_entry:
            if later and later[0].is_like(board.as_next(text)):
                if later[0].text != text:
                    break  # the player saw something else, and is not to be overruled
                later = later[1:]
            board = board.entered(text)
        return Scoresheet(board, later)

    def replayed(self) -> "Scoresheet":
        """With the later entries made, up to the first that does not fit."""
        sheet = self.fitted
        while (settled := sheet.settled()).board is not sheet.board:
            sheet = settled.fitted
        return sheet

    def _without_first(self) -> "Scoresheet":
        """An `allow` or an unseen draw that belonged to the first later entry goes with it."""
        later = self.later[1:]
        if later and later[0].text in SILENT and Scoresheet(self.board, later[:1]).fitted.later:
            later = later[1:]
        return Scoresheet(self.board, later).replayed()

    def _chosen_from(self, index: int) -> tuple[Entry, ...]:
        """The entries from there on, less those that made themselves after the last choice."""
        board = self.fitted.board
        if index == len(board.entries):
            return self.fitted.later
        return board.made[index : board.chosen] + self.fitted.later


def _with_name(board: Board, text: str) -> Board:
    return board.entered(text) if board.fits(text) else board


def _with_all_that_fit(board: Board, run: tuple[Entry, ...]) -> Board:
    """Each new board replays the whole game, so the longest is found by halving."""
    if not run[0].is_like(board.as_next(run[0].text)):
        return board
    start, texts, boards = len(board.entries), [entry.text for entry in run], {0: board}

    def is_refused(count: int) -> bool:
        try:
            boards[count] = board.with_entries((*board.entries, *texts[:count]))
        except (IllegalMoveError, PositionError):
            return True
        return False

    if is_refused(len(run)):
        bisect_left(range(len(run)), True, 1, key=is_refused)
    legal = boards[max(boards)]
    for count, (entry, made) in enumerate(zip(run, legal.made[start:], strict=False)):
        if not entry.is_like(made):
            return board.with_entries(legal.entries[: start + count])
    return legal
