"""Who made each move of a record. Not always the player who is named in its seat."""

from dataclasses import dataclass
from typing import Literal

from shrine_ai._base.numbers import whole_number
from shrine_ai._game.records import GameRecord, Player

# Before records had `take_overs`, this option of the person's told how many items came before them.
_TOOK_OVER_AT = "TookOverAt"


@dataclass(frozen=True)
class Maker:
    """`name` is None for the table, an opening, and an earlier player whom nobody noted."""

    role: Literal["player", "earlier", "table", "opening"]
    name: str | None = None


class Makers:
    def __init__(self, record: GameRecord) -> None:
        self._record = record
        self._automatic = frozenset(record.automatic)
        self._earlier: dict[int, tuple[Player, Player] | None] = {
            take_over.item: take_over.players for take_over in record.take_overs
        }
        for player in record.players:
            if player.human and (item := whole_number(player.options.get(_TOOK_OVER_AT, ""))):
                self._earlier.setdefault(item, None)
        self.take_overs = sorted(filter(None, self._earlier))  # the first item after each

    @property
    def first_new_item(self) -> int:
        """Those before it were given by an opening, or were played in another game."""
        opening = self._record.opening
        return max(opening.items if opening else 0, 0, *self.take_overs)

    def of(self, item: int, player: int) -> Maker:
        record = self._record
        if record.opening and item < record.opening.items:
            return Maker("opening")
        if item in self._automatic:
            return Maker("table")
        seated = record.players[player - 1]
        until = next((first for first in self.take_overs if item < first), None)
        if until is None:
            return Maker("player", seated.name)
        if not (players := self._earlier[until]):
            return Maker("earlier")
        earlier = players[player - 1]
        if (full_name(earlier), earlier.human) == (full_name(seated), seated.human):
            return Maker("player", seated.name)
        return Maker("earlier", full_name(earlier))


def full_name(player: Player) -> str:
    level = player.options.get("Level")
    return f"{player.name}, level {level}" if level else player.name
