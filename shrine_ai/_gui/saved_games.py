"""The saved games: a folder with a record file for each, rewritten after every move."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from shrine_ai._base.files import replace_file
from shrine_ai._game.records import GameRecord, RecordError, read_records

_ID = re.compile(r"[\w-]{1,100}", re.ASCII)


class SavedGames:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[str, GameRecord] = {}  # the game being played, as its file last stood

    def ids(self) -> list[str]:
        """The game played last comes first."""
        found = [path.stem for path in self.folder.glob("*.jsonl") if _ID.fullmatch(path.stem)]
        return sorted(found, key=lambda game_id: (self.saved_at(game_id), game_id), reverse=True)

    def saved_at(self, game_id: str) -> float:
        with suppress(OSError):
            return self.path(game_id).stat().st_mtime
        return 0.0

    def read(self, game_id: str) -> GameRecord:
        path = self.path(game_id)
        if not _ID.fullmatch(game_id) or not path.is_file():
            raise RecordError("there is no such saved game")
        records = list(read_records(path))
        if len(records) != 1:
            raise RecordError(f"{path} holds {len(records)} games, not one")
        return records[0]

    def take(self, game_id: str) -> GameRecord:
        """Reads a game in order to play on in it."""
        self._known[game_id] = self.read(game_id)
        return self._known[game_id]

    def claim(self, game_id: str | None) -> str:
        """The id to save under: a new one if another table has written to this one meanwhile."""
        if game_id is not None:
            with suppress(RecordError):
                if not self.saved_at(game_id) or self.read(game_id) == self._known.get(game_id):
                    return game_id
        return f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"

    def write(self, game_id: str, record: GameRecord) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        replace_file(self.path(game_id), record.to_line().encode())
        self._known = {game_id: record}

    def path(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.jsonl"
