"""The routine moves that the table makes for a player who asks it to. It reads their view alone."""

from dataclasses import dataclass, replace

from shrine_ai import Engine, Game, Move, PositionError, Rules, Table

_STRONG_ACTIONS = {"attack", "heal", "quad"}
_SMALL_ACTIONS = {"take", "steal"}  # the only ones that change no shrine and no field


@dataclass(frozen=True)
class Autoplay:
    adviser: Engine
    draw: bool = False
    allow: bool = False

    def move(self, view: Game) -> Move | None:
        """None if the player must decide."""
        table = view.table()
        if self.draw and table.phase == "start" and not self._worth_taking(view):
            return Move.parse("draw")
        # All that is asked here is public, so a quick reply says nothing of the hand.
        is_small = table.action is not None and table.action.kind in _SMALL_ACTIONS
        if self.allow and is_small and view.rules.fizzle == "hand":
            return Move.parse("allow")
        return None

    def _worth_taking(self, view: Game) -> bool:
        table, seat = view.table(), (view.mover or 1) - 1
        card, hand = table.grave[-1], table.hands[seat]
        ranks = {own[0] for own in hand + table.fields[seat]}
        if card[0] == "A" or (card[0] in "KQJ" and card[0] not in ranks):
            return True
        try:
            gained = _actions((*hand, card), table, view.rules) - _actions(hand, table, view.rules)
        except PositionError:
            return True  # eight cards before a second round: rare enough to ask
        return (
            bool(gained & _STRONG_ACTIONS) or self.adviser.search(view, nodes=1).move.kind == "take"
        )


def _actions(hand: tuple[str, ...], table: Table, rules: Rules) -> set[str]:
    """The kinds of action that the turn's owner would have with this hand."""
    if not hand:
        return set()
    hands = (hand[:-1], ()) if table.turn % 2 else ((), hand[:-1])
    trial = Game.from_position(f"fen {replace(table, hands=hands, grave=())}", rules)
    trial.play("draw")
    trial.play(f"+{hand[-1]}")
    return {move.kind for move in trial.legal_moves()}
