"""A game that is open at the table, and its file."""

import hashlib
import os
from contextlib import suppress

from shrine_ai import GameRecord, RecordError
from shrine_ai._gui.saved_games import UNTOUCHED, SavedGames
from shrine_ai._gui.session import Session


class Sitting:
    def __init__(self, session: Session, games: SavedGames, game_id: str | None = None) -> None:
        """With `game_id`, the session was read from that file."""
        self.session = session
        self.game_id = game_id or games.new_id()
        self.warning: str | None = None  # set while the game cannot be saved
        self._games, self._untouched = games, games.shelf(UNTOUCHED)
        self._is_listed = games.holds(self.game_id)
        self._saved = session.source  # as the file last stood

    @property
    def revision(self) -> str:
        """Names this state of this game. Made from the person's view, so it hides nothing."""
        state = f"{self.game_id} {self.session.next} {self.session.view.position()}"
        return hashlib.sha256(state.encode(errors="replace")).hexdigest()[:16]

    @property
    def shelf(self) -> SavedGames:
        return self._games if self._is_listed else self._untouched

    def mark_as_last(self) -> None:
        """So that a restart goes on with this game."""
        with suppress(OSError):
            os.utime(self.shelf.path(self.game_id))

    def adopt_edits(self) -> bool:
        """Takes up the file's names and comments. False if it now holds something else."""
        if not self.shelf.holds(self.game_id):
            return True
        with suppress(RecordError):
            found = self.shelf.read(self.game_id)
            if _play_of(found) == _play_of(self._saved):
                self.session.source = found
                return True
        return False

    def save(self) -> None:
        """Under a new id, if another table has written to this one meanwhile."""
        if not self.adopt_edits():
            self.game_id = self._games.new_id()
        self._is_listed |= self.session.is_touched
        record = self.session.record()
        try:
            self.shelf.store(self.game_id, record)
        except OSError as error:
            self.warning = self._games.complaint(error)
            return
        self._saved, self.warning = record, None
        self._untouched.erase_own(but=None if self._is_listed else self.game_id)


def _play_of(record: GameRecord) -> tuple[object, ...]:
    humans = [player.human for player in record.players]
    return record.position, record.result, record.seed, record.rules, humans
