"""What a player enters on the board: a told game's items, and the names of forgotten cards."""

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
    """Entries of one sort answer the same question, so that one can stand in another's place."""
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
