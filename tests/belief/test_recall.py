"""The count of drawable cards, and the hands that past choices are judged with."""

import random

import numpy as np
import pytest

from shrine_ai import Engine, Game, Rules
from shrine_ai._game.cards import CARD_NAMES, group_of, names_of
from shrine_ai._game.game import knowledge_of
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._kernels.belief.past_choices import FIRST_ACTION, KEPT, guess_past_hands
from shrine_ai._kernels.belief.recall import drawable
from shrine_ai._kernels.core.cards import copies, size
from shrine_ai._kernels.core.rng import new_rng


@kernel
def count_drawable(view, seat):
    return drawable(view, seat)


@kernel
def guess(hands, knowledge, seat, hidden, rng):
    guess_past_hands(hands, knowledge.past[seat], hidden, rng)


def counted(game):
    return count_drawable(knowledge_of(game)["view"], game.mover - 1)


def test_a_face_down_twin_is_not_drawable_once_the_decks_copy_has_come():
    pack = [name for name in CARD_NAMES[:26] for _ in range(2)]
    for name in "9r", "5b", "Ab":  # two tops, and an Ace that lies face down
        pack.remove(name)
    fields = f"fen hand1 - hand2 - shrine1 ?,9r shrine2 5b grave {','.join(pack)}"
    game = Game.from_position(f"{fields} moves draw +Ab")
    assert "Ab" not in names_of(counted(game))
    assert size(counted(game)) == game.table().deck_size


def test_the_count_agrees_with_the_belief_far_better_than_the_stock_does():
    belief, player, errors = Engine(evaluator="playout"), Engine(), np.zeros(2)
    for seed in range(8):
        game, step = Game.from_seed(seed, Rules(turn_limit=120)), 0
        while game.mover:
            step += 1
            if step % 10 == 0 and game.table().deck_size:
                view, odds = knowledge_of(game)["view"], belief.odds(game, "deck")
                for card, name in enumerate(CARD_NAMES[:26]):
                    in_stock = copies(int(view["deck"]), card) and copies(int(view["stock"]), card)
                    claims = np.array([copies(counted(game), card), in_stock]) > 0
                    errors += claims != (name in odds)
            game.play(player.search(game, nodes=1).move)
    assert errors[1] > 50
    assert errors[0] < errors[1] / 2


def test_a_past_choice_is_judged_without_later_draws():
    fields = "fen hand1 9b hand2 ?,? shrine1 ?,5r shrine2 ?,Kr turn 2"
    turn, reply = "draw +? pass", "draw +{} pass"
    moves = f"{turn} {reply.format('2b')} {turn} {reply.format('3b')} {turn}"
    knowledge = knowledge_of(Game.from_position(f"{fields} moves {moves}"))
    hidden, hands, oldest = group_of(["Jb", "8r", "7r", "6b", "4b"]), np.zeros(KEPT, np.int64), []
    for seed in range(300):
        guess(hands, knowledge, 1, hidden, new_rng(seed))
        passes = [set(names_of(hand)) for hand in hands[FIRST_ACTION : FIRST_ACTION + 3].tolist()]
        assert list(map(len, passes)) == [5, 4, 3]
        assert passes[2] < passes[1] < passes[0]
        oldest.append("Jb" in passes[2])
    assert np.mean(oldest) == pytest.approx(3 / 5, abs=0.1)


@pytest.mark.parametrize("rules", [Rules(), Rules("sum", "three", "recycle")], ids=str)
def test_past_choices_are_listed_newest_first(rules):
    game, choose = Game.from_seed(2, rules), random.Random(2).choice
    while game.mover:
        for past in knowledge_of(game)["past"]:
            made = past["choices"]["made"][past["newest_first"]].tolist()
            assert made == sorted(past["choices"]["made"].tolist(), reverse=True)
        game.play(choose(game.legal_moves()))
