"""A history as steps, in JSON."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import copy_record
from shrine_ai._kernels.core.items import ALL_SEEING, card_of, is_chance
from shrine_ai._kernels.core.moves import DISCARD, kind_of
from shrine_ai._kernels.core.restacking import is_restack
from shrine_ai._kernels.core.state import is_decision
from shrine_ai._kernels.game.events import new_state
from shrine_ai._kernels.game.history import History, item_at
from shrine_ai._kernels.game.spelling import list_card
from shrine_ai._kernels.game.tables import put_table
from shrine_ai._kernels.game.templates import write
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma
from shrine_ai._kernels.words.changes import new_changes, play_noting
from shrine_ai._kernels.words.phrases import put_phrases, put_text
from shrine_ai._kernels.words.reader import Reader
from shrine_ai._kernels.words.seeing import see_until
from shrine_ai._kernels.words.speech import hush
from shrine_ai._kernels.words.story import Walk, follow, say_balance, start_walk


@compact
def open_walk(out: Text, walk: Walk, history: History, viewer: int, since: int) -> None:
    """The next step is then the one that holds item `since`."""
    start = since = min(max(since, 0), history.count)
    while 0 < since < history.count and is_chance(item_at(history, since, ALL_SEEING)):
        since -= 1
    while 0 < start < history.count and _may_go_on_with_balance(item_at(history, start, viewer)):
        start -= 1
    see_until(out, walk.before, history, viewer, start)
    start_walk(walk, walk.before)
    walk.next_item = start
    while walk.next_item < since:
        follow(walk, item_at(history, walk.next_item, viewer))


@compact
def next_step(walk: Walk, history: History, viewer: int) -> bool:
    """Follows it, if there is one."""
    has_moved = False
    while walk.next_item < history.count and not (has_moved and is_decision(walk.table)):
        item = item_at(history, walk.next_item, viewer)
        has_moved |= not is_chance(item) and not is_restack(item)
        follow(walk, item)
    return has_moved


@compact
def list_step(out: Text, reader: Reader, walk: Walk) -> None:
    """As members of an object."""
    head = '"item":<number>,"player":<number>,"move":"<item>","text":'
    write(out, head, walk.item, walk.player, walk.move)
    put_text(out, reader, walk.said, 0, walk.said.count)
    put(out, ',"phrases":')
    put_phrases(out, reader, walk.said)


@compact
def list_details(out: Text, reader: Reader, walk: Walk, history: History, viewer: int) -> None:
    """More members, for a program. The step's own phrases are then gone."""
    hush(walk.said)
    say_balance(walk.said, walk)
    write(out, ',"forced":<bool>,"balance":', walk.forced)
    put_phrases(out, reader, walk.said)
    put(out, ',"chance":[')
    for index in range(walk.item, walk.next_item):
        if is_chance(item_at(history, index, viewer)):
            list_card(out, card_of(item_at(history, index, viewer)))
    table, changes = new_state(), new_changes()
    copy_record(table, walk.before)
    changes.count = 0
    put(out, '],"tables":[')
    put_table(out, table)
    for index in range(walk.item, walk.next_item):
        play_noting(table, item_at(history, index, viewer), changes)
        if not is_restack(item_at(history, index, viewer)):
            put_comma(out)
            put_table(out, table)
    put(out, "]")


@compact
def _may_go_on_with_balance(item: int) -> bool:
    return is_chance(item) or is_restack(item) or kind_of(item) == DISCARD
