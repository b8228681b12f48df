"""Cards, moves and items in their one spelling, and the names of the table's parts."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.literals import byte_of
from shrine_ai._kernels.core.cards import CARD_NAMES, KINDS, RANK_NAMES, Card, Cards, first, one
from shrine_ai._kernels.core.items import card_of, is_chance
from shrine_ai._kernels.core.moves import (
    BLOCK,
    RISE_ATTACK,
    Move,
    argument_of,
    cards_of,
    cost_of,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.restacking import is_restack
from shrine_ai._kernels.text.text import Text, put_byte
from shrine_ai._kernels.text.writing import put, put_comma, put_name

# By the core's numbers. From RISE_ATTACK on every kind is a resurrection, and differs in its use.
KIND_NAMES = (
    "draw pass allow block parry fizzle discard take steal attack heal triplet quad token dagger"
    " resurrect"
)
USE_NAMES = "attack dagger heal token"
TARGET_NAMES = "A K Q J shrine"
ZONE_NAMES = "hand1 hand2 shrine1 shrine2 field1 field2 grave table deck aside"
PHASE_NAMES = (
    "start action reply counter steal_discard limit_discard match_discard draw_card match_draw"
    " heal_card replace_joker match_add turn_up match_turn_up steal_card search_deck over"
)
RESULT_NAMES = "p1win p2win draw"
TOP = "top:"  # and a card of the graveyard, which a told game then has on top

_OTHER_CARDS = " ".join(CARD_NAMES[KINDS:])


@compact
def put_card(out: Text, card: Card) -> None:
    if card < KINDS:
        put_byte(out, byte_of(RANK_NAMES, card >> 1))
        put_byte(out, byte_of("br", card & 1))
    else:
        put_name(out, _OTHER_CARDS, card - KINDS)


@compact
def put_cards(out: Text, cards: Cards) -> None:
    """In card order, with commas between."""
    while cards:
        put_card(out, first(cards))
        cards -= one(first(cards))
        put(out, "," if cards else "")


@compact
def list_card(out: Text, card: Card) -> None:
    """As the next member of a list in JSON."""
    put_comma(out)
    put(out, '"')
    put_card(out, card)
    put(out, '"')


@compact
def list_cards(out: Text, cards: Cards) -> None:
    while cards:
        list_card(out, first(cards))
        cards -= one(first(cards))


@compact
def put_kind(out: Text, move: Move) -> None:
    """The word that a move starts with."""
    put_name(out, KIND_NAMES, min(kind_of(move), RISE_ATTACK))


@compact
def has_target(move: Move) -> bool:
    return is_dagger(move) or kind_of(move) == BLOCK


@compact
def played_cards(move: Move) -> Cards:
    """The cards that a move plays from the hand, without those that pay for it."""
    return cards_of(move) - cost_of(move)


@compact
def put_item(out: Text, item: int) -> None:
    """A move, or any other item."""
    if is_chance(item) or is_restack(item):
        put(out, "+" if is_chance(item) else TOP)
        put_card(out, card_of(item))
        return
    played = played_cards(item)
    cost = cards_of(item) - played
    put_kind(out, item)
    put(out, ":" if played or cost or has_target(item) else "")
    if kind_of(item) >= RISE_ATTACK:
        put_cards(out, cost)
        put(out, "/")
        put_name(out, USE_NAMES, kind_of(item) - RISE_ATTACK)
        put(out, ":" if played else "")
        put_cards(out, played)
    else:
        put_cards(out, played)
        put(out, "/" if cost else "")
        put_cards(out, cost)
    if has_target(item):
        put(out, "@" if cost else "")
        put_name(out, TARGET_NAMES, argument_of(item))
