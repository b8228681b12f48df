"""Every movement of a card, as JSON: in the deal, in a history, or by a move not yet made."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.belief.knowledge import ACCEPTED, ILLEGAL_MOVE, check_move
from shrine_ai._kernels.core.cards import Card, first, one
from shrine_ai._kernels.core.events import DECK, GRAVE, WATCHED_STATE, read_note
from shrine_ai._kernels.core.moves import ALLOW, Move, encode
from shrine_ai._kernels.core.setup import SETUP
from shrine_ai._kernels.core.state import STATE, State
from shrine_ai._kernels.core.tracing import watch
from shrine_ai._kernels.game.fields import card_seen, hide_fields, lay_out
from shrine_ai._kernels.game.game import Game, mover_of, refuse_item, table_of
from shrine_ai._kernels.game.history import History, item_at
from shrine_ai._kernels.game.tables import awaits_answer, put_result, put_table
from shrine_ai._kernels.game.templates import REFUSED, write
from shrine_ai._kernels.nets.policy import may_be_stopped
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma

new_watched_state = stack_record(WATCHED_STATE)
new_state = stack_record(STATE)
_new_fields = stack_record(SETUP)


@compact
def open_watch(out: Text, watched: State, history: History, viewer: int) -> None:
    """Makes a WATCHED_STATE what a viewer saw before the first item. `out` is left as it is."""
    fields, view = _new_fields(), new_state()
    copy_record(fields, history.fields)
    hide_fields(fields, viewer)
    lay_out(out, view, fields)
    copy_record(watched, view)


@compact
def put_events(out: Text, game: Game, viewer: int, since: int) -> None:
    """From item `since` on."""
    watched = new_watched_state()
    open_watch(out, watched, game.history, viewer)
    put(out, "[")
    for index in range(game.history.count if since < game.history.count else 0):
        watch(watched, item_at(game.history, index, viewer))
        if index >= since:
            _list_notes(out, watched, index)
    put(out, "]")


@compact
def put_deal(out: Text, game: Game, viewer: int) -> None:
    """The events that lay out the first table from the deck. Their `item` is -1."""
    fields = game.history.fields
    put(out, "[")
    for zone in range(GRAVE + 1):
        for index in range(fields.sizes[zone]):
            _list_event(out, -1, card_seen(fields, zone, index, viewer), DECK, zone)
    put(out, "]")


@compact
def check_preview(out: Text, game: Game, move: Move) -> int:
    """Refuses a move that the mover cannot have, by the table alone."""
    verdict = check_move(table_of(game), move) if mover_of(table_of(game)) else ILLEGAL_MOVE
    return 0 if verdict == ACCEPTED else refuse_item(out, game, move, verdict)


@compact
def put_preview(out: Text, game: Game, move: Move) -> int:
    """What a move does if the opponent allows it, up to the next card that chance decides."""
    if check_preview(out, game, move) == REFUSED:
        return REFUSED
    watched, after = new_watched_state(), new_state()
    copy_record(watched, table_of(game))
    put(out, '{"events":[')
    watch(watched, move)
    _list_notes(out, watched, game.history.count)
    copy_record(after, watched)
    if awaits_answer(after):
        watch(watched, encode(ALLOW, 0, 0))
        _list_notes(out, watched, game.history.count + 1)
        copy_record(after, watched)
    put(out, '],"table":')
    put_table(out, after)
    write(out, ',"may_be_stopped":<bool>,"result":', may_be_stopped(table_of(game), move))
    put_result(out, after)
    put(out, "}")
    return 0


@compact
def _list_notes(out: Text, watched: State, item: int) -> None:
    for place in range(watched.logged):
        cards, source, target = read_note(watched.log[place])
        while cards:
            _list_event(out, item, first(cards), source, target)
            cards -= one(first(cards))


@compact
def _list_event(out: Text, item: int, card: Card, source: int, target: int) -> None:
    put_comma(out)
    event = '{"item":<number>,"card":"<card>","source":"<zone>","target":"<zone>"}'
    write(out, event, item, card, source, target)
