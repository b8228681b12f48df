"""The table, a move and a game's standing, as JSON."""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.cards import JACK, UNSEEN
from shrine_ai._kernels.core.moves import (
    MOVE_LIST,
    RISE_ATTACK,
    Move,
    argument_of,
    cards_of,
    cost_of,
    kind_of,
)
from shrine_ai._kernels.core.state import (
    COUNTER,
    OVER,
    REPLY,
    State,
    has_triad,
    player,
    shrine_limit,
    unknown_cards,
)
from shrine_ai._kernels.game.awaiting import put_awaited
from shrine_ai._kernels.game.game import Game, list_moves, mover_of, table_of
from shrine_ai._kernels.game.rules import put_rules
from shrine_ai._kernels.game.spelling import (
    PHASE_NAMES,
    RESULT_NAMES,
    USE_NAMES,
    has_target,
    list_card,
    list_cards,
)
from shrine_ai._kernels.game.templates import REFUSED, write
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_comma, put_name

_new_move_list = stack_record(MOVE_LIST)


@compact
def awaits_answer(state: State) -> bool:
    """Whether `action` is under way."""
    return bool(state.phase == REPLY or state.phase == COUNTER)


@compact
def put_table(out: Text, state: State) -> None:
    first, second = player(state, 0), player(state, 1)
    put(out, '{"hands":[')
    for seat in range(2):
        put(out, "],[" if seat else "[")
        list_cards(out, player(state, seat).hand)
        for _ in range(unknown_cards(player(state, seat))):
            list_card(out, UNSEEN)
    put(out, ']],"shrines":[')
    for seat in range(2):
        put(out, "],[" if seat else "[")
        for depth in range(player(state, seat).height - 1, -1, -1):
            list_card(out, player(state, seat).shrine >> 8 * depth & 255)
    write(out, ']],"fields":[<list>,<list>],"grave":[', first.field, second.field)
    for layer in range(state.layer_count):
        list_cards(out, state.layers[layer])
    write(out, '],"table":<list>,"deck_size":<number>', state.table, state.deck_size)
    write(out, ',"turn":<number>,"phase":', state.turn)
    put_string(out, PHASE_NAMES, state.phase)
    write(out, ',"action":"<item>"' if awaits_answer(state) else ',"action":null', state.action)
    put(out, ',"spent":[')
    for rank in range(JACK + 1):
        if state.spent >> rank & 1:
            put_comma(out)
            write(out, '"<target>"', rank)
    write(out, '],"triads":[<bool>,<bool>]', has_triad(first), has_triad(second))
    limits = shrine_limit(first.field), shrine_limit(second.field)
    write(out, ',"shrine_limits":[<number>,<number>]', limits[0], limits[1])
    write(out, ',"mover":<number>}' if mover_of(state) else ',"mover":null}', mover_of(state))


@compact
def put_game_table(out: Text, game: Game) -> None:
    put_table(out, table_of(game))


@compact
def put_move(out: Text, move: Move) -> None:
    write(out, '{"move":"<item>","kind":"<kind>"', move, move)
    write(out, ',"cards":<list>,"cost":<list>,"target":', cards_of(move), cost_of(move))
    write(out, '"<target>","use":' if has_target(move) else 'null,"use":', argument_of(move))
    put_string(out, USE_NAMES, kind_of(move) - RISE_ATTACK)
    put(out, "}")


@compact
def put_legal_moves(out: Text, game: Game) -> int:
    found = _new_move_list()
    if list_moves(out, game, found) == REFUSED:
        return REFUSED
    put(out, "[")
    for index in range(found.count):
        put_comma(out)
        write(out, '"<item>"', found.moves[index])
    put(out, "]")
    return 0


@compact
def put_standing(out: Text, game: Game) -> None:
    """What kind of game it is, who acts next, and how it ended. None of it is hidden."""
    state = table_of(game)
    write(out, '{"is_dealt":<bool>,"items":<number>,"rules":', game.is_dealt, game.history.count)
    put_rules(out, state.rules)
    write(out, ',"mover":<number>' if mover_of(state) else ',"mover":null', mover_of(state))
    put(out, ',"next":"')
    put_next(out, state)
    put(out, '","awaited":"')
    put_awaited(out, state)
    put(out, '","result":')
    put_result(out, state)
    put(out, "}")


@compact
def put_next(out: Text, state: State) -> None:
    put_name(out, "chance p1 p2 none", 3 if state.phase == OVER else mover_of(state))


@compact
def put_result(out: Text, state: State) -> None:
    put_string(out, RESULT_NAMES, state.winner if state.phase == OVER else -1)


@compact
def put_string(out: Text, names: str, index: int) -> None:
    """One of the names as JSON, or null for an index below 0."""
    put(out, '"' if index >= 0 else "null")
    if index >= 0:
        put_name(out, names, index)
        put(out, '"')
