"""What the person's saved games say of them. Each game is judged once, and the findings kept."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from shrine_ai import ShrineError, __version__
from shrine_ai._base.files import replace_file
from shrine_ai._coach.habits import habits
from shrine_ai._coach.level import level_of, total
from shrine_ai._coach.player_review import Findings, findings_in
from shrine_ai._gui.saved_games import SavedGames
from shrine_ai._gui.session import own_seat

FOLDER = "coach"  # among the saved games
RECENT = 10  # games, for the level and the habits, since players get better


class Progress:
    """Iterate over `run()` to the end, and then read the rest."""

    def __init__(self, saved_games: SavedGames, nodes: int) -> None:
        self._saved_games, self._nodes = saved_games, nodes
        self._cache = saved_games.folder / FOLDER / "findings"
        self._used: set[Path] = set()
        self.games: dict[str, Findings] = {}  # by id, the oldest first

    def run(self) -> Iterator[float]:
        """Yields the share of the work that is done."""
        ids = self._saved_games.ids()[::-1]
        for count, game_id in enumerate(ids, 1):
            with suppress(ShrineError):  # a board, a match or a stranger's file
                if (found := self._findings(game_id)) and found.choices:
                    self.games[game_id] = found
            yield count / len(ids)
        with suppress(OSError):
            for outdated in set(self._cache.glob("*.json")) - self._used:
                outdated.unlink()

    def mistakes(self) -> list[dict[str, Any]]:
        return [{"id": id_} | it for id_, found in self.games.items() for it in found.mistakes]

    def report(self) -> dict[str, Any]:
        """docs/review.md describes the keys."""
        games = list(self.games.values())
        spans = [games[max(0, end - RECENT) : end] for end in range(1, len(games) + 1)]
        levels = [level_of(total(game.form for game in span)) for span in spans]
        now = levels[-1] if levels else None
        recent = games[-RECENT:]
        return {
            "games": len(games),
            "recent": len(recent),
            "level": now and now.level,
            "level_margin": now and now.margin,
            "levels": [each and each.level for each in levels],
            "next_opponent": round(now.level) if now else 1,
            "habits": habits((it for game in recent for it in game.mistakes), "You"),
        }

    def _findings(self, game_id: str) -> Findings | None:
        record = self._saved_games.read(game_id)
        if not (seat := own_seat(record)):
            return None
        key = hashlib.sha256(f"{__version__} {self._nodes} {record.to_line()}".encode())
        path = self._cache / f"{key.hexdigest()[:32]}.json"
        self._used.add(path)
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(path.read_bytes(), type=Findings)
        found = findings_in(record, [seat], self._nodes)
        with suppress(OSError):  # then it is judged again the next time
            self._cache.mkdir(parents=True, exist_ok=True)
            replace_file(path, msgspec.json.encode(found), private=True)
        return found
