"""Playing a legal move. No step here reads a hidden card, so each works on a view too."""

from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.balance import match_hand
from shrine_ai._kernels.core.cards import (
    ACE,
    ALL_CARDS,
    JACK,
    KING,
    QUEEN,
    first,
    total_value,
    value,
)
from shrine_ai._kernels.core.events import FIELD, HAND, SHRINE_OF, TABLE, note
from shrine_ai._kernels.core.moves import (
    ALLOW,
    BLOCK,
    DISCARD,
    DRAW,
    FIZZLE,
    HEAL,
    PARRY,
    PASS,
    QUAD,
    RISE_ATTACK,
    RISE_HEAL,
    RISE_TOKEN,
    SHRINE,
    STEAL,
    TAKE,
    TOKEN,
    TRIPLET,
    Move,
    argument_of,
    cards_of,
    cost_of,
    is_attack,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.state import (
    COUNTER,
    DRAW_CARD,
    HEAL_CARD,
    LIMIT_DISCARD,
    REPLY,
    STEAL_CARD,
    STEAL_DISCARD,
    TURN_UP,
    State,
    player,
    top_card,
    turn_owner,
)
from shrine_ai._kernels.core.turns import end_round, end_turn, finish, wait_for, wait_for_deck
from shrine_ai._kernels.core.zones import (
    add_to_shrine,
    clear_table,
    cut_to_five,
    give_openly,
    lift_grave_top,
    lose_shrine_top,
    lose_token,
    remove_tokens,
    send_to_grave,
    spend,
)


@routine
def play(state: State, move: Move) -> None:
    kind = kind_of(move)
    if kind == DRAW:
        wait_for_deck(state, DRAW_CARD, state.mover)
    elif kind == PASS:
        end_round(state)
    elif kind == DISCARD:
        discard(state, move)
    elif kind >= TAKE:
        declare(state, move)
    elif answer(state, move):
        resolve(state)


@inline
def declare(state: State, action: Move) -> None:
    seat, kind = state.mover, kind_of(action)
    cards, cost = cards_of(action), cost_of(action)
    risen = lift_grave_top(state) if kind == TAKE or kind >= RISE_ATTACK else 0
    state.table = cards - cost + risen
    if kind != TAKE:  # which plays no card. Skipping these makes random games 2% faster
        spend(player(state, seat), cards)
        note(state, cards - cost, HAND + seat, TABLE)
        send_to_grave(state, cost, HAND + seat)
    state.action = action
    if state.second_round and kind != TAKE:  # a spent power matters to nothing else
        _spend_power(state, action)
    wait_for(state, REPLY, seat ^ 1)


@routine
def _spend_power(state: State, action: Move) -> None:
    own_top = top_card(player(state, state.mover))
    target = top_card(player(state, state.mover ^ 1))
    if kind_of(action) == STEAL:
        state.spent |= 1 << JACK
    elif kind_of(action) == HEAL:
        offered = total_value(state.table) if state.rules.heal_sum else value(first(state.table))
        state.spent |= (offered != value(own_top)) << QUEEN
    elif is_attack(action) and target >> 1 != ACE:
        state.spent |= (total_value(state.table) != value(target)) << KING


@inline
def answer(state: State, move: Move) -> bool:
    """Plays a reply or a counter, and tells whether the action is now to be resolved."""
    kind, seat, is_reply = kind_of(move), state.mover, state.phase == REPLY
    own = player(state, seat)
    if kind == ALLOW:
        if is_reply:
            return True
    elif kind == FIZZLE:
        spend(own, cards_of(move))
        send_to_grave(state, cards_of(move), HAND + seat)
        if is_reply:
            wait_for(state, COUNTER, seat ^ 1)
        return not is_reply
    elif kind == BLOCK:
        lose_token(state, seat, argument_of(move))
    elif kind == PARRY:
        spend(own, cards_of(move))
        send_to_grave(state, cost_of(move), HAND + seat)
        send_to_grave(state, cards_of(move) - cost_of(move), HAND + seat)
    clear_table(state)
    end_round(state)
    return False


@inline
def resolve(state: State) -> None:
    seat, action = turn_owner(state), state.action
    own, other, kind = player(state, seat), player(state, seat ^ 1), kind_of(action)
    if kind == TAKE:
        note(state, state.table, TABLE, HAND + seat)
        give_openly(own, state.table)
    elif kind == STEAL:
        if other.held >= 2:
            wait_for(state, STEAL_CARD, seat)
            return
    elif kind == TOKEN or kind == RISE_TOKEN:
        note(state, state.table, TABLE, FIELD + seat)
        own.field += state.table
    elif kind == RISE_HEAL:
        note(state, state.table, TABLE, SHRINE_OF + seat)
        add_to_shrine(own, first(state.table))
    elif kind == HEAL:
        clear_table(state)
        wait_for_deck(state, HEAL_CARD, seat)
        return
    elif is_dagger(action) and argument_of(action) != SHRINE:
        lose_token(state, seat ^ 1, argument_of(action))
        clear_table(state)
    else:
        if kind == TRIPLET or kind == QUAD:
            remove_tokens(state, seat ^ 1, ALL_CARDS)
            cut_to_five(state, seat ^ 1)
        if kind != TRIPLET:
            lose_shrine_top(state, seat ^ 1)
        clear_table(state)
        if not other.height:
            finish(state, seat)
            return
        if other.height == other.face_down:
            wait_for(state, TURN_UP, seat ^ 1)
            return
    state.table = 0
    end_round(state)


@inline
def discard(state: State, move: Move) -> None:
    spend(player(state, state.mover), cards_of(move))
    send_to_grave(state, cards_of(move), HAND + state.mover)
    if state.phase == STEAL_DISCARD:
        end_round(state)
    elif state.phase == LIMIT_DISCARD:
        end_turn(state)
    else:
        match_hand(state, state.mover)
