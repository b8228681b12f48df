"""A future: a move, and six turns of the net's play after it, in a world sampled from a view."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import compact, routine
from shrine_ai._jit.memory import clear_record, copy_record
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE, Knowledge
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.coach.prospects import actions_with, use_of
from shrine_ai._kernels.core.cards import ACES, JACKS, size
from shrine_ai._kernels.core.chance import seen_by
from shrine_ai._kernels.core.items import chance_item
from shrine_ai._kernels.core.moves import (
    ALLOW,
    ATTACK,
    DAGGER,
    RISE_ATTACK,
    RISE_TOKEN,
    TAKE,
    TOKEN,
    Move,
    argument_of,
    encode,
    kind_of,
)
from shrine_ai._kernels.core.rng import RNG, scramble
from shrine_ai._kernels.core.state import (
    ACTION,
    OVER,
    STATE,
    STEAL_CARD,
    State,
    can_fizzle,
    grave_top,
    is_decision,
    player,
)
from shrine_ai._kernels.game.tables import awaits_answer
from shrine_ai._kernels.nets.net import ACCUMULATOR, Nets, Network
from shrine_ai._kernels.nets.policy import JUDGE, choose_move
from shrine_ai._kernels.search.net.likely_worlds import SAMPLER, next_world
from shrine_ai._kernels.search.net.paired_chance import CYCLE, paired_outcome

STRIDE, LOOKS = 2, 3  # stock is taken so often, after every so many turns of either player
WORLDS = 8 * CYCLE  # chance is spread evenly over each cycle
NO_ANSWER = 0  # a draw, which is never one
_MOST_ITEMS = 128  # a longer line is cut short

_ON_THE_TABLE = "has_won shrine_cards has_jack steals tokens has_ace_token"
FACT_NAMES = f"{_ON_THE_TABLE} holds_jack holds_ace aces hand_cards can_attack can_fizzle"
STANDING = np.dtype([(name, "u1") for name in FACT_NAMES.split()])

FUTURE = np.dtype(
    [
        ("standings", STANDING, (LOOKS, 2)),  # the mover's, then the opponent's
        ("wins_at_once", "u1"),
        ("has_answer", "u1"),  # the one that was last asked about
        ("answer", "i8"),  # the opponent's reply, or else their next action, as `_gist` gives it
        ("length", "i8"),
        ("line", "i8", (_MOST_ITEMS,)),  # the items from the move on, as the mover sees them
    ],
    align=True,
)
Future: TypeAlias = Any

FUTURES = np.dtype(
    [
        ("judges", JUDGE, (2,)),  # by seat
        ("reading", ACCUMULATOR),
        ("knowledge", KNOWLEDGE),
        ("moves", "i8", (2,)),  # the one in question, and the better one
        ("rng", RNG),
        ("sampler", SAMPLER),
        ("table", STATE),  # of the future under way
        ("steals", "i8", (2,)),  # by seat
        ("after", FUTURE, (2, WORLDS)),  # by move
    ]
)
Futures: TypeAlias = Any


@compact
def open_futures(futures: Futures, knowledge: Knowledge, move: Move, better: Move) -> None:
    clear_record(futures)
    copy_record(futures.knowledge, knowledge)
    futures.moves[0], futures.moves[1] = move, better
    futures.rng.state = scramble(knowledge.key)


@routine
def play_world(futures: Futures, nets: Nets) -> None:
    """Plays both moves in one more world, with the same cards coming where they can."""
    number = futures.sampler.taken
    next_world(futures.sampler, futures.knowledge, nets.reader, futures.reading, futures.rng)
    for which in range(2):
        _play_on(futures, nets.value, futures.moves[which], futures.after[which, number])


@routine
def _play_on(futures: Futures, net: Network, move: Move, future: Future) -> None:
    table, world, stream = futures.table, futures.sampler.world, futures.sampler.stream
    seat, start, chances = world.mover, world.turn, 0
    copy_record(table, world)
    futures.steals[0] = futures.steals[1] = 0
    for look in range(LOOKS):
        while table.phase != OVER and table.turn < start + STRIDE * (1 + look):
            if is_decision(table):
                item = move
                if future.length:
                    item = choose_move(futures.judges[table.mover & 1], net, table)
                if table.mover != seat and future.answer == NO_ANSWER:
                    future.answer = _gist(table, item, future.length == 1)
                play_and_note(table, item)
            else:
                card, chances = paired_outcome(table, stream, chances)
                futures.steals[table.mover & 1] += table.phase == STEAL_CARD
                item = chance_item(seen_by(table, seat, card))
                happen_and_note(table, card)
            if future.length < _MOST_ITEMS:
                future.line[future.length] = item
                future.length += 1
        for side in range(2):
            _take_stock(future.standings[look, side], futures, seat ^ side)
    future.wins_at_once = future.standings[0, 0].has_won and table.turn == start


@compact
def _gist(table: State, move: Move, is_next: bool) -> Move:
    """Of an answer: its use, and the rank that it aims at, takes or makes a token."""
    kind, aim = use_of(move), argument_of(move)
    is_reply = is_next and awaits_answer(table) and kind != ALLOW
    if not (is_reply or kind == TAKE or table.phase == ACTION):
        return NO_ANSWER
    if kind == TAKE or kind_of(move) == RISE_TOKEN:
        return encode(kind, grave_top(table) >> 1, 0)
    return encode(kind, aim >> 1 if kind == TOKEN else aim if kind == DAGGER else 0, 0)


@routine
def _take_stock(standing: Any, futures: Futures, seat: int) -> None:
    table, own = futures.table, player(futures.table, seat)
    standing.has_won = table.phase == OVER and table.winner == seat
    standing.shrine_cards, standing.steals = own.height, futures.steals[seat]
    standing.has_jack, standing.has_ace_token = own.field & JACKS != 0, own.field & ACES != 0
    standing.tokens = size(own.field & ~JACKS)
    standing.holds_jack, standing.holds_ace = own.hand & JACKS != 0, own.hand & ACES != 0
    standing.aces, standing.hand_cards = size(own.hand & ACES), own.held
    actions = 0 if table.phase == OVER else actions_with(table, seat, own.hand)
    standing.can_attack = actions & (1 << ATTACK | 1 << RISE_ATTACK) != 0
    standing.can_fizzle = can_fizzle(own)
