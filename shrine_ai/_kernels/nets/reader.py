"""Reading the opponent: which hands fit what they did and did not do.

A second net, the reader, has learnt to tell true hands from hands dealt by the belief alone.
Its log-odds are therefore the log of how much likelier the opponent's play makes a hand.
"""

from typing import Any

from shrine_ai._jit.bits import popcount
from shrine_ai._jit.decorators import inline, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.belief.knowledge import Knowledge
from shrine_ai._kernels.belief.past_choices import (
    ACTIONS,
    ANSWERS,
    DISCARDS,
    FIRST_ACTION,
    FIRST_ANSWER,
    FIRST_DISCARD,
    FIRST_START,
    KEPT,
    MOST_DRAWS_SINCE,
    PAST_HANDS,
    STARTS,
    Choice,
    guess_past_hands,
    hand_at,
)
from shrine_ai._kernels.core.cards import (
    ACES,
    EACH_RANK,
    JACKS,
    KINGS,
    QUEENS,
    RANKS,
    UNSEEN,
    Cards,
    first,
    of_rank,
    one,
    ranks_with,
    run_starts,
    size,
)
from shrine_ai._kernels.core.movegen import holds_heal
from shrine_ai._kernels.core.moves import (
    ALLOW,
    FIZZLE,
    PASS,
    STEAL,
    TAKE,
    TOKEN,
    cards_of,
    is_attack,
    is_dagger,
    kind_of,
)
from shrine_ai._kernels.core.rng import Rng
from shrine_ai._kernels.core.state import OVER, State, is_decision, player, top_card, unknown_cards
from shrine_ai._kernels.nets.attacks import attack_size
from shrine_ai._kernels.nets.net import Accumulator, Inputs, Network, chance_from, evaluate
from shrine_ai._kernels.nets.value_inputs import payable, rank_bits, swap_colours

# An opponent may play in ways that the reader has never met, so no hand weighs less than this.
# The average hand weighs about 1.
FLOOR = 0.05
_MOST_LOG_ODDS = 3.5

READER_INPUTS = _inputs = Inputs()
# "Own" is the player who is being read.
HIDDEN_HAND = _inputs.slot(11, repeat=RANKS)
UNKNOWN, OWN_HELD, OTHER_HELD = _inputs.slot(11), _inputs.slot(11), _inputs.slot(11)
OWN_FIELD, OTHER_FIELD = _inputs.slot(16), _inputs.slot(16)
OWN_HEIGHT, OTHER_HEIGHT = _inputs.slot(8), _inputs.slot(8)
SIFTING, OPTIONS, TARGET = _inputs.slot(12), _inputs.slot(4), _inputs.slot(14)
PHASE, ATTACK_NOW, SETS_NOW = _inputs.slot(OVER), _inputs.slot(4), _inputs.slot(16)
# For each kept choice: what was done, and what else the hand could have done.
ACTION_DONE = _inputs.slot(25, repeat=ACTIONS)
COULD_ATTACK, COULD_DAGGER = _inputs.slot(7, repeat=ACTIONS), _inputs.slot(7, repeat=ACTIONS)
COULD_TOKEN, COULD_ELSE = _inputs.slot(4, repeat=ACTIONS), _inputs.slot(8, repeat=ACTIONS)
DISCARD_DONE, DISCARD_MATES = _inputs.slot(37, repeat=DISCARDS), _inputs.slot(9, repeat=DISCARDS)
DISCARD_ATTACK, LOOSE_CARDS = _inputs.slot(3, repeat=DISCARDS), _inputs.slot(6, repeat=DISCARDS)
ANSWER_DONE, COULD_ANSWER = _inputs.slot(49, repeat=ANSWERS), _inputs.slot(8, repeat=ANSWERS)
START_DONE = _inputs.slot(49, repeat=STARTS)
_SLOTS = len(_inputs.sizes)

_new_past_hands = stack_record(PAST_HANDS)


@inline
def can_infer(knowledge: Knowledge) -> bool:
    """Whether the mover's opponent holds unseen cards, and has been seen to choose."""
    view = knowledge["view"]
    seat = view.mover ^ 1
    return (
        is_decision(view)
        and unknown_cards(player(view, seat)) > 0
        and knowledge.past[seat].noted > 0
    )


