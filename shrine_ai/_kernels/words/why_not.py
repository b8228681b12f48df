"""Why some picked cards are no move.

Only the legal moves say whether they are one. When they are not, this names what the moves that
they resemble would need; a wrong guess here can cost a helpful sentence, but never a move.
"""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.core.cards import (
    ACE,
    ACES,
    JACK,
    KING,
    QUEEN,
    Card,
    Cards,
    Rank,
    of_colour,
    of_rank,
    one,
    run_starts,
    total_value,
    value,
)
from shrine_ai._kernels.core.moves import (
    ATTACK,
    HEAL,
    RISE_ATTACK,
    TOKEN,
    cards_of,
    is_attack,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.state import (
    ACTION,
    REPLY,
    START,
    State,
    grave_top,
    has_power,
    player,
    shrine_limit,
    top_card,
)
from shrine_ai._kernels.game.spelling import played_cards
from shrine_ai._kernels.game.tables import awaits_answer
from shrine_ai._kernels.words.codes import coded, extended
from shrine_ai._kernels.words.picks import Picks, are_among, in_picked_order
from shrine_ai._kernels.words.seeing import list_seen_moves, new_move_list
from shrine_ai._kernels.words.speech import NO_CARDS, Speech, add, appended, card_at, say, say_code

_NO_RUN = -1


@compact
def say_why_not(said: Speech, state: State, picks: Picks) -> None:
    """Nothing if some legal move uses exactly these cards. The likeliest intent comes first."""
    found, fits, begun = new_move_list(), False, 0
    for index in range(list_seen_moves(state, found)):
        move = found.moves[index]
        if cards_of(move) == picks.group:
            return
        if are_among(picks, cards_of(move)):
            # A move that would only spend the cards says nothing of what the player was trying.
            is_risen, fits = kind_of(move) >= RISE_ATTACK, True
            if picks.count > 1 if is_risen else are_among(picks, played_cards(move)):
                begun |= 1 << kind_of(move)
    if state.phase == START:
        say(said, "why.draw_first" if state.grave else "why.draw_only", "player", state.mover + 1)
    elif state.phase == ACTION:
        _no_action(said, state, picks, begun)
    elif awaits_answer(state):
        _no_answer(said, state, picks)
    else:
        say(said, "why.one_discard", "")
    if fits:
        say(said, "why.incomplete", "")


@compact
def _no_action(said: Speech, state: State, picks: Picks, begun: int) -> None:
    """`begun` has a bit for each kind of move that these cards are the start of."""
    cards, count = picks.group, picks.count
    could_rise = run_starts(cards) != 0 and state.grave != 0
    is_sum = _suits_attack(state, cards) and not (count == 1 and begun >> TOKEN & 1)
    attack_leads = is_sum and count > 2 and not could_rise
    if attack_leads:
        _attack(said, state, cards)
    if count <= 2:
        _token_or_dagger(said, state, picks)
    if run_starts(cards):
        _resurrection(said, state, picks)
    elif not begun and count >= 3:
        is_triplet = count == 3 and not cards & ~of_rank(picks.cards[0] >> 1)
        code = "why.triplet_no_tokens" if is_triplet else "why.no_run"
        say(said, code, "player", 2 - state.mover)
    if not begun or begun >> HEAL & 1:
        _heal(said, state, picks)
    if not attack_leads and (is_sum or begun >> ATTACK & 1 or not (begun or could_rise)):
        _attack(said, state, cards)


@compact
def _aim(state: State) -> Card:
    return top_card(player(state, state.mover ^ 1))


@compact
def _suits_attack(state: State, cards: Cards) -> bool:
    return not cards & of_colour(_aim(state))


@compact
def _say_with_power(said: Speech, state: State, code: str, rank: Rank) -> None:
    """In the form that mentions a token's power, if that can still be used."""
    ending = "_king" if rank == KING else "_queen"
    ending = ending if has_power(state, player(state, state.mover), rank) else ""
    say_code(said, extended(coded(code), ending), "player", state.mover + 1)


@compact
def _attack(said: Speech, state: State, cards: Cards) -> None:
    top = _aim(state)
    if top >> 1 == ACE:
        say(said, "why.attack_ace", "card player", top, 2 - state.mover)
    elif not _suits_attack(state, cards):
        say(said, "why.attack_colour", "card colour", top, top ^ 1)
    else:
        _say_with_power(said, state, "why.attack_total", KING)
        add(said, "card total picked", top, value(top), total_value(cards))


@compact
def _heal(said: Speech, state: State, picks: Picks) -> None:
    own, cards = player(state, state.mover), picks.group
    top = top_card(own)
    if state.rules.heal_sum:
        resembles = not cards & ~of_colour(top)
    else:
        like = top if picks.count == 1 else picks.cards[0]
        resembles = picks.count <= 2 and not cards & ~of_rank(like >> 1)
    if not resembles:
        return
    if top >> 1 == ACE:
        say(said, "why.heal_ace", "player", state.mover + 1)
    elif own.height >= shrine_limit(own.field):
        say(said, "why.heal_full", "player total", state.mover + 1, own.height)
    else:
        code = "why.heal_total" if state.rules.heal_sum else "why.heal_pair"
        _say_with_power(said, state, code, QUEEN)
        add(said, "card colour total picked", top, top, value(top), total_value(cards))


@compact
def _token_or_dagger(said: Speech, state: State, picks: Picks) -> None:
    is_pair = picks.count == 2 and picks.cards[0] >> 1 == picks.cards[1] >> 1
    for index in range(int(is_pair), picks.count):
        card = picks.cards[index]
        if card >> 1 == ACE:
            say(said, "why.dagger_cost", "card colour", card, card)
        elif player(state, state.mover).field & of_rank(card >> 1):
            say(said, "why.token_held", "player target", state.mover + 1, card >> 1)
        elif card >> 1 <= JACK:
            say(said, "why.token_cost", "card colour", card, card)


@compact
def _resurrection(said: Speech, state: State, picks: Picks) -> None:
    if not state.grave:
        say(said, "why.empty_grave", "")
        return
    risen, top = grave_top(state), _aim(state)
    rest = _best_beside_run(state, picks, value(top) - value(risen))
    if top >> 1 == ACE:
        say(said, "why.risen_pair", "")
    elif not _suits_attack(state, one(risen)):
        say(said, "why.risen_no_attack" if picks.count > 3 else "why.risen_no_use", "")
    elif rest == _NO_RUN:
        say(said, "why.risen_colour", "")
    else:
        if rest:
            _say_with_power(said, state, "why.risen_total", KING)
        else:
            say(said, "why.risen_alone", "")
        row = in_picked_order(picks, rest, appended(NO_CARDS, risen))
        add(said, "cards picked total", row, value(risen) + total_value(rest), value(top))
    add(said, "card aim colour", risen, top, risen)


@compact
def _best_beside_run(state: State, picks: Picks, wanted: int) -> Cards:
    """Of the cards that a run among those picked leaves to attack with, the nearest in total."""
    best, least, cards = _NO_RUN, 1 << 30, picks.cards
    for low in range(picks.count):
        for middle in range(low + 1, picks.count):
            for high in range(middle + 1, picks.count):
                run = one(cards[low]) + one(cards[middle]) + one(cards[high])
                rest = picks.group - run
                miss = abs(total_value(rest) - wanted)
                if run_starts(run) and _suits_attack(state, rest) and miss < least:
                    best, least = rest, miss
    return best


@compact
def _no_answer(said: Speech, state: State, picks: Picks) -> None:
    if state.phase == REPLY and picks.count <= 2:
        aces = picks.group & ACES
        if is_dagger(state.action):
            ace = card_at(in_picked_order(picks, aces, NO_CARDS), 0)
            say(said, "why.parry_cost" if aces else "why.parry_ace", "card colour", ace, ace)
        elif aces:
            say(said, "why.parry_no_dagger", "")
        if is_attack(state.action):
            say(said, "why.block_by_token", "player", state.mover + 1)
    code = coded("why.fizzle_" if state.phase == REPLY else "why.counter_")
    say_code(said, extended(code, "three" if state.rules.fizzle_three else "hand"), "")
