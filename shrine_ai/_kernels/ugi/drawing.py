"""The table as text: on one line for `query state`, and drawn for `d`."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core.cards import UNSEEN, Card, Cards, first, one
from shrine_ai._kernels.core.events import FIELD, GRAVE, HAND, SHRINE_OF, TABLE
from shrine_ai._kernels.core.state import OVER, State, has_triad, player, unknown_cards
from shrine_ai._kernels.game.awaiting import put_awaited
from shrine_ai._kernels.game.spelling import put_card
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.text.characters import BLANK
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put

_ENDINGS = "Player 1 has won.", "Player 2 has won.", "Drawn."
_TOP = "  <- top"


@compact
def put_state(out: Text, state: State) -> None:
    for zone in range(GRAVE + 1):
        write(out, "<zone> ", zone)
        _put_zone(out, state, zone, ",")
        put(out, " ")
    write(out, "turn <number>", state.turn)
    if state.table:
        write(out, " table <cards>", state.table)


@compact
def draw_table(out: Text, state: State) -> None:
    _draw_side(out, state, 1)
    write(out, "\n  deck      <number> cards\n", state.deck_size)
    _draw_row(out, state, GRAVE, "  graveyard ", _TOP)
    _draw_row(out, state, TABLE, "  table     ", "")
    put(out, "\n")
    _draw_side(out, state, 0)
    write(out, "\nTurn <number>. ", state.turn)
    if state.phase == OVER:
        put(out, _ENDINGS[state.winner])
    else:
        put(out, "Next: ")
        put_awaited(out, state)
        put(out, ".")
    put(out, "\n")


@compact
def _draw_side(out: Text, state: State, seat: int) -> None:
    write(out, "Player <number>\n", seat + 1)
    _draw_row(out, state, HAND + seat, "  hand      ", "")
    _draw_row(out, state, SHRINE_OF + seat, "  shrine    ", _TOP)
    note = "  (Triad)" if has_triad(player(state, seat)) else ""
    _draw_row(out, state, FIELD + seat, "  field     ", note)


@compact
def _draw_row(out: Text, state: State, zone: int, label: str, note: str) -> None:
    put(out, label)
    if _put_zone(out, state, zone, " "):
        put(out, note)
    put(out, "\n")


@compact
def _put_zone(out: Text, state: State, zone: int, between: str) -> bool:
    """Its cards after a blank, or a dash. Returns whether it has any."""
    owner, seat, start = player(state, zone & 1), zone & 1, out.size
    if zone == HAND + seat:
        _put_group(out, owner.hand, between)
        for _ in range(unknown_cards(owner)):
            _put_next(out, UNSEEN, between)
    elif zone == SHRINE_OF + seat:
        for depth in range(owner.height - 1, -1, -1):
            _put_next(out, owner.shrine >> 8 * depth & 255, between)
    elif zone == GRAVE:
        for layer in range(state.layer_count):
            _put_group(out, state.layers[layer], between)
    else:
        _put_group(out, state.table if zone == TABLE else owner.field, between)
    has_cards = out.size > start
    put(out, "" if has_cards else "-")
    return bool(has_cards)


@compact
def _put_group(out: Text, cards: Cards, between: str) -> None:
    while cards:
        _put_next(out, first(cards), between)
        cards -= one(first(cards))


@compact
def _put_next(out: Text, card: Card, between: str) -> None:
    put(out, "" if out.last == BLANK else between)
    put_card(out, card)
