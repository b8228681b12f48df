"""The routine moves that the table makes for a player who asks it to. It reads their view alone."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from shrine_ai import Engine, Game, Move, Rules, ShrineError, Table

_SMALL_ACTIONS = {"take", "steal"}  # the only ones that change no shrine and no field
_PACK = Counter({rank + colour: 2 for rank in "AJKQT98765432" for colour in "rb"})  # best first
_RANDOM_HANDS = 2
_NODES = 100
_CLEAR_LEAD = {"draw": 0.05, "allow": 0.1}  # in log odds; 0.1 is 2.5 points in an even game


@dataclass(frozen=True)
class Autoplay:
    adviser: Engine
    draw: bool = False
    allow: bool = False

    def move(self, view: Game) -> Move | None:
        """None if the player must decide."""
        if self.draw and view.table().phase == "start" and not self._worth_taking(view):
            return Move.parse("draw")
        if self.allow and self._any_hand_allows(view):
            return Move.parse("allow")
        return None

    def _worth_taking(self, view: Game) -> bool:
        return not self._is_clearly_best("draw", view)

    def _any_hand_allows(self, view: Game) -> bool:
        """Judged without the player's own cards, so that a pause tells the engine nothing."""
        table, seat = view.table(), (view.mover or 1) - 1
        is_small = table.action is not None and table.action.kind in _SMALL_ACTIONS
        has_two_rounds = any(token[0] == "A" for token in table.fields[1 - seat])
        if not is_small or table.phase != "reply" or view.rules.fizzle != "hand" or has_two_rounds:
            return False
        try:
            trials = _with_other_hands(table, seat, view.rules)
            return all(self._is_clearly_best("allow", trial) for trial in trials)
        except ShrineError:
            return False  # a table that cannot be set up again: rare enough to ask

    def _is_clearly_best(self, kind: str, view: Game) -> bool:
        lines = self.adviser.search(view, nodes=_NODES).lines
        own = max(line.winrate for line in lines if line.move.kind == kind)
        other = max((line.winrate for line in lines if line.move.kind != kind), default=0.0)
        return own - other >= _CLEAR_LEAD[kind] * own * (1 - own)


def _with_other_hands(table: Table, seat: int, rules: Rules) -> Iterator[Game]:
    """The same take or steal, faced with the best hand, the worst and a few at random."""
    size, theirs = len(table.hands[seat]), table.hands[1 - seat]
    public = chain(theirs, table.grave, table.table, *table.shrines, *table.fields)
    unseen, rng = list((_PACK - Counter(public)).elements()), random.Random(table.turn)
    if table.table:
        moves = "take"
    else:
        theirs, moves = theirs[:-1], f"draw +{theirs[-1]} steal"
    at_random = [rng.sample(unseen, size) for _ in range(_RANDOM_HANDS)]
    for hand in map(tuple, (unseen[-size:], unseen[:size], *at_random)):
        hands = (hand, theirs) if seat == 0 else (theirs, hand)
        before = replace(table, hands=hands, grave=table.grave + table.table, table=())
        yield Game.from_position(f"fen {before} moves {moves}", rules)
