"""The cards of a told game: what its fields and items show, and no more."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from shrine_ai._belief import knowledge as known
from shrine_ai._core.chance import is_private
from shrine_ai._core.state import State
from shrine_ai._game.fields import Fields
from shrine_ai._game.items import Item
from shrine_ai._game.rules import Rules
from shrine_ai._jit.memory import clone_record, new_record

_REASONS = {
    known.CHANCE_DUE: "that is written like +9r",
    known.MOVE_DUE: "no chance is due",
    known.CARDS_NOT_HELD: "cannot be holding those cards",
    known.IMPOSSIBLE_OUTCOME: "what has been seen rules this one out",
}


class Follower:
    """Follows a game from the outside, refusing what its view rules out."""

    def __init__(self, fields: Fields, rules: Rules) -> None:
        self.fields = fields
        self.knowledge = new_record(known.KNOWLEDGE)
        self.state: State = self.knowledge["view"]
        fields.lay_out(self.state, rules)
        known.open_knowledge(self.knowledge)

    def follow(self, items: Sequence[Item]) -> tuple[int, str | None]:
        """Follows `items` until one is refused. Returns how many were followed, and any reason."""
        codes = np.array([item.code for item in items], np.int64)
        followed, verdict = known.follow(self.knowledge, codes, 0)
        return followed, _REASONS.get(verdict)

    def find_drawers(self, items: Sequence[Item]) -> list[int]:
        """Follows legal `items`, and returns for each the player who alone saw it, or 0."""
        codes = np.array([item.code for item in items], np.int64)
        drawers, followed = [0] * len(items), 0
        for index, item in enumerate(items):
            if item.text[0] == "+":
                followed, _ = known.follow(self.knowledge, codes[:index], followed)
                if is_private(self.state["phase"], known.card_of(item.code)):
                    drawers[index] = int(self.state["mover"]) + 1
        known.follow(self.knowledge, codes, followed)
        return drawers

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.fields, twin.knowledge = self.fields, clone_record(self.knowledge)
        twin.state = twin.knowledge["view"]
        return twin
