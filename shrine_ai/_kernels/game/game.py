"""A game: its history, and who keeps its cards.

A *dealt* game has a dealer, who knows every card and resolves chance as soon as it is due. It has
no knowledge, so no search can be given it. A *told* game has the knowledge of one who follows its
items from the outside, and refuses what that rules out.

A routine that changes a game returns 0, REFUSED or NO_ROOM.
"""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, inline, routine
from shrine_ai._jit.memory import clear_record, copy_record, stack_record
from shrine_ai._kernels.belief import knowledge as verdicts
from shrine_ai._kernels.belief.knowledge import (
    ACCEPTED,
    KNOWLEDGE,
    follow_item,
    sample_world,
    start_knowing,
)
from shrine_ai._kernels.core.cards import NO_CARD, Card, pick
from shrine_ai._kernels.core.chance import chance_pool, happen
from shrine_ai._kernels.core.dealing import (
    DEAL,
    MOST_ITEMS_A_MOVE,
    SEED_BYTES,
    SETUP_STREAM,
    next_card,
    next_word,
    open_deal,
    open_streams,
)
from shrine_ai._kernels.core.items import (
    ALL_SEEING,
    Items,
    card_of,
    is_chance,
    unmarked,
    witnessed,
)
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MOVE_LIST, MoveList
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.restacking import is_restack, restack
from shrine_ai._kernels.core.rng import RNG
from shrine_ai._kernels.core.state import OVER, State, is_decision, player, unknown_cards
from shrine_ai._kernels.game.awaiting import put_awaited
from shrine_ai._kernels.game.fields import hide_fields, lay_out, note_deal
from shrine_ai._kernels.game.history import HISTORY, append, has_room, item_at
from shrine_ai._kernels.game.templates import BAD_POSITION, ILLEGAL_MOVE, NO_ROOM, REFUSED, refuse
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put

# A block, like its history.
GAME = np.dtype(
    [
        ("is_dealt", "i8"),
        ("seed", "u1", (SEED_BYTES,)),
        ("deal", DEAL),
        ("first_deal", DEAL),  # as the dealer began
        ("first_item", "i8"),  # the length of the history then
        ("knowledge", KNOWLEDGE),
        ("history", HISTORY),
    ]
)
Game: TypeAlias = Any

_NOT_TO_BE_TOLD = verdicts.VERDICTS  # one more: an outcome of chance that is given to a dealer
_TOP_BIT = -(2**63)

new_game = stack_record(GAME)  # with no room, so only to keep a game's head
_new_move_list = stack_record(MOVE_LIST)
_new_rng = stack_record(RNG)


@inline
def table_of(game: Game) -> State:
    """A dealt game's world, or a told one's view."""
    return game.deal.world if game.is_dealt else game.knowledge["view"]


@compact
def mover_of(state: State) -> int:
    """The player who decides next, 1 or 2; or 0 if chance is due or the game is over."""
    return int(state.mover + 1) if is_decision(state) else 0


@compact
def start_dealt(game: Game) -> None:
    """From its `seed` and its fields' rules."""
    deal = game.deal
    clear_record(deal)
    copy_record(deal.world.rules, game.history.fields.rules)
    open_streams(deal, game.seed)
    open_deal(deal)
    note_deal(game.history.fields, deal.world)
    game.history.count = 0
    _hand_to_dealer(game)


@compact
def start_told(out: Text, game: Game) -> int:
    """From its fields."""
    game.is_dealt = game.history.count = 0
    clear_record(game.knowledge)
    if lay_out(out, game.knowledge["view"], game.history.fields) == REFUSED:
        return REFUSED
    start_knowing(game.knowledge)
    return 0


@compact
def take_over(game: Game) -> int:
    """Makes a told game a dealt one. Its `seed` places the unseen cards, as is likely."""
    if not has_room(game.history, MOST_ITEMS_A_MOVE):
        return NO_ROOM
    deal, rng = game.deal, _new_rng()
    open_streams(deal, game.seed)
    high = next_word(deal, SETUP_STREAM)
    rng.state = (high << 32 | next_word(deal, SETUP_STREAM)) ^ _TOP_BIT
    sample_world(game.knowledge, deal.world, rng)
    while _is_chance_due(deal.world):
        pool = chance_pool(deal.world)
        _let_happen(game, pick(pool, rng) if pool else NO_CARD)
    _hand_to_dealer(game)
    return 0


@compact
def play_item(out: Text, game: Game, item: int) -> int:
    """Unless it returns 0, nothing has changed."""
    if not has_room(game.history, MOST_ITEMS_A_MOVE):
        return NO_ROOM
    verdict = _deal_on(game, item) if game.is_dealt else _follow(game, item)
    return 0 if verdict == ACCEPTED else refuse_item(out, game, item, verdict)