@routine
def weigh(
    reader: Network, accumulator: Accumulator, knowledge: Knowledge, world: State, rng: Rng
) -> float:
    """How well the hand that `world` gives the mover's opponent fits their play."""
    if not can_infer(knowledge):
        return 1.0
    hand = player(world, world.mover ^ 1).hand
    describe_guess(accumulator.slots, knowledge, hand, reader.architecture, rng)
    chance = chance_from(min(evaluate(reader, accumulator)[0], _MOST_LOG_ODDS))
    return FLOOR + (1 - FLOOR) * chance / (1 - chance)


@routine
def describe_guess(
    slots: Any, knowledge: Knowledge, hand: Cards, architecture: int, rng: Rng
) -> None:
    """`describe_hand`, with a guess at which of the cards were there at each past choice."""
    view, past_hands = knowledge["view"], _new_past_hands().hands
    past, hidden = knowledge.past[view.mover ^ 1], hand - player(view, view.mover ^ 1).hand
    if architecture == 1:  # its nets learnt to count later draws in
        for index in range(KEPT):
            past_hands[index] = hand_at(past, past.choices[index], hidden)
    else:
        guess_past_hands(past_hands, past, hidden, rng)
    describe_hand(slots, knowledge, hand, past_hands, architecture)


@routine
def describe_hand(
    slots: Any, knowledge: Knowledge, hand: Cards, past_hands: Any, architecture: int
) -> None:
    """Fills the reader's input for a whole hand that the mover's opponent might hold."""
    view = knowledge["view"]
    seat = view.mover ^ 1
    own, other, past = player(view, seat), player(view, seat ^ 1), knowledge.past[seat]
    hidden, target = hand - own.hand, top_card(other)
    folded = swap_colours(hidden, target & 1)
    for rank in range(RANKS):
        slots[HIDDEN_HAND + rank] = folded >> 4 * rank & 15
    slots[UNKNOWN], slots[OWN_HELD], slots[OTHER_HELD] = unknown_cards(own), own.held, other.held
    slots[OWN_FIELD], slots[OTHER_FIELD] = rank_bits(own.field), rank_bits(other.field)
    slots[OWN_HEIGHT], slots[OTHER_HEIGHT] = own.height, other.height
    slots[SIFTING] = min(past.sifting + 96 >> 7, 3 + (past.sifting >> 8), 11)
    slots[OPTIONS] = view.rules.heal_sum + 2 * view.rules.fizzle_three
    slots[TARGET], slots[PHASE] = target >> 1, view.phase
    slots[ATTACK_NOW] = attack_size(hand, target, own.field & KINGS != 0)
    pairs = min(popcount(ranks_with(hand, 2)), 3)
    slots[SETS_NOW] = pairs + 4 * (ranks_with(hand, 3) != 0) + 8 * (run_starts(hand) != 0)

    for slot in range(ACTION_DONE, _SLOTS):
        slots[slot] = 0
    for index in range(KEPT):
        choice = past.choices[index]
        then, draws_since = past_hands[index], past.draws - choice.draws
        if not choice.made or (draws_since > MOST_DRAWS_SINCE and architecture > 1):
            continue
        if index < FIRST_DISCARD:
            heals = _could_heal(choice, then, view.rules.heal_sum, architecture)
            _describe_action(slots, index - FIRST_ACTION, choice, then, heals)
        elif index < FIRST_ANSWER:
            _describe_discard(slots, index - FIRST_DISCARD, choice, then, draws_since, target & 1)
        elif index < FIRST_START:
            _describe_answer(slots, index - FIRST_ANSWER, choice, then, draws_since)
        elif choice.grave_top != UNSEEN:
            _describe_start(slots, index - FIRST_START, choice, then)


@inline
def _attack_size(choice: Choice, hand: Cards) -> int:
    return attack_size(hand, choice.target, choice.field & KINGS != 0)


