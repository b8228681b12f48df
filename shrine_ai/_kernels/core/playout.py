"""Uniformly random play, as fast as it can be done."""

import numpy as np

from shrine_ai._jit.bits import popcount
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import copy_record, stack_record
from shrine_ai._kernels.core.cards import (
    ACES,
    ALL_CARDS,
    BLACK,
    LOW_BITS,
    Cards,
    distinct,
    nth_card,
    one,
    pick,
)
from shrine_ai._kernels.core.chance import draw_card, run_chance, steal_card
from shrine_ai._kernels.core.movegen import (
    add_actions_without_cost,
    add_answers,
    add_tokens_and_daggers,
)
from shrine_ai._kernels.core.moves import (
    ALLOW,
    DISCARD,
    FIZZLE,
    MOVE_LIST,
    PASS,
    TAKE,
    Move,
    MoveList,
    encode,
)
from shrine_ai._kernels.core.play import answer, declare, discard, resolve
from shrine_ai._kernels.core.rng import RNG, Rng, below
from shrine_ai._kernels.core.state import (
    ACTION,
    COUNTER,
    DRAW_CARD,
    REPLY,
    START,
    STATE,
    STEAL_CARD,
    STEAL_DISCARD,
    State,
    can_fizzle,
    is_decision,
    open_slots,
    player,
)
from shrine_ai._kernels.core.turns import end_round, wait_for_deck

_new_state, _new_move_list, _new_rng = map(stack_record, (STATE, MOVE_LIST, RNG))


@routine
def play_out(world: State, rng: Rng) -> int:
    """Plays random moves to the end of the game, and returns the number of decisions."""
    # The compiler can tell that records on the stack do not overlap, and so rereads less.
    own_world, own_rng = _new_state(), _new_rng()
    copy_record(own_world, world)
    copy_record(own_rng, rng)
    decisions = _play_out(own_world, _new_move_list(), own_rng)
    copy_record(world, own_world)
    copy_record(rng, own_rng)
    return decisions


@inline
def _play_out(world: State, found: MoveList, rng: Rng) -> int:
    """The steps of `play` and `happen`, laid out in the order in which a round meets them.

    That spares the processor a jump that it cannot predict at every step.
    """
    decisions = 0
    while is_decision(world) or run_chance(world, rng):
        if world.phase == START:
            decisions += 1
            if below(rng, 2) & (world.grave != 0):
                declare(world, encode(TAKE, 0, 0))
                if world.rules.fizzle_three:
                    decisions += _answer_at_random(world, found, rng)
                else:
                    decisions += _allow_or_fizzle_at_random(world, rng)
                continue
            wait_for_deck(world, DRAW_CARD, world.mover)
            draw_card(world, nth_card(world.deck, below(rng, world.deck_size)))
        if world.phase == ACTION:
            decisions += 1
            action = random_action(world, found, rng)
            if action == encode(PASS, 0, 0):
                end_round(world)
                continue
            declare(world, action)
        if world.phase == REPLY or world.phase == COUNTER:
            decisions += _answer_at_random(world, found, rng)
        if world.phase == STEAL_CARD:
            steal_card(world, pick(player(world, world.mover ^ 1).hand, rng))
        if STEAL_DISCARD <= world.phase < DRAW_CARD:
            decisions += 1
            card = pick(distinct(player(world, world.mover).hand), rng)
            discard(world, encode(DISCARD, 0, one(card)))
    return decisions


@inline
def _answer_at_random(world: State, found: MoveList, rng: Rng) -> int:
    decisions = 0
    while True:
        decisions += 1
        found.count = 0
        add_answers(found, world, player(world, world.mover))
        if answer(world, found.moves[below(rng, found.count)]):
            resolve(world)
            return decisions
        if world.phase != COUNTER:
            return decisions


@inline
def _allow_or_fizzle_at_random(world: State, rng: Rng) -> int:
    """`_answer_at_random` where those are the only two answers, without listing them."""
    if not _fizzles_at_random(world, rng):
        resolve(world)
        return 1
    if _fizzles_at_random(world, rng):
        resolve(world)
    else:
        answer(world, encode(ALLOW, 0, 0))
    return 2


@inline
def _fizzles_at_random(world: State, rng: Rng) -> bool:
    own = player(world, world.mover)
    if below(rng, 2) & can_fizzle(own):
        # The mask tells the compiler that the hand cannot spill into the move's kind.
        answer(world, encode(FIZZLE, 0, own.hand & ALL_CARDS))
        return True
    return False


@inline
def random_action(world: State, found: MoveList, rng: Rng) -> Move:
    """Tokens and daggers are many and easy to count, so they are listed only when one is picked."""
    own, other = player(world, world.mover), player(world, world.mover ^ 1)
    found.count = 0
    add_actions_without_cost(found, world, own, other)
    tokens = _count_with_costs(own.hand, open_slots(own))
    daggers = _count_with_costs(own.hand, ACES) * (1 + popcount(other.field))
    index = below(rng, found.count + tokens + daggers)
    if index >= found.count:
        add_tokens_and_daggers(found, own, other)
    return int(found.moves[np.uint64(index)])


@inline
def _count_with_costs(hand: Cards, playable: Cards) -> int:
    """In how many ways a `playable` card and its cost can be chosen."""
    black, red = distinct(hand) & BLACK, distinct(hand) & ~BLACK
    twins = popcount(hand & ~LOW_BITS & playable)
    return (
        popcount(black & playable) * (popcount(black) - 1)
        + popcount(red & playable) * (popcount(red) - 1)
        + twins
    )
