"""The belief in whole games, and what a told game refuses."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shrine_ai import Engine, Game, IllegalMoveError, Rules
from shrine_ai._game.game import block_of, codes_of, knowledge_of, state_of
from shrine_ai._game.items import OUTCOMES
from shrine_ai._kernels.belief.hypothesis import BURIED
from shrine_ai._kernels.core.cards import ALL_CARDS, JOKER, copies, first, one
from shrine_ai._kernels.core.state import IN_DECK, IN_SHRINE
from shrine_ai._seam import playing
from shrine_ai._seam.memory import Block
from shrine_ai._seam.texts import REFUSED, TEXT

# Hands that are seldom given up carry old cards through many shuffles.
HOARDING = {"fizzle": 0.02, "take": 0.2, "attack": 5}
KINDS = [rank + colour for rank in "AKQJT98765432" for colour in "br"]

odds = Engine(evaluator="playout", hash_mb=1).odds  # the belief alone, with no reading of play


def each_card(cards):
    while cards:
        yield first(cards)
        cards -= one(first(cards))


def allows(guess, zones, joker):
    """Whether a hypothesis can deal these cards to these zones, the face-down cards first."""
    pools, slots, pinned = (guess[name].tolist() for name in ("pools", "slots", "pinned"))
    for zone, cards in zones.items():
        if any(copies(pinned[zone], card) > copies(cards, card) for card in range(JOKER)):
            return False
        entered = []
        for card in each_card(cards - pinned[zone]):
            entered.append(next(layer for layer, pool in enumerate(pools) if copies(pool, card)))
            pools[entered[-1]] -= one(card)
        filled = [
            layer for layer in range(len(pools)) for _ in range(slots[zone] >> 4 * layer & 15)
        ]
        if len(entered) != len(filled) or any(map(int.__gt__, sorted(entered), filled)):
            return False
    return guess["joker"] == joker


def allows_the_truth(game):
    knowledge, world, other = knowledge_of(game), state_of(game), 2 - game.mover
    buried = int(world["players"]["buried"].sum())
    hidden = int(world["players"]["hand"][other] - knowledge["view"]["players"]["hand"][other])
    joker = IN_SHRINE * (buried > ALL_CARDS) + IN_DECK * (world["deck"] > ALL_CARDS)
    guesses = knowledge["belief"]["hypotheses"][: knowledge["belief"]["count"]]
    return any(allows(it, {BURIED: buried & ALL_CARDS, other: hidden}, joker) for it in guesses)


def hoarding_game(seed, rules):
    game, choices = Game.from_seed(seed, rules), random.Random(seed)
    while game.mover:
        yield game
        moves = game.legal_moves()
        game.play(choices.choices(moves, [HOARDING.get(move.kind, 1) for move in moves])[0])


@pytest.mark.parametrize("balance", ["off", "once", "recycle"])
def test_the_true_deal_is_never_ruled_out(balance):
    most = blurs = 0
    for seed in range(25):
        for game in hoarding_game(seed, Rules(balance=balance)):
            assert allows_the_truth(game), game.position()
            belief = knowledge_of(game)["belief"]
            most, blurs = max(most, belief["count"]), max(blurs, belief["blurs"])
    assert most > 4
    assert (blurs > 0) == (balance == "recycle")


def test_the_true_deal_survives_more_shuffles_than_there_are_layers():
    game, layers = Game.from_seed(1, Rules(balance="recycle", turn_limit=1500)), 0
    while game.mover:
        assert allows_the_truth(game)
        layers = max(layers, knowledge_of(game)["belief"]["layers"])
        moves = game.legal_moves()
        game.play(moves[-1] if moves[0].kind == "discard" else moves[0])
    assert layers == 11
    assert knowledge_of(game.view(1))["belief"]["blurs"]


def with_unseen(unseen, fields, moves="", **rules):
    """A told game in which every card that is neither in `fields` nor `unseen` is in the grave."""
    grave = [card for card in KINDS for _ in range(2 - (fields + unseen).count(card))]
    return Game.from_position(f"fen {fields} grave {','.join(grave)} moves {moves}", Rules(**rules))


def after_a_reshuffle():
    """Player 2 holds one old card and one new. A 9r is on each side of the shuffle."""
    fields = "hand1 - hand2 ? shrine1 ?,3r shrine2 4r turn 2"
    return with_unseen("9r 5b", fields, "draw +? pass")


def test_a_reshuffle_keeps_old_cards_out_of_the_deck_and_new_ones_off_the_shrine():
    game = after_a_reshuffle()
    assert odds(game, "buried") == {"9r": 0.5, "5b": 0.5}
    assert odds(game, "hand")["9r"] == pytest.approx(1 / 2 + 1 / 48)
    game.play("draw")
    game.play("+9r")
    assert "9r" not in odds(game, "deck")
    assert odds(game, "hand")["9r"] == pytest.approx(1 / 2)


def test_a_card_with_a_copy_on_each_side_of_a_reshuffle_may_be_either():
    game = after_a_reshuffle()
    for item in ["draw", "+2b", "pass", "draw", "+?", "token:Kr/9r"]:
        game.play(item)
    assert 0 < odds(game, "buried")["9r"] < 0.2
    assert 0.5 < odds(game, "deck")["9r"] < 1


def test_a_search_that_finds_nothing_puts_the_rank_outside_the_deck():
    fields = "hand1 - hand2 - shrine1 ?,?,3r shrine2 ?,?,4r field1 Kb"
    game = Game.from_position(f"fen {fields} moves draw +X +none", Rules(balance="once"))
    assert (odds(game, "buried")["Kb"], odds(game, "buried")["Kr"]) == pytest.approx((1, 2))
    assert not {"Kb", "Kr"} & odds(game, "deck").keys()
    game.play("draw")
    with pytest.raises(IllegalMoveError):
        game.play("+Kr")
    with pytest.raises(IllegalMoveError):
        Game.from_position(
            f"fen {fields.replace('?,?', '?')} moves draw +X +none", Rules(balance="once")
        )


def test_the_joker_is_buried_once_the_deck_has_run_out_without_it():
    fields = "hand1 - hand2 - shrine1 ?,?,3r shrine2 4r"
    game = with_unseen("9r 5b", fields, "draw +9r pass", balance="once")
    assert odds(game, "buried") == {"5b": 1, "X": 1}


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_a_refused_item_changes_nothing(data):
    rules = Rules(fizzle="three", balance="recycle", turn_limit=60)
    *_, game = hoarding_game(data.draw(st.integers(0, 3)), rules)
    view = game.view(1)
    items = codes_of(view)
    start = block_of(view.until(data.draw(st.integers(0, len(items)))))
    junk = data.draw(st.lists(st.integers(-(2**63), 2**63 - 1), max_size=5))
    for item in [*junk, *set(items.tolist()), *(outcome.code for outcome in OUTCOMES)]:
        trial = start.copy()
        status = playing.play_item(Block(TEXT, 0), trial, item)
        assert (status, trial.memory == start.memory) in [(0, False), (REFUSED, True)]
