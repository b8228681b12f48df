"""The core's world, with chance as a player. Seats are 0 and 1.

The core says what may happen next, and who sees it. A view is resampled as a `Game`.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple, Self

from shrine_ai._base.errors import IllegalMoveError, PositionError
from shrine_ai._game.cards import CARD_NAMES, names_of
from shrine_ai._game.game import Game, knowledge_of
from shrine_ai._game.move import move_list
from shrine_ai._game.rules import Rules, set_core_rules
from shrine_ai._openspiel.actions import ACTION_OF
from shrine_ai._openspiel.deal import Deal
from shrine_ai._seam import playing
from shrine_ai._seam.memory import Block, clone_record, new_record, record_from_bytes
from shrine_ai._seam.playing import (
    ALL_SEEING,
    DEAL_LENGTH,
    DRAW_CARD,
    FULL_PACK,
    HISTORY,
    JOKER,
    NO_CARD,
    OVER,
    SPECTATOR,
    STATE,
    WHOLE_HAND,
    Card,
    Cards,
    gives_up_hand,
    new_rng,
)
from shrine_ai._seam.texts import NO_ROOM, ask

DEALING = -1  # a phase before the core's
_FIRST_ROOM = 1024  # bytes of a history


class _InventedHand(NamedTuple):
    """What a resampling gave the other seat, in place of a past."""

    seat: int
    item: int  # the length of the history then
    text: str


class World:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.state = new_record(STATE)
        set_core_rules(self.state, rules)
        self._history = Block(HISTORY, _FIRST_ROOM)
        self._deal = Deal()
        self._invented: _InventedHand | None = None
        self.phase, self.mover = DEALING, 0
        self.moves: dict[int, int] = {}  # the core's legal moves, by action id
        self.pool: Cards = FULL_PACK  # what chance picks from

    @property
    def is_chance(self) -> bool:
        return not 0 <= self.phase < DRAW_CARD and self.phase != OVER

    def outcomes(self) -> list[tuple[Card, float]]:
        counts = [(card, n) for card in range(JOKER + 1) if (n := self.pool >> 2 * card & 3)]
        total = sum(count for _, count in counts)
        return [(card, count / total) for card, count in counts] or [(NO_CARD, 1.0)]

    def apply(self, action: int) -> None:
        """The core trusts its caller, so every action is checked here."""
        if action in self.moves:
            self._step(True, self.moves[action])
            return
        in_pool = 0 <= action <= JOKER and self.pool >> 2 * action & 3
        if not self.is_chance or not (in_pool or (action == NO_CARD and not self.pool)):
            raise IllegalMoveError(f"action {action} is not legal here")
        if self.phase == DEALING:
            self._deal_card(action)
        else:
            self._step(True, action)

    def position(self, seats: Collection[int]) -> str:
        """The protocol's position, showing the private cards of `seats`."""
        if self.phase == DEALING:
            return self._deal.text(seats)
        viewer = ALL_SEEING if len(seats) == 2 else max(seats) + 1 if seats else SPECTATOR
        position = ask(playing.put_position, self._history, viewer)
        if not self._invented or self._invented.seat not in seats:
            return position
        spelt = self._items(viewer)
        start = position.removesuffix(" ".join([" moves", *spelt]))
        spelt.insert(self._invented.item, self._invented.text)
        return " ".join([start, "moves", *spelt])

    def hand(self, seat: int) -> tuple[str, ...]:
        return names_of(int(self.state["players"][seat]["hand"]))

    def private_cards(self, seat: int) -> tuple[str, ...]:
        """All that this seat alone has been shown, in order."""
        cards = [CARD_NAMES[card] for card in self._deal.hand(seat)]
        if self._invented and self._invented.seat == seat:
            cards.append(self._invented.text)
        if self.phase != DEALING:
            items = zip(*map(self._items, (seat + 1, SPECTATOR)), strict=True)
            cards += [own for own, public in items if own != public]
        return tuple(cards)

    def resampled(self, seat: int, seed: int) -> "World":
        """A world that `seat` cannot tell from this one, made from that player's view alone."""
        if self.phase == DEALING:
            raise PositionError("a state cannot be resampled before the deal is complete")
        if self._invented and self._invented.seat == seat:
            raise PositionError("a resampled state can be resampled only for the same player")
        other, twin = 1 - seat, World(self.rules)
        twin._history = self._history.copy()
        playing.hide_history(twin._history, seat + 1)
        knowledge = _knowledge(self.position([seat]), self.rules)
        playing.sample_world(knowledge, twin.state, new_rng(seed))
        twin._deal = self._deal.without_hand(other)
        holding = "holding:" + ",".join(twin.hand(other))
        twin._invented = _InventedHand(other, int(self._history.record["count"]), holding)
        twin._step(False, 0)
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.state, twin._history = clone_record(self.state), self._history.copy()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        # An unpickled record would be read-only.
        return vars(self) | {"state": self.state.tobytes()}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self.state = record_from_bytes(STATE, self.state)

    def _items(self, viewer: int) -> list[str]:
        return ask(playing.put_items, self._history, viewer).split()

    def _deal_card(self, card: Card) -> None:
        playing.deal_card(self.state, len(self._deal.cards), card)
        self._deal, self.pool = Deal((*self._deal.cards, card)), int(self.state["deck"])
        if len(self._deal.cards) == DEAL_LENGTH:
            playing.note_deal(self._history.record["fields"], self.state)
            self._step(False, 0)

    def _step(self, applies: bool, item: int) -> None:
        found = move_list()
        choices = playing.step_world(self.state, self._history, applies, item, found)
        if choices == NO_ROOM:
            self._history = self._history.copy(self._history.room)
            choices = playing.step_world(self.state, self._history, applies, item, found)
        self.phase, self.mover = int(self.state["phase"]), int(self.state["mover"])
        if self.phase >= DRAW_CARD:
            self.moves, self.pool = {}, choices
            return
        fizzle_three = self.state["rules"]["fizzle_three"]
        self.moves = {
            ACTION_OF[WHOLE_HAND if gives_up_hand(move, fizzle_three) else move]: move
            for move in found["moves"][:choices].tolist()
        }


@lru_cache(maxsize=8)
def _knowledge(position: str, rules: Rules) -> Any:
    """A search resamples one view many times."""
    return knowledge_of(Game.from_position(position, rules))
