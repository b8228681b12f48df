"""What the coach has found in games, kept so that each is judged once. The folder is a cache."""

import hashlib
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from shrine_ai import GameRecord, __version__
from shrine_ai._base.files import remove_file, replace_file
from shrine_ai._coach.level import Form
from shrine_ai._coach.player_review import NODES_A_GAME, findings_in
from shrine_ai._coach.review import Review
from shrine_ai._gui.session import own_seat

Json = dict[str, Any]
_Kept = TypeVar("_Kept")

_FORM, _MISTAKES = "form", "mistakes"


class Played(NamedTuple):
    choices: int
    form: Form


class Findings:
    """A game's mistakes are those of its review, so that practice never disagrees with one."""

    def __init__(self, folder: Path, review_nodes: int) -> None:
        self._folder, self._nodes = folder, review_nodes
        self._unsaved: dict[Path, bytes] = {}  # while the folder cannot be written

    def played(self, record: GameRecord, seat: int) -> Played:
        """By the shorter search to which the scale of levels is fitted."""
        path = self._path(_FORM, record)
        if (played := self._read(path, Played)) is None:
            found = findings_in(record, [seat], min(NODES_A_GAME, self._nodes))
            self._write(path, played := Played(found.choices, found.form))
        return played

    def known_mistakes(self, record: GameRecord) -> list[Json] | None:
        return self._read(self._path(_MISTAKES, record), list[Json])

    def reviewing(self, record: GameRecord) -> Generator[float, None, list[Json]]:
        """Yields the share of the work that is done, and returns the mistakes."""
        review = Review(record, self._nodes)
        yield from review.run()
        return self.keep_mistakes(record, review.report())

    def keep_mistakes(self, record: GameRecord, report: Json) -> list[Json]:
        """Each gains its `move`, `item` and `rules`, and whether it is the person's `own`."""
        seat = own_seat(record)
        mistakes = [
            move["mistake"]
            | {"move": move["move"], "item": move["item"], "rules": report["rules"]}
            | {"own": move["player"] == seat and move["made_by"] == "player"}
            for move in report["moves"]
            if move["mistake"]
        ]
        self._write(self._path(_MISTAKES, record), mistakes)
        return mistakes

    def mistake_at(self, position: str, rules: Json) -> Json | None:
        """A review's verdict on that view. The person's own comes first."""
        found = [
            mistake
            for path in sorted({*self._folder.glob(f"{_MISTAKES}-*.json"), *self._unsaved})
            if path.name.startswith(_MISTAKES)
            for mistake in self._read(path, list[Json]) or ()
            if (mistake.get("position"), mistake.get("rules")) == (position, rules)
        ]
        return max(found, key=lambda mistake: mistake["own"], default=None)

    def forget_all_but(self, records: Iterable[GameRecord]) -> None:
        used = {self._path(kind, record) for record in records for kind in (_FORM, _MISTAKES)}
        with suppress(OSError):
            for outdated in set(self._folder.glob("*.json")) - used:
                remove_file(outdated)

    def _path(self, kind: str, record: GameRecord) -> Path:
        line = replace(record, name=None, extra={}).to_line()
        key = hashlib.sha256(f"{__version__} {self._nodes} {line}".encode()).hexdigest()
        return self._folder / f"{kind}-{key[:32]}.json"

    def _read(self, path: Path, kind: type[_Kept]) -> _Kept | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._unsaved.get(path) or path.read_bytes(), type=kind)
        return None

    def _write(self, path: Path, found: object) -> None:
        data = msgspec.json.encode(found)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            replace_file(path, data, private=True)
        except OSError:
            self._unsaved[path] = data