@compact
def play_codes(out: Text, game: Game, items: Items) -> int:
    """Plays them all, or none."""
    before = new_game()
    copy_record(before, game)
    for index in range(len(items)):
        status = play_item(out, game, items[index])
        if status:
            copy_record(game, before)
            return status
    return 0


@compact
def refuse_item(out: Text, game: Game, item: int, verdict: int) -> int:
    state, cause = table_of(game), "'<item>' is illegal (item <number>, turn <number>): "
    refuse(out, ILLEGAL_MOVE, cause, item, game.history.count + 1, state.turn)
    put_awaited(out, state)
    if state.phase == OVER:
        return REFUSED
    if verdict == verdicts.CHANCE_DUE:
        put(out, ", and that is written like +9r")
    elif verdict == verdicts.MOVE_DUE:
        put(out, ", and no chance is due")
    elif verdict == verdicts.CARDS_NOT_HELD:
        put(out, ", and cannot be holding those cards")
    elif verdict == verdicts.IMPOSSIBLE_OUTCOME:
        put(out, ", and what has been seen rules this one out")
    elif verdict == _NOT_TO_BE_TOLD:
        put(out, ", and a dealt game resolves chance itself")
    return REFUSED


@compact
def take_back(out: Text, game: Game) -> int:
    """Undoes the last item, or a dealt game's last move with its chance, and returns that item."""
    history = game.history
    last, first = history.count - 1, game.first_item * game.is_dealt
    while game.is_dealt and last >= first and is_chance(item_at(history, last, ALL_SEEING)):
        last -= 1
    if last < first:
        return refuse(out, ILLEGAL_MOVE, "there is no move to take back")
    if game.is_dealt:
        copy_record(game.deal, game.first_deal)
        history.count = first
    else:
        start_told(out, game)
    while history.count < last:  # each item is written where it already stands
        item = item_at(history, history.count, ALL_SEEING)
        if (_deal_on(game, item) if game.is_dealt else _follow(game, item)) != ACCEPTED:
            break
    return item_at(history, last, ALL_SEEING)


@compact
def start_view(out: Text, view: Game, game: Game, viewer: int) -> int:
    """Makes `view` the told game of what a viewer saw before the first item."""
    copy_record(view.history.fields, game.history.fields)
    hide_fields(view.history.fields, viewer)
    return start_told(out, view)


@compact
def catch_up(out: Text, view: Game, game: Game, viewer: int, count: int) -> int:
    """Tells a view the items that it lacks of the game's first `count`, as its viewer saw them.

    After NO_ROOM it goes on from where it was.
    """
    for index in range(view.history.count, min(count, game.history.count)):
        status = play_item(out, view, item_at(game.history, index, viewer))
        if status:
            return status
    return 0


@compact
def list_moves(out: Text, game: Game, found: MoveList) -> int:
    """The number of legal moves, which is 0 if nobody is to move. The hand must be known."""
    state = table_of(game)
    found.count, mover = 0, mover_of(state)
    if mover and unknown_cards(player(state, state.mover)):
        cause = "p<number> is to move, but hand<number> is not known"
        return refuse(out, BAD_POSITION, cause, mover, mover)
    return generate(state, found) if mover else 0


@compact
def _hand_to_dealer(game: Game) -> None:
    clear_record(game.knowledge)
    copy_record(game.first_deal, game.deal)
    game.is_dealt, game.first_item = 1, game.history.count


@routine
def _deal_on(game: Game, move: int) -> int:
    world, found, is_legal = game.deal.world, _new_move_list(), False
    if world.phase != OVER:
        for index in range(generate(world, found)):
            is_legal |= found.moves[index] == move
    if not is_legal:
        return _NOT_TO_BE_TOLD if is_chance(move) else verdicts.ILLEGAL_MOVE
    play(world, move)
    append(game.history, move)
    while _is_chance_due(world):
        _let_happen(game, next_card(game.deal))
    return ACCEPTED


@routine
def _follow(game: Game, item: int) -> int:
    view = game.knowledge["view"]
    kept = witnessed(view, card_of(item)) if is_chance(item) else item
    if is_restack(item):
        verdict = ACCEPTED if restack(view, card_of(item)) else verdicts.IMPOSSIBLE_OUTCOME
    else:
        verdict = follow_item(game.knowledge, unmarked(item))
    if verdict == ACCEPTED:
        append(game.history, kept)
    return verdict


@inline
def _is_chance_due(world: State) -> bool:
    return not is_decision(world) and world.phase != OVER


@routine
def _let_happen(game: Game, card: Card) -> None:
    append(game.history, witnessed(game.deal.world, card))
    happen(game.deal.world, card)
