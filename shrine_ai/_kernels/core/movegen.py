"""Listing the legal moves. Only the mover's hand and public cards are read."""

from shrine_ai._jit.bits import lowest_bit
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._kernels.core.cards import (
    ACE,
    ACES,
    JACK,
    KINDS,
    KING,
    QUEEN,
    Card,
    Cards,
    copies,
    distinct,
    first,
    last,
    of_colour,
    of_rank,
    one,
    ranks_with,
    run_starts,
    size,
    totals,
    totals_near,
    value,
    worth_at_most,
)
from shrine_ai._kernels.core.moves import (
    ALLOW,
    ATTACK,
    BLOCK,
    DAGGER,
    DISCARD,
    DRAW,
    FIZZLE,
    HEAL,
    PARRY,
    PASS,
    QUAD,
    RISE_ATTACK,
    RISE_DAGGER,
    RISE_HEAL,
    RISE_TOKEN,
    SHRINE,
    STEAL,
    TAKE,
    TOKEN,
    TRIPLET,
    Move,
    MoveList,
    add_if,
    encode,
    is_attack,
    is_dagger,
    kind_of,
    run_cards,
)
from shrine_ai._kernels.core.state import (
    ACTION,
    COUNTER,
    REPLY,
    START,
    Player,
    State,
    can_fizzle,
    can_heal,
    grave_top,
    has_power,
    open_slots,
    player,
    top_card,
    unknown_cards,
)


@routine
def generate(state: State, found: MoveList) -> int:
    """Fills `found` with the moves of a decision, and returns their number."""
    own, other = player(state, state.mover), player(state, state.mover ^ 1)
    found.count = 0
    if state.phase == START:
        add_if(found, encode(DRAW, 0, 0), True)
        add_if(found, encode(TAKE, 0, 0), state.grave != 0)
    elif state.phase == ACTION:
        add_actions_without_cost(found, state, own, other)
        add_tokens_and_daggers(found, own, other)
    elif state.phase == REPLY or state.phase == COUNTER:
        add_answers(found, state, own)
    else:
        _add_each(found, encode(DISCARD, 0, 0), own.hand)
    return int(found.count)


@inline
def add_actions_without_cost(found: MoveList, state: State, own: Player, other: Player) -> None:
    """Every action but those that `add_tokens_and_daggers` lists."""
    add_if(found, encode(PASS, 0, 0), True)
    add_if(found, encode(STEAL, 0, 0), has_power(state, own, JACK) & (other.held >= 2))
    _add_attacks(found, state, own, top_card(other))
    _add_heals(found, state, own)
    if own.held < 3:  # the rest take three cards or more
        return
    if ranks_with(own.hand, 3):
        _add_triplets_and_quads(found, own, other)
    if run_starts(own.hand) and state.grave:
        _add_resurrections(found, state, own, other)


@inline
def add_tokens_and_daggers(found: MoveList, own: Player, other: Player) -> None:
    candidates = distinct(own.hand) & open_slots(own)
    while candidates:
        card = first(candidates)
        _add_costs(found, encode(TOKEN, card, 0), own.hand, card)
        candidates &= candidates - 1
    aces = distinct(own.hand) & ACES
    while aces:
        targets = _dagger_targets(other)
        while targets:
            _add_costs(found, encode(DAGGER, first(targets) >> 1, 0), own.hand, first(aces))
            targets &= targets - 1
        aces &= aces - 1


@inline
def add_answers(found: MoveList, state: State, own: Player) -> None:
    add_if(found, encode(ALLOW, 0, 0), True)
    if state.phase == REPLY:
        tokens = _blockers(state, own)
        while tokens:
            add_if(found, encode(BLOCK, first(tokens) >> 1, 0), True)
            tokens &= tokens - 1
        aces = _parriers(state, distinct(own.hand))
        while aces:
            _add_costs(found, encode(PARRY, 0, 0), own.hand, first(aces))
            aces &= aces - 1
    if state.rules.fizzle_three:
        _add_threes(found, encode(FIZZLE, 0, 0), own.hand)
    else:
        add_if(found, encode(FIZZLE, 0, own.hand), can_fizzle(own))


@inline
def may_block_or_parry(view: State) -> bool:
    """Whether the player who must reply may have such an answer, given what a view hides."""
    if view.phase != REPLY:
        return False
    own = player(view, view.mover)
    may_hold = own.hand | view.deck * (unknown_cards(own) > 0)
    return _blockers(view, own) != 0 or (own.held >= 2 and _parriers(view, may_hold) != 0)


@inline
def gives_up_hand(move: Move, fizzle_three: int) -> bool:
    """Whether a move is a fizzle or a counter that lists the whole hand."""
    return kind_of(move) == FIZZLE and not fizzle_three


@inline
def _blockers(state: State, own: Player) -> Cards:
    return int(own.field * is_attack(state.action))


@inline
def _parriers(state: State, cards: Cards) -> Cards:
    return (cards & ACES) * is_dagger(state.action)


@inline
def _add_attacks(found: MoveList, state: State, own: Player, target: Card) -> None:
    attack = encode(ATTACK, 0, 0)
    if target >> 1 == ACE:
        ranks = ranks_with(own.hand, 2)
        while ranks:
            _add_twos(found, attack, own.hand & of_rank(first(ranks) >> 1))
            ranks &= ranks - 1
    else:
        pool = own.hand & of_colour(target ^ 1)
        _add_sums(found, attack, pool, value(target), has_power(state, own, KING))


