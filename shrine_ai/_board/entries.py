"""What a player enters on the board: a told game's items, and the names of forgotten cards."""

import re
from typing import NamedTuple, Self

from shrine_ai._base.errors import NotationError
from shrine_ai._explain.vocabulary import listed, show
from shrine_ai._game.cards import CARD_NAMES, read_card, split_words
from shrine_ai._game.items import TOP, read_item
from shrine_ai._game.move import Move

NAME = "name:"  # and a card: the forgotten one that has come into sight
SILENT = ("+?", "allow")  # they tell of nothing that anybody saw

_SORTS = {
    **dict.fromkeys(("draw", "take"), "start"),
    **dict.fromkeys(("allow", "block", "parry", "fizzle"), "reply"),
    **{kind: kind for kind in ("discard", "name", "top")},
}
_OUTCOMES = {"+?": "an unseen card", "+X": "the Joker", "+none": "no token found"}
# By the table's phase: what an entry is there, with a place for "your" or "the opponent's".
_MEANINGS = {
    "start": "{} draw or take",
    "action": "{} action",
    "reply": "{} reply",
    "counter": "{} answer to a fizzle",
    "steal_discard": "{} discard after a steal",
    "limit_discard": "{} discard down to seven",
    "match_discard": "{} discard for Balance",
    "draw_card": "{} drawn card",
    "match_draw": "{} card drawn for Balance",
    "heal_card": "the card that heals {} shrine",
    "replace_joker": "the card in the Joker's place on {} shrine",
    "match_add": "the card that Balance adds to {} shrine",
    "turn_up": "the card turned up on {} shrine",
    "match_turn_up": "the card that Balance turns up on {} shrine",
    "steal_card": "the card of {} steal",
    "search_deck": "{} token from the deck",
}
_WRITTEN = re.compile(rf"(.*) p([12]) ({'|'.join(_MEANINGS)})")


class Role(NamedTuple):
    """Who was asked for an entry, and what."""

    player: int
    phase: str

    def in_words(self, seat: int) -> str:
        return _MEANINGS[self.phase].format("your" if self.player == seat else "the opponent's")


class Entry(NamedTuple):
    """A name and a top have no role. Nor has an entry that waited in a board of version 2."""

    text: str
    role: Role | None = None

    @classmethod
    def read(cls, written: str) -> Self:
        if found := _WRITTEN.fullmatch(written):
            return cls(read_entry(found[1]), Role(int(found[2]), found[3]))
        return cls(read_entry(written))

    def is_like(self, other: "Entry") -> bool:
        """Whether both answer the same question, so that one can stand in the other's place."""
        if self.role and other.role:
            return self.role == other.role
        return sort_of(self.text) == sort_of(other.text)

    def __str__(self) -> str:
        return f"{self.text} p{self.role.player} {self.role.phase}" if self.role else self.text


def read_entry(text: str) -> str:
    """One entry, in its canonical spelling."""
    words = split_words(text)
    if len(words) != 1:
        raise NotationError("enter one move or one card")
    if words[0].startswith(NAME):
        return NAME + CARD_NAMES[read_card(words[0].removeprefix(NAME))]
    return read_item(words[0]).text


def card_of(entry: str) -> str:
    """The card of an outcome, a name or a top."""
    return entry.removeprefix("+").removeprefix(NAME).removeprefix(TOP)


def sort_of(entry: str) -> str:
    return "card" if entry.startswith("+") else _SORTS.get(entry.split(":")[0], "action")


def entry_text(entry: str) -> str:
    """In words that need no table, as an entry that does not fit has none."""
    match sort_of(entry):
        case "card":
            return _OUTCOMES.get(entry) or f"the card {show(card_of(entry))}"
        case "name":
            return f"the forgotten card is {show(card_of(entry))}"
        case "top":
            return f"{show(card_of(entry))} lies on top of the graveyard"
    move = Move.parse(entry)
    return f"{move.kind} with {listed(move.cards)}" if move.cards else move.kind
