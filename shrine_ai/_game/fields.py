"""FIELDS: the table at the start of a game's first turn."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from shrine_ai._base.errors import NotationError, PositionError, quote
from shrine_ai._base.numbers import whole_number
from shrine_ai._core.cards import ACE, ACES, FULL_PACK, JOKER, KINDS, UNSEEN, Card, one
from shrine_ai._core.state import (
    FIRST_FACE_DOWN,
    HAND_LIMIT,
    SHRINE_LIMIT,
    TRIAD_SHRINE_LIMIT,
    State,
    may_join,
    shrine_limit,
)
from shrine_ai._game.cards import CARD_NAMES, CARD_SPELLINGS, as_group, read_card
from shrine_ai._game.rules import MAX_TURN_LIMIT, Rules, set_core_rules

Zone = tuple[Card, ...]

_REQUIRED = ("hand1", "hand2", "shrine1", "shrine2")
_ZONES = (*_REQUIRED, "field1", "field2", "grave")


@dataclass(frozen=True, slots=True)
class Fields:
    """Hands and fields are in card order; shrines and the graveyard run from bottom to top."""

    hand1: Zone
    hand2: Zone
    shrine1: Zone
    shrine2: Zone
    field1: Zone = ()
    field2: Zone = ()
    grave: Zone = ()
    turn: int = 1

    @classmethod
    def read(cls, words: list[str], rules: Rules) -> Self:
        """Refuses what the rules cannot reach, since the core trusts its state."""
        values: dict[str, str] = {}
        for index in range(0, len(words), 2):
            name, value = words[index], words[index + 1 : index + 2]
            if name not in (*_ZONES, "turn"):
                raise NotationError(f"{quote(name)} is not a field; moves follow the word `moves`")
            if name in values:
                raise NotationError(f"{name} is given twice")
            if not value or value[0] in (*_ZONES, "turn"):
                raise NotationError(f"{name} has no value; an empty zone is written -")
            values[name] = value[0]
        if missing := [name for name in _REQUIRED if name not in values]:
            raise NotationError(f"the position lacks {', '.join(missing)}")
        turn = _read_turn(values.pop("turn", "1"))
        fields = cls(**{name: _read_zone(name, text) for name, text in values.items()}, turn=turn)
        for seat in range(2):
            _check_player(seat + 1, *fields._zones_of(seat))
        fields._check_pack(rules)
        return fields

    @classmethod
    def dealt(cls, hand1: Zone, hand2: Zone, top1: Card, top2: Card) -> Self:
        """The table of a new game."""
        shrine1, shrine2 = ((*[UNSEEN] * FIRST_FACE_DOWN, top) for top in (top1, top2))
        return cls(tuple(sorted(hand1)), tuple(sorted(hand2)), shrine1, shrine2)

    def seen_by(self, player: int) -> Self:
        if player == 1:
            return replace(self, hand2=(UNSEEN,) * len(self.hand2))
        return replace(self, hand1=(UNSEEN,) * len(self.hand1))

    def lay_out(self, view: State, rules: Rules) -> None:
        """Fills a zeroed state as `open_view` expects it."""
        set_core_rules(view, rules)
        for seat, owner in enumerate(view["players"]):
            hand, shrine, field = self._zones_of(seat)
            owner["hand"] = as_group(card for card in hand if card != UNSEEN)
            owner["held"] = len(hand)
            owner["field"] = as_group(field)
            owner["shrine"] = int.from_bytes(bytes(shrine))
            owner["height"] = len(shrine)
            owner["face_down"] = shrine.count(UNSEEN)
        view["layers"][: len(self.grave)] = [as_group([card]) for card in self.grave]
        view["layer_count"] = len(self.grave)
        view["grave"] = as_group(self.grave)
        view["deck"] = FULL_PACK - as_group(card for card in self._cards() if card != UNSEEN)
        view["turn"] = self.turn

    def __str__(self) -> str:
        zones = (",".join(CARD_NAMES[card] for card in getattr(self, name)) for name in _ZONES)
        text = " ".join(f"{name} {zone or '-'}" for name, zone in zip(_ZONES, zones, strict=True))
        return f"{text} turn {self.turn}"

    def _zones_of(self, seat: int) -> tuple[Zone, Zone, Zone]:
        if seat == 0:
            return self.hand1, self.shrine1, self.field1
        return self.hand2, self.shrine2, self.field2

    def _cards(self) -> list[Card]:
        return [card for name in _ZONES for card in getattr(self, name)]

    def _check_pack(self, rules: Rules) -> None:
        if not self.shrine1 and not self.shrine2:
            raise PositionError("both shrines are empty")
        cards = self._cards()
        for card, count in Counter(cards).items():
            if card != UNSEEN and count > 2:
                raise PositionError(f"{CARD_NAMES[card]} appears {count} times; the pack has two")
        joker_may_be_buried = rules.balance != "off" and UNSEEN in self.shrine1 + self.shrine2
        if len(cards) > 2 * KINDS + joker_may_be_buried:
            raise PositionError(f"the table holds {len(cards)} cards, more than the pack has")


def _read_turn(text: str) -> int:
    turn = whole_number(text)
    if turn is None:
        raise NotationError(f"turn must be a whole number, not {quote(text)}")
    if not 1 <= turn <= MAX_TURN_LIMIT + 1:
        raise PositionError(f"turn must be from 1 to {MAX_TURN_LIMIT + 1}, not {quote(text)}")
    return turn


def _read_zone(name: str, text: str) -> Zone:
    words = [] if text == "-" else text.split(",")
    if any(CARD_SPELLINGS.get(word) == JOKER for word in words):
        raise PositionError(f"{name}: the Joker is never written in a position")
    try:
        cards = [UNSEEN if word == "?" else read_card(word) for word in words]
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None
    if UNSEEN in cards and name not in _REQUIRED:
        raise PositionError(f"{name} is public, so it cannot hold ?")
    return tuple(sorted(cards) if name.startswith(("hand", "field")) else cards)


def _check_player(player: int, hand: Zone, shrine: Zone, field: Zone) -> None:
    if len(hand) > HAND_LIMIT:
        raise PositionError(
            f"hand{player} has {len(hand)} cards; a turn starts with {HAND_LIMIT} at most"
        )
    tokens = 0
    for card in reversed(field):  # the Ace comes last
        if not may_join(tokens) & one(card):
            if card >> 1 == ACE and not tokens & ACES:
                raise PositionError(f"field{player} has an Ace token without a Triad")
            raise PositionError(f"field{player} can hold only one each of A, K, Q and J")
        tokens += one(card)
    if len(shrine) > shrine_limit(tokens):
        raise PositionError(
            f"shrine{player} has {len(shrine)} cards;"
            f" the limit is {SHRINE_LIMIT}, or {TRIAD_SHRINE_LIMIT} with a Triad"
        )
    face_down = shrine.count(UNSEEN)
    if UNSEEN in shrine[face_down:] + shrine[-1:] or face_down > FIRST_FACE_DOWN:
        raise PositionError(
            f"shrine{player} can have ? only at the bottom, four at most, under a face-up top"
        )
