"""A game as steps: each a move, with the outcomes of chance that follow it."""

from dataclasses import dataclass
from typing import Any

from shrine_ai._base.public import public
from shrine_ai._explain.phrases import Phrase, joined, phrases_from
from shrine_ai._game.items import read_item
from shrine_ai._game.move import Move, move_of
from shrine_ai._game.table import Table, table_from


@public
@dataclass
class Step:
    """A move that was played, with the outcomes of chance that followed it."""

    item: int  # the move's index in the history
    player: int
    move: Move
    forced: bool  # False also where the mover's hand is not in sight
    chance: list[str]  # cards, "?", "X" or "none"
    tables: list[Table]  # before the move, after it, and after each outcome of chance
    phrases: tuple[Phrase, ...] = ()
    balance: tuple[Phrase, ...] = ()  # all that a Joker has done so far, if this is part of that

    @property
    def text(self) -> str:
        return joined(self.phrases)

    def to_json(self) -> dict[str, object]:
        told = {"text": self.text, "phrases": [each.to_json() for each in self.phrases]}
        return {"item": self.item, "player": self.player, "move": str(self.move)} | told


def step_from(told: dict[str, Any]) -> Step:
    """From the JSON of the kernels."""
    head = told["item"], told["player"], move_of(read_item(told["move"]).code), told["forced"]
    said = phrases_from(told["phrases"]), phrases_from(told["balance"])
    return Step(*head, told["chance"], list(map(table_from, told["tables"])), *said)
