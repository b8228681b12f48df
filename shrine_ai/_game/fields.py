"""FIELDS: the table at the start of a game's first turn."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from shrine_ai._base.errors import NotationError, PositionError, quote
from shrine_ai._base.numbers import whole_number
from shrine_ai._game.cards import CARD_NAMES, CARD_SPELLINGS, cards_in, read_card
from shrine_ai._game.rules import MAX_TURN_LIMIT, Rules, set_core_rules
from shrine_ai._seam import playing
from shrine_ai._seam.memory import new_record
from shrine_ai._seam.playing import (
    FIRST_FACE_DOWN,
    HAND_LIMIT,
    JOKER,
    SETUP,
    SHRINE_LIMIT,
    STATE,
    TRIAD_SHRINE_LIMIT,
    UNSEEN,
    ZONE_ROOM,
    Card,
    State,
)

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
    def read(cls, words: list[str]) -> Self:
        """Whether the rules can reach them is found as they are laid out."""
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
        return cls(**{name: _read_zone(name, text) for name, text in values.items()}, turn=turn)

    @classmethod
    def dealt(cls, hand1: Zone, hand2: Zone, top1: Card, top2: Card) -> Self:
        """The table of a new game."""
        shrine1, shrine2 = ((*[UNSEEN] * FIRST_FACE_DOWN, top) for top in (top1, top2))
        return cls(tuple(sorted(hand1)), tuple(sorted(hand2)), shrine1, shrine2)

    @classmethod
    def just_dealt(cls, world: State) -> Self:
        owners = world["players"]
        first, second = (cards_in(hand) for hand in owners["hand"].tolist())
        return cls.dealt(first, second, *(shrine & 255 for shrine in owners["shrine"].tolist()))

    def seen_by(self, player: int) -> "Fields":
        """0 is a spectator."""
        first = self.hand1 if player == 1 else (UNSEEN,) * len(self.hand1)
        second = self.hand2 if player == 2 else (UNSEEN,) * len(self.hand2)
        piles = self.shrine1, self.shrine2, self.field1, self.field2, self.grave
        return Fields(first, second, *piles, self.turn)

    def lay_out(self, view: State, rules: Rules) -> None:
        """Starts play on a zeroed state. Refuses what the rules cannot reach."""
        setup = new_record(SETUP)
        set_core_rules(setup, rules)
        zones = [bytes(zone[:ZONE_ROOM]) for zone in self.zones()]
        setup["turn"], setup["sizes"] = self.turn, list(map(len, zones))
        setup["cards"].data.cast("B")[:] = b"".join(it.ljust(ZONE_ROOM, b"\0") for it in zones)
        if fault := playing.set_table(view, setup):
            raise PositionError(self._explain(*divmod(fault, playing.FAULT_KINDS)))

    def opening(self, rules: Rules) -> State:
        view = new_record(STATE)
        self.lay_out(view, rules)
        return view

    def zones(self) -> tuple[Zone, ...]:
        """In the order of their text, and of the core's numbers."""
        piles = self.shrine1, self.shrine2, self.field1, self.field2, self.grave
        return self.hand1, self.hand2, *piles

    def __str__(self) -> str:
        return " ".join([*map(_spell_zone, _ZONES, self.zones()), f"turn {self.turn}"])

    def _explain(self, subject: int, fault: int) -> str:
        """The subject is a seat, or a card."""
        cards, zones = [card for zone in self.zones() for card in zone], self.zones()
        hand, shrine, field = (f"{name}{subject + 1}" for name in ("hand", "shrine", "field"))
        held, height = len(zones[subject & 1]), len(zones[2 + (subject & 1)])
        return {
            playing.HAND_TOO_LARGE: (
                f"{hand} has {held} cards; a turn starts with {HAND_LIMIT} at most"
            ),
            playing.ACE_WITHOUT_TRIAD: f"{field} has an Ace token without a Triad",
            playing.BAD_TOKEN: f"{field} can hold only one each of A, K, Q and J",
            playing.SHRINE_TOO_TALL: (
                f"{shrine} has {height} cards;"
                f" the limit is {SHRINE_LIMIT}, or {TRIAD_SHRINE_LIMIT} with a Triad"
            ),
            playing.BAD_FACE_DOWN: (
                f"{shrine} can have ? only at the bottom, four at most, under a face-up top"
            ),
            playing.NO_SHRINES: "both shrines are empty",
            playing.THIRD_COPY: (
                f"{CARD_NAMES[subject]} appears {cards.count(subject)} times; the pack has two"
            ),
            playing.TOO_MANY_CARDS: f"the table holds {len(cards)} cards, more than the pack has",
        }[fault]


@lru_cache(1 << 12)
def _spell_zone(name: str, zone: Zone) -> str:
    return f"{name} {','.join(CARD_NAMES[card] for card in zone) or '-'}"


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
