"""The table as a reader sees it, and the moves that it is seen to allow."""

from shrine_ai._jit.decorators import compact, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.items import ALL_SEEING, SPECTATOR
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import MOVE_LIST, MoveList
from shrine_ai._kernels.core.state import State, is_decision, player, unknown_cards
from shrine_ai._kernels.core.tracing import watch
from shrine_ai._kernels.game.events import new_watched_state, open_watch
from shrine_ai._kernels.game.game import Game, table_of
from shrine_ai._kernels.game.history import History, item_at
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.words.reader import Reader

new_move_list = stack_record(MOVE_LIST)


@compact
def viewer_for(reader: Reader, game: Game) -> int:
    """A told game is taken to be its player's own."""
    return int(reader.player) if game.is_dealt or reader.player == SPECTATOR else ALL_SEEING


@compact
def see(out: Text, state: State, game: Game, viewer: int) -> None:
    if viewer == ALL_SEEING:
        copy_record(state, table_of(game))
    else:
        see_until(out, state, game.history, viewer, game.history.count)


@compact
def see_until(out: Text, state: State, history: History, viewer: int, count: int) -> None:
    watched = new_watched_state()
    open_watch(out, watched, history, viewer)
    for index in range(count):
        watch(watched, item_at(history, index, viewer))
    copy_record(state, watched)


@routine
def list_seen_moves(state: State, found: MoveList) -> int:
    """Their number, which is 0 if nobody is to move or the hand is unseen."""
    found.count = 0
    if is_decision(state) and not unknown_cards(player(state, state.mover)):
        generate(state, found)
    return int(found.count)


@compact
def is_forced(state: State) -> bool:
    return list_seen_moves(state, new_move_list()) == 1
