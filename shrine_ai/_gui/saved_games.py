"""The saved games: a folder with a record file for each, rewritten after every move."""

import secrets
import time
from contextlib import suppress
from os.path import isfile  # which, unlike Path.is_file, raises nothing for a name too long
from pathlib import Path

from shrine_ai import GameRecord, RecordError, read_records
from shrine_ai._base.files import replace_file

_SUFFIX = ".jsonl"
_NOT_GAMES = (".tmp", ".ini", ".db")  # our own drafts, and what Windows leaves in a folder


class SavedGames:
    """A game's id is its file's name, less any ".jsonl". People may rename the files at will."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[str, GameRecord] = {}  # the game being played, as its file last stood

    def ids(self) -> list[str]:
        """The game played last comes first."""
        found = {
            path.name.removesuffix(_SUFFIX)
            for path in self.folder.glob("*")
            if not path.name.startswith(".") and path.suffix not in _NOT_GAMES and isfile(path)
        }
        return sorted(found, key=lambda game_id: (self.saved_at(game_id), game_id), reverse=True)

    def saved_at(self, game_id: str) -> float:
        with suppress(OSError):
            return self.path(game_id).stat().st_mtime
        return 0.0

    def read(self, game_id: str) -> GameRecord:
        path = self.path(game_id)
        if path.parent != self.folder or not isfile(path):
            raise RecordError("there is no such saved game")
        records = list(read_records(path))
        if len(records) != 1:
            raise RecordError(f"{path} holds {len(records)} games, not one")
        return records[0]

    def take(self, game_id: str) -> GameRecord:
        """Reads a game in order to play on in it."""
        self._known[game_id] = self.read(game_id)
        return self._known[game_id]

    def new_id(self) -> str:
        return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"

    def claim(self, game_id: str | None) -> str:
        """The id to save under: a new one if another table has written to this one meanwhile."""
        if game_id is not None:
            with suppress(RecordError):
                if not self.saved_at(game_id) or self.read(game_id) == self._known.get(game_id):
                    return game_id
        return self.new_id()

    def write(self, game_id: str, record: GameRecord) -> None:
        """Saves the game that is being played."""
        self.store(game_id, record)
        self._known = {game_id: record}

    def store(self, game_id: str, record: GameRecord) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        replace_file(self.path(game_id), record.to_line().encode())

    def complaint(self, error: OSError) -> str:
        return f"The game cannot be saved in {self.folder}: {error.strerror}."

    def path(self, game_id: str) -> Path:
        usual, renamed = self.folder / (game_id + _SUFFIX), self.folder / game_id
        return renamed if isfile(renamed) and not isfile(usual) else usual
