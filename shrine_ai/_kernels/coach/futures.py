"""A future: a move, and six turns of the net's play after it, in a world sampled from a view."""

from typing import Any, TypeAlias

import numpy as np

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.belief.knowledge import Knowledge
from shrine_ai._kernels.belief.recall import happen_and_note, play_and_note
from shrine_ai._kernels.core.cards import ACES, JACKS, NO_CARD, size
from shrine_ai._kernels.core.chance import seen_by
from shrine_ai._kernels.core.items import chance_item
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import ALLOW, DISCARD, DRAW, MOVE_LIST, Move, is_attack, kind_of
from shrine_ai._kernels.core.rng import RNG, random_bits, scramble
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
from shrine_ai._kernels.nets.net import ACCUMULATOR, Nets, Network
from shrine_ai._kernels.nets.policy import JUDGE, choose_move
from shrine_ai._kernels.search.net.likely_worlds import sample_likely_world
from shrine_ai._kernels.search.net.paired_chance import CYCLE, paired_outcome

_STRIDE, _LOOKS = 2, 3
HORIZONS = tuple(_STRIDE * (1 + look) for look in range(_LOOKS))  # in turns of either player
WORLDS_A_ROUND = CYCLE  # over which chance is spread evenly
NO_ANSWER = 0  # a draw, which is never one
_MOST_ITEMS = 128  # a longer line is cut short
_PROPOSALS = 4  # worlds offered to the reader for each that is played

_COUNTS = ("has_won", "shrine_cards", "has_jack", "tokens", "steals")
_OF_THE_HAND = ("hand_cards", "aces_held", "jacks_held", "can_fizzle", "can_attack")
STANDING = np.dtype([(name, "i4") for name in (*_COUNTS, *_OF_THE_HAND)])

FUTURE = np.dtype(
    [
        ("standings", STANDING, (_LOOKS, 2)),  # at each horizon: the mover's, then the opponent's
        ("answer", "i8"),  # the opponent's first reply, counter or action; a Move
        ("grave_top", "i8"),  # the Card that lay there when they chose it
        ("length", "i8"),
        ("items", "i8", (_MOST_ITEMS,)),  # from the move on, as the mover sees them
    ]
)
Future: TypeAlias = Any

# It starts zeroed, and is kept from round to round.
FUTURES_SPACE = np.dtype(
    [
        ("judges", JUDGE, (2,)),  # by seat
        ("reading", ACCUMULATOR),
        ("rng", RNG),
        ("world", STATE),
        ("world_weight", "f8"),
        ("line", STATE),
        ("steals", "i8", (2,)),  # by seat
    ]
)
Space: TypeAlias = Any

_new_state, _new_move_list = stack_record(STATE), stack_record(MOVE_LIST)


@routine
def play_futures(space: Space, knowledge: Knowledge, nets: Nets, moves: Any, futures: Any) -> None:
    """Plays a round of fresh worlds. `futures` starts zeroed, and runs by move, then world."""
    view = knowledge["view"]
    if not space.world_weight:
        space.rng.state = scramble(knowledge.key)
    first_stream = random_bits(space.rng) & -CYCLE
    for index in range(futures.shape[1]):
        space.world_weight = sample_likely_world(
            nets.reader,
            space.reading,
            knowledge,
            space.world,
            space.world_weight,
            space.line,
            _PROPOSALS,
            space.rng,
        )
        # Whatever the position told of the opponent's hand, the mover goes on knowing.
        player(space.world, view.mover ^ 1).shown = player(view, view.mover ^ 1).hand
        for which in range(min(len(moves), futures.shape[0])):
            _play_on(space, nets.value, moves[which], first_stream + index, futures[which, index])


@routine
def _play_on(space: Space, net: Network, move: Move, stream: int, future: Future) -> None:
    world, seat, start, chances = space.line, space.world.mover, space.world.turn, 0
    copy_record(world, space.world)
    space.steals[0] = space.steals[1] = 0
    _note(future, move)
    play_and_note(world, move)
    for look in range(_LOOKS):
        while world.phase != OVER and world.turn < start + _STRIDE * (1 + look):
            if is_decision(world):
                chosen = choose_move(space.judges[world.mover & 1], net, world)
                if world.mover != seat and future.answer == NO_ANSWER and _is_answer(chosen):
                    future.answer = chosen
                    future.grave_top = grave_top(world) if world.grave else NO_CARD
                _note(future, chosen)
                play_and_note(world, chosen)
            else:
                card, chances = paired_outcome(world, stream, chances)
                space.steals[world.mover & 1] += world.phase == STEAL_CARD
                _note(future, chance_item(seen_by(world, seat, card)))
                happen_and_note(world, card)
        for side in range(2):
            _take_stock(future.standings[look, side], world, seat ^ side, space.steals[seat ^ side])


@inline
def _is_answer(move: Move) -> bool:
    kind = kind_of(move)
    return kind != DRAW and kind != ALLOW and kind != DISCARD


@inline
def _note(future: Future, item: int) -> None:
    if future.length < _MOST_ITEMS:
        future["items"][future.length] = item
        future.length += 1


@inline
def _take_stock(standing: Any, world: State, seat: int, steals: int) -> None:
    own = player(world, seat)
    standing.has_won = world.phase == OVER and world.winner == seat
    standing.shrine_cards, standing.steals = own.height, steals
    standing.has_jack, standing.tokens = own.field & JACKS != 0, size(own.field)
    standing.hand_cards, standing.can_fizzle = own.held, can_fizzle(own)
    standing.aces_held, standing.jacks_held = size(own.hand & ACES), size(own.hand & JACKS)
    standing.can_attack = world.phase != OVER and _can_attack(world, seat)


@routine
def _can_attack(world: State, seat: int) -> bool:
    """Whether a player would have an attack, if they were to act with the hand as it is."""
    acting, found = _new_state(), _new_move_list()
    copy_record(acting, world)
    acting.phase, acting.mover = ACTION, seat
    for index in range(generate(acting, found)):  # noqa: SIM110, since Numba has no `any`
        if is_attack(found.moves[index]):
            return True
    return False
