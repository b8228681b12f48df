"""What has happened, as a `Game` keeps it, but without following it: the world has done that."""

from functools import lru_cache
from typing import Self

from shrine_ai._game.fields import Fields
from shrine_ai._game.items import as_codes, spell_item
from shrine_ai._seam import playing


class Transcript:
    """A reader is a player, 1 or 2, a spectator, or None for one who sees all."""

    def __init__(self, fields: Fields, items: list[int]) -> None:
        self._fields = fields
        self.items = items  # the core's, which say who saw them
        self._spelt: dict[int | None, tuple[int, str]] = {}  # so many items, for each reader

    def position(self, reader: int | None, insert: tuple[int, str] | None = None) -> str:
        """With `insert`, a word stands before the item of that index."""
        count, text = self._spelt.get(reader, (0, ""))
        if count < len(self.items):
            text += " " + " ".join(self.history(reader, count))
            self._spelt[reader] = len(self.items), text
        if insert:
            words = text.split()
            words.insert(*insert)
            text = " " + " ".join(words)
        return _opening(self._fields, reader) + (text and " moves" + text)

    def history(self, reader: int | None, start: int = 0) -> list[str]:
        return list(map(spell_item, self._seen(reader, start)))

    def seen_by(self, player: int) -> Self:
        return type(self)(self._fields.seen_by(player), self._seen(player, 0))

    def copy(self) -> Self:
        twin = type(self)(self._fields, self.items.copy())
        twin._spelt = self._spelt.copy()
        return twin

    def _seen(self, reader: int | None, start: int) -> list[int]:
        items = as_codes(self.items[start:])
        if reader is not None:
            playing.hide_items(items, reader)
        return list(items.tolist())


@lru_cache(maxsize=64)
def _opening(fields: Fields, reader: int | None) -> str:
    return f"fen {fields if reader is None else fields.seen_by(reader)}"
