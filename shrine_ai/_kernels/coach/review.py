"""The review of a game, a slice at a time: each decision, on what its player knew.

It screens every move, checks those that stand out with a fresh search, and explains the marked.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._jit.memory import clear_record, copy_record, stack_record
from shrine_ai._kernels.coach.account import count_luck, find_swings
from shrine_ai._kernels.coach.comparison import step_comparison
from shrine_ai._kernels.coach.futures import open_futures
from shrine_ai._kernels.coach.judging import choose_checks, judge, mark
from shrine_ai._kernels.coach.verdicts import (
    CHECKING,
    DONE,
    EXPLAINING,
    SCREENING,
    SETTLING,
    VERDICT,
    Review,
    Verdict,
    is_mistake,
    verdict_at,
)
from shrine_ai._kernels.core.dealing import MOST_ITEMS_A_MOVE
from shrine_ai._kernels.core.items import ALL_SEEING, is_chance
from shrine_ai._kernels.core.state import OVER
from shrine_ai._kernels.engine.memory import Engine, lay_out
from shrine_ai._kernels.engine.orders import ORDERS, add_move, reset_orders
from shrine_ai._kernels.engine.searches import begin_search, gather_findings, has_ended
from shrine_ai._kernels.game.game import Game, play_item, start_view, table_of
from shrine_ai._kernels.game.history import hides_cards, item_at
from shrine_ai._kernels.game.templates import BAD_RECORD, BAD_SEARCH, FORBIDDEN, NO_ROOM, refuse
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.words.steps import next_step, open_walk
from shrine_ai._kernels.words.story import new_walk

NODES, MOST_NODES = 150_000, 10**12
NODES_RANGE = "nodes must be a whole number from 1 to 10^12"
NOT_OVER = "a review shows both hands, and this game is not over"

_LEAST_PARTS = 100, 30  # by stage: one search gets at most such a part of the nodes
_BEGINNINGS = 0.0, 0.55, 0.9, 0.9, 1.0, 1.0  # by stage: the share of the work that is done before
_VERDICT_BYTES = VERDICT.itemsize

_new_orders = stack_record(ORDERS)


@compact
def review_room(game: Game) -> int:
    return int(_VERDICT_BYTES * game.history.count)


@compact
def begin_review(
    out: Text, review: Review, game: Game, engine: Engine, nodes: int, is_guarded: int
) -> int:
    """It needs the engine until it is done. `is_guarded` is for a game that may be under way."""
    room, table, walk = review.room, table_of(game), new_walk()
    if not 1 <= nodes <= MOST_NODES:
        return refuse(out, BAD_SEARCH, NODES_RANGE)
    if is_guarded and game.is_dealt and table.phase != OVER:
        return refuse(out, FORBIDDEN, NOT_OVER)
    if hides_cards(game.history):
        return refuse(
            out, BAD_RECORD, "the game hides cards; a review needs both hands and every draw"
        )
    if not _is_fit(engine):
        return refuse(out, BAD_SEARCH, "a review needs an engine of one thread")
    if room < review_room(game):
        return NO_ROOM
    clear_record(review)
    review.room, review.nodes, review.at = room, nodes, -1
    review.winner = review.recorded_winner = table.winner if table.phase == OVER else -1
    open_walk(out, walk, game.history, ALL_SEEING, 0)
    while next_step(walk, game.history, ALL_SEEING):
        verdict = verdict_at(review, review.count)
        clear_record(verdict)
        verdict.item, verdict.move, verdict.seat = walk.item, walk.move, walk.player - 1
        verdict.meets_chance = is_chance(item_at(game.history, walk.next_item - 1, ALL_SEEING))
        verdict.forced = walk.forced
        review.count += 1
    return 0


@compact
def step_review(review: Review, game: Game, engine: Engine, nets: Nets) -> float:
    """Returns the share that is done. Until that is 1, call `step_search` once, and this again."""
    if review.is_busy:
        review.is_busy = not _finish(review, verdict_at(review, review.at), engine, nets)
        review.done += not review.is_busy
    elif review.at < 0:
        _open_stage(review, game)
    if not review.is_busy and review.stage != DONE:
        _go_on(review, game, engine, nets)
    before, after = _BEGINNINGS[review.stage], _BEGINNINGS[review.stage + 1]
    return float(before + (after - before) * review.done / (review.wanted + 1))


@compact
def _is_fit(engine: Engine) -> bool:
    """One that has never searched is given the largest Hash that it has room for."""
    hash_mb = engine.hash_mb or engine.room >> 20
    while hash_mb and not lay_out(engine, 1, hash_mb):
        hash_mb -= 1
    return bool(hash_mb)


@compact
def _go_on(review: Review, game: Game, engine: Engine, nets: Nets) -> None:
    """To the next move, or to the next stage. One move a call keeps the slices short."""
    review.at += 1
    if review.at < review.count:
        verdict = verdict_at(review, review.at)
        _catch_up(review, game, verdict)
        review.is_busy = _is_wanted(review, verdict)
        if review.is_busy:
            _begin(review, verdict, engine, nets)
        return
    if review.stage == SCREENING:
        choose_checks(review)
    elif review.stage == SETTLING:
        for index in range(review.count):
            mark(verdict_at(review, index))
        count_luck(review)
        find_swings(review)
    review.stage, review.at, review.done = review.stage + 1, -1, 0


@compact
def _open_stage(review: Review, game: Game) -> None:
    review.wanted = 0
    for index in range(review.count):
        review.wanted += _is_wanted(review, verdict_at(review, index))
    if not review.wanted:
        review.at = review.count
    for seat in range(2):
        view = review.views[seat]
        view.game.history.room, view.seen = 8 * MOST_ITEMS_A_MOVE, 0
        start_view(review.unheard, view.game, game, seat + 1)


@compact
def _is_wanted(review: Review, verdict: Verdict) -> bool:
    if review.stage == EXPLAINING:
        return not review.is_brief and (is_mistake(verdict) or verdict.is_good != 0)
    return bool(review.stage == SCREENING or (review.stage == CHECKING and verdict.is_checked != 0))


@compact
def _catch_up(review: Review, game: Game, verdict: Verdict) -> None:
    """This is all that judging reads of the game: each item, as the mover saw it."""
    view = review.views[verdict.seat]
    while view.seen < verdict.item:
        play_item(review.unheard, view.game, item_at(game.history, view.seen, verdict.seat + 1))
        view.game.history.count = 0
        view.seen += 1


@compact
def _begin(review: Review, verdict: Verdict, engine: Engine, nets: Nets) -> None:
    view, orders, move, rival = (
        review.views[verdict.seat].game,
        _new_orders(),
        verdict.move,
        verdict.rival,
    )
    if review.stage == EXPLAINING:
        worse, better = (rival, move) if verdict.is_good else (move, rival)
        open_futures(review.comparison.futures, view.knowledge, worse, better)
        return
    reset_orders(orders)
    orders.settings.seed, orders.settings.hash_mb = 1 + review.stage, engine.hash_mb
    orders.limits.infinite = True
    orders.limits.nodes = max(review.nodes // max(review.wanted, _LEAST_PARTS[review.stage]), 1)
    if review.stage == CHECKING:
        add_move(orders.limits, move)
        add_move(orders.limits, rival)
    begin_search(review.unheard, engine, nets, orders, view, 0.0)


@compact
def _finish(review: Review, verdict: Verdict, engine: Engine, nets: Nets) -> bool:
    """Tells whether the work on a move is done."""
    if review.stage != EXPLAINING:
        if has_ended(engine):
            gather_findings(engine, nets, 0.0)
            judge(verdict, table_of(review.views[verdict.seat].game), engine.findings)
        return has_ended(engine)
    if step_comparison(review.comparison, nets) == 1:
        copy_record(verdict.reasons, review.comparison.reasons)
    return bool(verdict.reasons.count)
