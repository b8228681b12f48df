import pytest
from hypothesis import given
from hypothesis import strategies as st

from shrine_ai import Game, Rules
from shrine_ai._game.cards import as_group
from shrine_ai._game.game import state_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import new_record
from shrine_ai._kernels.core.cards import BLACK, KINDS, copies
from shrine_ai._kernels.nets import value_inputs
from shrine_ai._kernels.nets.attacks import attack_size, sums_of, targets_of
from shrine_ai._kernels.nets.net import ACCUMULATOR


@kernel
def describe(accumulator, view):
    value_inputs.describe(accumulator.slots, view, 0, 0, 0, 2)


def slots_of(position, rules=None):
    accumulator = new_record(ACCUMULATOR)
    describe(accumulator, state_of(Game.from_position(f"fen {position}", rules or Rules())))
    return accumulator["slots"]


@pytest.mark.parametrize(
    ("heal", "hand", "shrine", "grade"),
    [
        ("pair", "9r,9b", "?,9r", 2),
        ("pair", "9b,9b", "?,9r", 0),  # neither has the top card's colour
        ("pair", "9r,9b", "?,?,?,?,9r", 1),  # no room
        ("pair", "5r,4r", "?,9r", 0),
        ("sum", "5r,4r", "?,9r", 2),
        ("sum", "5r,4b", "?,9r", 0),
        ("sum", "9b,9b", "?,9r", 0),
    ],
)
def test_a_heal_is_what_the_rules_say(heal, hand, shrine, grade):
    slots = slots_of(f"hand1 {hand} hand2 ? shrine1 {shrine} shrine2 2b", Rules(heal))
    assert slots[value_inputs.HEAL_IN_HAND] == grade


def test_a_pass_tells_the_net_that_no_jack_is_held():
    fields = "hand1 2r hand2 ?,?,?,?,? shrine1 ?,9r shrine2 ?,2b"
    assert slots_of(fields)[value_inputs.LIKELY_JACK] == 0
    assert slots_of(f"{fields} turn 2 moves draw +? pass")[value_inputs.LIKELY_JACK] == 1


@given(st.sets(st.integers(0, 2 * KINDS - 1), max_size=8), st.booleans())
def test_the_targets_of_a_hand_are_those_that_it_can_attack(cards, slack):
    hand = as_group(card // 2 for card in cards)
    # Plain Python does not drop the totals beyond 64 bits.
    sums = [[each % 2**64 for each in sums_of(hand & mask)] for mask in (BLACK, ~BLACK)]
    targets = targets_of(*sums, hand, slack)
    for card in range(KINDS):
        assert bool(copies(targets, card)) == (attack_size(hand, card, slack) > 0)