@inline
def _could_heal(choice: Choice, hand: Cards, heal_sum: int, architecture: int) -> bool:
    if architecture == 1:  # its nets learnt any pair of the top card's rank
        return ranks_with(hand, 2) & of_rank(choice.top >> 1) != 0
    slack = choice.field & QUEENS != 0
    return bool(choice.has_room) and holds_heal(hand, choice.top, slack, heal_sum)


@inline
def _describe_action(slots: Any, age: int, choice: Choice, hand: Cards, heals: bool) -> None:
    kind = kind_of(choice.move)
    if kind == PASS or kind == STEAL or kind == TOKEN:
        done = (kind == STEAL) + 2 * (kind == TOKEN)
    else:
        done = 3 if is_attack(choice.move) else 4 if is_dagger(choice.move) else 5
    jacks = (choice.field & JACKS != 0) + 2 * (choice.other_field & JACKS != 0)
    slots[ACTION_DONE + age] = 1 + 4 * done + jacks

    rest = hand - cards_of(choice.move)
    needed = _attack_size(choice, hand) * (not is_attack(choice.move))
    slots[COULD_ATTACK + age] = needed + 3 * ((needed > 0) & (choice.other_field != 0))
    targets = 2 if choice.other_field & JACKS else int(choice.other_field != 0)
    ready = (rest & ACES != 0) + (payable(hand) & rest & ACES != 0)
    slots[COULD_DAGGER + age] = ready + 2 * targets * (ready > 0)
    missing = rank_bits(payable(hand)) & ~rank_bits(choice.field)
    slots[COULD_TOKEN + age] = (missing >> 3) + 2 * (missing & 6 != 0)
    triplet = (ranks_with(hand, 3) != 0) & (choice.other_field != 0)
    slots[COULD_ELSE + age] = triplet + 2 * heals + 4 * (run_starts(hand) != 0)


@inline
def _describe_discard(
    slots: Any, age: int, choice: Choice, hand: Cards, draws_since: int, swap: int
) -> None:
    card = first(cards_of(choice.move))
    kept, rank = hand - cards_of(choice.move), card >> 1
    sort = 2 * (rank if rank < 4 else 4 + (rank >= 8)) + ((card ^ swap) & 1)
    slots[DISCARD_DONE + age] = 1 + 3 * sort + min(draws_since, 2)
    beside = of_rank((rank + 1) % RANKS) | of_rank((rank + RANKS - 1) % RANKS)
    neighbours = popcount(ranks_with(kept & beside, 1))
    slots[DISCARD_MATES + age] = 3 * min(size(kept & of_rank(rank)), 2) + neighbours
    slots[DISCARD_ATTACK + age] = (_attack_size(choice, hand) > 0) + (
        _attack_size(choice, kept) > 0
    )
    plain = EACH_RANK & ~(ACES | KINGS | QUEENS | JACKS)
    slots[LOOSE_CARDS + age] = min(popcount(ranks_with(kept, 1) & ~ranks_with(kept, 2) & plain), 5)


@inline
def _describe_answer(slots: Any, age: int, choice: Choice, hand: Cards, draws_since: int) -> None:
    kind = kind_of(choice.move)
    threat = 0 if is_attack(choice.answered) else 1 if is_dagger(choice.answered) else 2
    threat += threat == 2 and kind_of(choice.answered) != TOKEN
    done = 0 if kind == ALLOW else 1 if kind == FIZZLE else 2
    since = min(draws_since + 1 >> 1, 3)
    slots[ANSWER_DONE + age] = 1 + 12 * threat + 4 * done + since
    kept = hand - cards_of(choice.move)
    parry = (kept & ACES != 0) + (payable(kept) & ACES != 0)
    slots[COULD_ANSWER + age] = parry + 4 * (kept & JACKS != 0)


@inline
def _describe_start(slots: Any, age: int, choice: Choice, hand: Cards) -> None:
    offered = hand + one(choice.grave_top)
    attack = (_attack_size(choice, hand) > 0) + (_attack_size(choice, offered) > 0)
    mates = min(size(hand & of_rank(choice.grave_top >> 1)), 3)
    run = run_starts(offered) != run_starts(hand)
    took = kind_of(choice.move) == TAKE
    slots[START_DONE + age] = 1 + 24 * took + 8 * attack + 2 * mates + run