@inline
def _add_heals(found: MoveList, state: State, own: Player) -> None:
    heal, top, slack = encode(HEAL, 0, 0), top_card(own), has_power(state, own, QUEEN)
    if state.rules.heal_sum:
        if can_heal(own):
            _add_sums(found, heal, own.hand & of_colour(top), value(top), slack)
        return
    if not ranks_with(own.hand, 2):
        return
    leads = _healing_leads(own.hand, top, slack) * can_heal(own)
    while leads:
        card = first(leads)
        _add_each(found, heal + one(card), (own.hand - one(card)) & of_rank(card >> 1))
        leads &= leads - 1


@inline
def holds_heal(hand: Cards, top: Card, slack: bool, heal_sum: int) -> bool:
    """Whether a hand has the cards to heal on `top`, room or no room."""
    if heal_sum:
        return _can_total(hand & of_colour(top), value(top), slack)
    return _healing_leads(hand, top, slack) != 0


@inline
def _healing_leads(hand: Cards, top: Card, slack: bool) -> Cards:
    """The cards of the top card's colour that are half of a healing pair."""
    near = worth_at_most(value(top) + slack) & ~worth_at_most(max(value(top) - slack - 1, 0))
    return distinct(hand) & 15 * ranks_with(hand, 2) & near & of_colour(top)


@routine
def _add_triplets_and_quads(found: MoveList, own: Player, other: Player) -> None:
    ranks = ranks_with(own.hand, 3)
    while ranks:
        cards = own.hand & of_rank(first(ranks) >> 1)
        if other.field:
            _add_threes(found, encode(TRIPLET, 0, 0), cards)
        add_if(found, encode(QUAD, 0, cards), size(cards) == 4)
        ranks &= ranks - 1


@routine
def _add_resurrections(found: MoveList, state: State, own: Player, other: Player) -> None:
    risen, target = grave_top(state), top_card(other)
    slack, missing = has_power(state, own, KING), value(target) - value(risen)
    starts = run_starts(own.hand)
    while starts:
        rank = first(starts) >> 1
        colourings = _colourings(own.hand, 2 * rank, 0x55)
        colourings &= _colourings(own.hand, (2 * rank + 2) % KINDS, 0x33)
        colourings &= _colourings(own.hand, (2 * rank + 4) % KINDS, 0x0F)
        while colourings:
            run = 8 * rank + lowest_bit(colourings)
            three = run_cards(run)
            add_if(found, encode(RISE_HEAL, 0, three), can_heal(own))
            add_if(found, encode(RISE_TOKEN, 0, three), open_slots(own) & one(risen) != 0)
            attack, rest = encode(RISE_ATTACK, run, three), own.hand - three
            if target >> 1 == ACE:
                _add_each(found, attack, rest & of_rank(risen >> 1))
            elif (risen ^ target) & 1 and missing + slack >= 0:
                add_if(found, attack, missing <= slack)
                _add_sums(found, attack, rest & of_colour(risen), missing, slack)
            targets = _dagger_targets(other) * (risen >> 1 == ACE)
            while targets:
                add_if(found, encode(RISE_DAGGER, first(targets) >> 1, three), True)
                targets &= targets - 1
            colourings &= colourings - 1
        starts &= starts - 1


@inline
def _colourings(hand: Cards, black: Card, when_black: int) -> int:
    """Which of a run's eight colourings the hand can serve at one of its three ranks."""
    when_red = when_black ^ 0xFF
    return when_black * (copies(hand, black) > 0) | when_red * (copies(hand, black + 1) > 0)


@inline
def _dagger_targets(other: Player) -> Cards:
    """The tokens, and a card whose rank stands for the shrine."""
    return int(other.field) | one(2 * SHRINE)


@inline
def _add_sums(found: MoveList, base: Move, pool: Cards, goal: int, slack: bool) -> None:
    """Groups from `pool` whose values total `goal`, or with slack one more or less."""
    pool &= worth_at_most(goal + slack)
    if _can_total(pool, goal, slack):
        _walk_sums(found, base, pool, goal - slack, goal + slack)


@inline
def _can_total(pool: Cards, goal: int, slack: bool) -> bool:
    return totals(pool) & totals_near(max(goal, 0), slack) != 0


@routine
def _walk_sums(found: MoveList, base: Move, pool: Cards, least: int, most: int) -> None:
    """A depth-first walk in card order, in which the chosen cards are their own stack."""
    chosen, total, untried = 0, 0, pool
    while untried or chosen:
        if untried:
            card = first(untried)
            chosen += one(card)
            total += value(card)
            add_if(found, base + chosen, total >= least)
            untried = (pool - chosen) & -one(card) & worth_at_most(most - total)
        else:
            card = last(chosen)
            chosen -= one(card)
            total -= value(card)
            untried = pool & -one(card + 1) & worth_at_most(most - total)


@inline
def _add_costs(found: MoveList, base: Move, hand: Cards, card: Card) -> None:
    """`card` with each cost that can pay for it."""
    _add_each(found, base + one(card), (hand - one(card)) & of_colour(card))


@inline
def _add_each(found: MoveList, base: Move, pool: Cards) -> None:
    cards = distinct(pool)
    while cards:
        add_if(found, base + (cards & -cards), True)
        cards &= cards - 1


@routine
def _add_twos(found: MoveList, base: Move, pool: Cards) -> None:
    while pool:
        card = first(pool)
        _add_each(found, base + one(card), pool - one(card))
        pool &= -one(card + 1)


@routine
def _add_threes(found: MoveList, base: Move, pool: Cards) -> None:
    while pool:
        card = first(pool)
        _add_twos(found, base + one(card), pool - one(card))
        pool &= -one(card + 1)
