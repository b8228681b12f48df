"""The nets' hints about attacks agree with the legal moves."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.core.cards import KINDS, copies, one, size
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import ATTACK, MOVE_LIST, cards_of, kind_of
from shrine_ai._kernels.core.state import ACTION, STATE
from shrine_ai._kernels.nets.attacks import attack_outs, attack_size, attacking_sums

BLACK_KING, RED_KING = 2, 3
HANDS = st.lists(st.integers(0, 2 * KINDS - 1), max_size=9, unique=True).map(
    lambda cards: sum(one(card % KINDS) for card in cards)
)
TARGETS = st.integers(0, KINDS - 1)


@kernel
def hints(hand, target, slack):
    outs = attack_outs(attacking_sums(hand, target), hand, target, slack)
    return attack_size(hand, target, slack), outs


@kernel
def count_moves(state, found):
    return generate(state, found)


def legal_attacks(hand, target, has_king):
    state, found = new_record(STATE), new_record(MOVE_LIST)
    state["phase"], state["players"]["hand"][0] = ACTION, hand
    state["players"]["field"][0] = one(BLACK_KING) * has_king
    state["players"]["shrine"][1] = target
    moves = found["moves"][: count_moves(state, found)].tolist()
    return [cards_of(move) for move in moves if kind_of(move) == ATTACK]


@settings(max_examples=500)
@given(HANDS, TARGETS, st.booleans())
@example(sum(2 * one(card) for card in (1, 21, 23, 25)), BLACK_KING, False)
def test_the_size_is_that_of_the_smallest_legal_attack(hand, target, has_king):
    sizes = [min(size(cards), 3) for cards in legal_attacks(hand, target, has_king)]
    assert hints(hand, target, has_king)[0] == min(sizes, default=0)


@settings(max_examples=500)
@given(HANDS, TARGETS, st.booleans())
@example(one(RED_KING), BLACK_KING, True)  # an Ace makes 14
def test_an_out_is_a_card_that_would_join_an_attack(hand, target, has_king):
    outs = hints(hand, target, has_king)[1]
    for card in range(KINDS):
        if copies(hand, card) < 2:
            attacks = legal_attacks(hand + one(card), target, has_king)
            joins = any(copies(cards, card) for cards in attacks)
            assert (copies(outs, card) > 0) == joins
