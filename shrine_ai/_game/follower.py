"""The cards of a told game: what its fields and items show, and no more."""

from typing import Self

from shrine_ai._game.fields import Fields
from shrine_ai._game.items import Codes
from shrine_ai._game.rules import Rules
from shrine_ai._seam import playing
from shrine_ai._seam.memory import clone_record, new_record
from shrine_ai._seam.playing import State

REASONS = {
    playing.CHANCE_DUE: "that is written like +9r",
    playing.MOVE_DUE: "no chance is due",
    playing.CARDS_NOT_HELD: "cannot be holding those cards",
    playing.IMPOSSIBLE_OUTCOME: "what has been seen rules this one out",
}


class Follower:
    """Follows a game from the outside, refusing what its view rules out."""

    def __init__(self, fields: Fields, rules: Rules) -> None:
        self.fields, self.rules = fields, rules
        self.knowledge = new_record(playing.KNOWLEDGE)
        self.state: State = self.knowledge["view"]
        fields.lay_out(self.state, rules)
        playing.start_knowing(self.knowledge)

    def play(self, items: Codes) -> tuple[Codes, int, str | None]:
        followed, verdict = divmod(playing.follow(self.knowledge, items), playing.VERDICTS)
        return items[:followed], followed, REASONS.get(verdict)

    def take_back(self, history: Codes) -> tuple["Follower", int] | None:
        if not len(history):
            return None
        earlier = Follower(self.fields, self.rules)
        earlier.play(history[:-1].copy())
        return earlier, len(history) - 1

    def past(self, history: Codes) -> tuple[Fields, Codes]:
        return self.fields, history

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), knowledge=clone_record(self.knowledge))
        twin.state = twin.knowledge["view"]
        return twin
