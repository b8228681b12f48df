"""The log, the offers and the explanations."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from gui_support import EVERY_OPTION, STANDARD, decisions, told
from hypothesis import given, settings
from hypothesis import strategies as st

from shrine_ai import Game, IllegalMoveError, Rules, Words
from shrine_ai._explain.vocabulary import ENGLISH
from shrine_ai._game.records import read_records

NOTATION = re.compile(r"\b[2-9TJQKA][br]\b|None|\?[^$]")
JOKER = Rules(balance="once")


YOU, NEUTRAL = Words(1, "the engine"), Words()
offers = NEUTRAL.offers


def log(game, words=YOU):
    return [step.text for step in words.steps(game)]


def why_not(game, cards):
    return [reason.text for reason in Words(game.mover).why_not(game, cards)]


def case(name):
    """The mover's view of a stored position, and words for them."""
    (record,) = read_records(Path(__file__).parents[1] / "samples" / "words" / f"{name}.jsonl")
    game = record.game()
    return game.view(game.mover), Words(game.mover, "the engine")


def test_an_attack_is_told_with_its_outcome():
    game = told("5b,4b", moves="draw +2b attack:5b,4b allow +Tb draw +? pass")
    assert log(game) == [
        "You drew 2♠.",
        "You attacked 9♥ with 5♠ + 4♠.",
        "The engine allowed it. The engine's shrine lost 9♥. 10♠ turned up on the engine's shrine.",
        "The engine drew a card.",
        "The engine passed.",
    ]


@pytest.mark.parametrize(
    ("game", "last_line"),
    [
        (
            lambda: told("5b,4b", extra="field2 Kr,Qr,Jr", moves="draw +2b attack:5b,4b block:Q"),
            "The engine blocked with a token. The attack failed. The engine lost the token Q♥."
            " The engine's Triad broke.",
        ),
        (
            lambda: told("5b", extra="grave 3r", moves="take allow"),
            "The engine allowed it. You took 3♥.",
        ),
        (
            lambda: told("5b", extra="grave 3r", moves="take fizzle:2r,2r,3b,3b,4b allow"),
            "You did not counter. The take failed.",
        ),
        (
            lambda: told("Kb", extra="field1 Qr,Jr", moves="draw +2b token:Kb/2b allow"),
            "The engine allowed it. You gained the token K♠. Your Triad is complete.",
        ),
        (
            lambda: told("4b,3b", extra="grave 8r", moves="draw +2b resurrect:4b,3b,2b/heal allow"),
            "The engine allowed it. 8♥ went onto your shrine.",
        ),
        (
            lambda: told("9b,9r", theirs="5r", moves="draw +2b heal:9b,9r allow +Ab"),
            "The engine allowed it. A♠ went onto your shrine.",
        ),
        (
            lambda: told(
                "5b,4b,3b,2b,2r,3r", theirs="?,5r", moves="draw +X +? +7b +8b", rules=JOKER
            ),
            "You drew the Joker. Balance: the engine must match you. The engine drew a card."
            " 7♠ went onto the engine's shrine. 8♠ went onto the engine's shrine.",
        ),
        (
            lambda: told("5b,4b,3b,2b,2r", own="?,?,9r", moves="draw +X +7b", rules=JOKER),
            "You drew the Joker. Balance: the engine must match you. The engine's shrine lost 9♥."
            " 7♠ turned up on the engine's shrine. The graveyard was shuffled into the deck.",
        ),
        (
            lambda: told("5b,4b", moves="draw +2b attack:5b,4b allow +X +7b", rules=JOKER),
            "The engine allowed it. The engine's shrine lost 9♥. The Joker turned up on the"
            " engine's shrine. Balance: you must match the engine."
            " 7♠ went onto the engine's shrine.",
        ),
    ],
)
def test_effects_are_told(game, last_line):
    assert log(game())[-1] == last_line


def test_a_reshuffle_is_told():
    *_, game = decisions(3)
    steps = NEUTRAL.steps(game)
    emptied = [step for step in steps if step.move.kind == "draw" and not step.tables[0].deck_size]
    assert emptied
    assert all("graveyard was shuffled into the deck" in step.text for step in emptied)


@pytest.mark.parametrize("rules", [STANDARD, EVERY_OPTION])
def test_every_legal_move_is_offered_and_told_without_notation(rules):
    for seed in range(2):
        for game in decisions(seed, rules):
            if game.mover:
                listed = offers(game)
                assert sorted(each.move for each in listed) == sorted(map(str, game.legal_moves()))
                assert len({each.title for each in listed}) == len(listed)
                texts = [f"{each.title} {each.effect}" for each in listed]
                assert not NOTATION.search(" ".join([*texts, NEUTRAL.prompt(game).text]))
        assert not NOTATION.search(" ".join(log(game, NEUTRAL)))


def test_an_offer_says_what_it_does():
    game = told("Ab,5b,4b", extra="field2 Kr")
    said = {offer.title: offer.effect for offer in YOU.offers(game)}
    assert said["Attack with 5♠ + 4♠"] == "Removes the engine's top shrine card, 9♥."
    assert said["Dagger the King with A♠, paying 2♠"] == "The engine loses the token K♥."


def test_allowing_says_what_is_at_stake():
    game = told("5b,4b,3b", own="9r,8r", extra="turn 2", moves="draw +? attack:8b")
    assert YOU.offers(game)[0].effect == (
        "Lets the engine's attack go ahead. Removes your top shrine card, 8♥."
    )


@pytest.mark.parametrize(
    ("game", "cards", "reason"),
    [
        (lambda: told("5b", moves=""), "5b", "after you draw"),
        (lambda: told("5b,4b"), "5b", "With more cards"),
        (lambda: told("5b,3b"), "5b,3b", "must total 9; you picked 8"),
        (lambda: told("5b,4r"), "5b,4r", "every card must be black"),
        (lambda: told("5b", theirs="Ar"), "5b", "Only a pair"),
        (lambda: told("5b", extra="field1 Kr"), "5b", "one off, once a turn, by your King"),
        (lambda: told("8b,8r", own="?,?,?,?,8r"), "8b,8r", "full at 5"),
        (lambda: told("8b,8r", own="Ar"), "8b,8r", "while an Ace is on top"),
        (lambda: told("8b,8b", own="8r"), "8b,8b", "at least one of them red"),
        (lambda: told("5r", rules=Rules(heal="sum")), "5r", "red cards that total 9"),
        (lambda: told("Kr"), "Kr,2b", "one more red card"),
        (lambda: told("Kb", extra="field1 Kr"), "Kb,2b", "a King token already"),
        (lambda: told("7b,7r,7r"), "7b,7r,7r", "the opponent has none"),
        (lambda: told("4r,3r"), "4r,3r,2b", "a card in the graveyard"),
        (lambda: told("5r,3r", extra="grave 8r"), "5r,3r,2b", "three ranks in a row"),
        (lambda: told("4r,3r", own="Ar", extra="grave 8r"), "4r,3r,2b", "8♥ cannot heal"),
        (lambda: told("Ab,5b", extra="grave 8r turn 2", moves="take"), "Ab,5b", "Only a dagger"),
        (lambda: told("3b,4b,5b,6b,7b,8b,9b", moves="draw +2b pass"), "3b,4b", "one card at a"),
    ],
)
def test_a_selection_that_is_no_move_says_why(game, cards, reason):
    assert reason in " ".join(why_not(game(), cards.split(",")))


def test_cards_that_are_not_held_are_refused():
    with pytest.raises(IllegalMoveError, match="of your hand"):
        why_not(told("5b"), ["5b", "5b"])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.integers(0, 50), st.integers(0, 60), st.sampled_from([STANDARD, EVERY_OPTION]), st.data())
def test_there_is_a_reason_exactly_when_there_is_no_move(seed, depth, rules, data):
    *_, game = islice(decisions(seed, rules), depth + 1)
    if game.mover and (hand := game.table().hands[game.mover - 1]):
        cards = [hand[i] for i in data.draw(st.sets(st.integers(0, len(hand) - 1), min_size=1))]
        is_move = any(Counter(move.cards) == Counter(cards) for move in game.legal_moves())
        assert bool(why_not(game, cards)) != is_move


@pytest.mark.parametrize(
    ("name", "move", "effect", "ends"),
    [
        (
            "block-breaks-triad",
            "block:Q",
            "Stops the attack. You lose the tokens Q♥ A♠. Your Triad breaks."
            " Your shrine is cut to five, and loses 2♥ 6♥.",
            None,
        ),
        (
            "dagger-at-triad",
            "allow",
            "Lets the engine's dagger go ahead. You lose the tokens Q♥ A♥. Your Triad breaks."
            " Your shrine is cut to five, and loses 7♠.",
            None,
        ),
        (
            "last-card",
            "allow",
            "Lets the engine's attack go ahead. Removes your last shrine card, 3♥."
            " You lose the game.",
            "loss",
        ),
    ],
)
def test_an_offer_states_its_whole_effect(name, move, effect, ends):
    view, words = case(name)
    offer = words.offer(view, move)
    assert (offer.effect, offer.ends) == (effect, ends)
    assert offer in words.offers(view)


def test_a_move_that_ends_the_game_is_marked():
    game = Game.from_position("fen hand1 5b,4r,3r,2r hand2 ?,?,? shrine1 9r shrine2 5r moves draw")
    game.play("+9b")
    assert YOU.offer(game, "attack:5b").effect.endswith("You win the game.")  # by a counter
    game.play("attack:5b")
    assert YOU.offer(game, "allow").effect.endswith("The engine loses the game.")
    game.play("fizzle:7b,7b,7r")
    assert [offer.ends for offer in YOU.offers(game)] == [None, "win"]
    assert offers(told("5b", rules=Rules(turn_limit=1)))[0].ends == "draw"


@pytest.mark.parametrize(
    ("theirs", "move", "is_sure"),
    [
        ("hand2 ?,? field2 Kr,Qr", "attack:5b", False),
        ("hand2 ?,? field2 Kr,Qr", "dagger:Ab/5b@shrine", False),
        ("hand2 ? field2 Kr,Qr", "dagger:Ab/5b@shrine", True),
        ("hand2 ?,?", "attack:5b", True),
        ("hand2 ?,?,?", "attack:5b", False),
    ],
)
def test_a_win_is_promised_only_if_the_public_cards_cannot_stop_it(theirs, move, is_sure):
    game = Game.from_position(f"fen hand1 Ab,5b {theirs} shrine1 9r shrine2 5r moves draw +9b")
    offer = YOU.offer(game, move)
    assert (offer.ends, offer.threatens_win) == (("win", False) if is_sure else (None, True))
    assert offer.effect.endswith("game." if is_sure else "unless it is stopped.")


@pytest.mark.parametrize(
    ("hand", "effect"),
    [("?", "Stops the attack."), ("?,?,?", "Stops the attack unless the engine counters.")],
)
def test_a_fizzle_warns_of_a_counter_only_if_one_can_come(hand, effect):
    fields = f"hand1 4b,3b,2b hand2 {hand} shrine1 9r,5r shrine2 5r turn 2"
    game = Game.from_position(f"fen {fields} moves draw +? attack:5b")
    assert YOU.offer(game, "fizzle:4b,3b,2b").phrases[1].text == effect


def test_a_spent_power_is_announced_and_then_no_longer_offered():
    game = told("8b,8r", own="7r", extra="field1 Ar,Kr,Qr,Jr")
    assert YOU.offer(game, "attack:8b").effect.endswith("Uses the King's power for this turn.")
    game.play_all("attack:8b allow +9b draw +9r")
    assert why_not(game, ["8r"])[0] == "An attack on 9♠ must total 9; you picked 8."


def test_a_forced_pass_says_that_there_was_no_move():
    game = told("5r")
    assert YOU.prompt(game).text == "You have no move, and must pass."
    game.play("pass")
    assert log(game)[-1] == "You had no move, and passed."
    assert log(game.view(2), Words(2))[-1] == "The opponent passed."


def test_the_jokers_note_sums_up_its_balance():
    game = told("5b,4b,3b,2b", own="?,?,9r", extra="field2 Kr", moves="draw +X", rules=JOKER)
    assert YOU.balance(YOU.steps(game))[-1].code == "balance.discard_first"
    game.play_all("discard:6b +7b")
    assert [phrase.text for phrase in YOU.balance(YOU.steps(game), 1)] == [
        "Balance: the engine must match you.",
        "Hand: from 5 cards to 4.",
        "Shrine: from 4 cards to 3.",
        "Tokens lost: K♥.",
        "The graveyard was shuffled into the deck, and the turn ended.",
    ]
    assert YOU.balance(YOU.steps(game), 2) == []


@pytest.mark.parametrize("rules", [STANDARD, EVERY_OPTION])
def test_an_offer_names_every_token_and_shrine_card_that_the_move_moves(rules):
    for game in islice(decisions(1, rules), 300):
        before, since = Game.from_position(game.position(), rules), len(game.history())
        for offer in offers(game):
            told_game = before.copy()
            told_game.play(offer.move)
            if told_game.table().phase == "reply":
                told_game.play("allow")
            parts = [phrase.parts for phrase in offer.phrases[1:]]
            named = {card for part in parts for card in (part.get("card"), *part.get("cards", ()))}
            for _, card, *zones in told_game.events(since=since):
                assert card in named or not re.search("field|shrine", str(zones))
            assert bool(offer.ends or offer.threatens_win) == bool(told_game.result)


@pytest.mark.parametrize(
    ("name", "card", "reason"),
    [
        ("no-parry", "Ab", "A parry needs one more black card beside A♠."),
        ("wrong-total", "10♥", "An attack on 4♠ must total 4; you picked 10."),
        ("second-queen", "Qr", "You have a Queen token already."),
    ],
)
def test_a_reason_answers_what_the_player_was_trying(name, card, reason):
    view, words = case(name)
    assert words.why_not(view, [card])[0].text == reason


def test_a_player_is_told_only_what_they_saw():
    game, words = Game.from_position("fen seed 0 moves draw"), Words(2)
    assert [step.text for step in words.steps(game)] == ["The opponent drew a card."]
    assert words.offers(game) == []
    assert words.offer(game, "pass").effect == "Keeps the opponent's cards for later."


def test_a_spectator_sees_no_hand_and_is_not_spoken_to():
    game, words = Game.from_position("fen seed 0 moves draw pass draw"), Words(0)
    assert log(game, words) == [
        "Player 1 drew a card.",
        "Player 1 passed.",
        "Player 2 drew a card.",
    ]
    assert {card for hand in words.steps(game)[-1].tables[-1].hands for card in hand} == {"?"}
    assert (words.offers(game), words.prompt(game).text) == ([], "Waiting for Player 2.")
    assert log(game, Words(0, names=("Ada", "Bob")))[1:] == ["Ada passed.", "Bob drew a card."]


def test_steps_can_be_had_from_any_item_on():
    *_, game = islice(decisions(1), 40)
    steps = YOU.steps(game)
    for since in range(len(game.history()) + 1):
        assert YOU.steps(game, since) == [it for it in steps if it.item + len(it.chance) >= since]


def test_the_manual_lists_every_code_with_its_parts():
    page = (Path(__file__).parents[2] / "docs/words.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+\.\w+)` \| (.*) \|$", page, re.MULTILINE)
    assert dict(rows) == ENGLISH["phrases"]


def test_no_take_is_offered_while_the_graveyard_is_empty():
    table = "fen hand1 Kr hand2 9b shrine1 3b shrine2 4r"
    empty, filled = map(Game.from_position, (table, f"{table} grave 5b"))
    assert Words(1).prompt(empty).text == "Your turn: draw a card."
    assert Words(1).prompt(filled).code == "prompt.start"


@pytest.mark.parametrize(
    ("moves", "purpose", "first"),
    [
        ("draw +2b", "token Jr", "token:Jr/3r"),
        ("draw +2b pass", None, "discard:2b"),
        ("draw +2b pass discard:2b draw +? token:Kb/4b", "fizzle", "fizzle:8r,5r,3r"),
    ],
)
def test_the_first_offer_of_a_purpose_keeps_aces_and_jacks(moves, purpose, first):
    game = told("Ar,Kb,Jr,9b,8r,5r,3r", moves=moves, rules=Rules(fizzle="three"))
    assert next(it.move for it in offers(game) if purpose in (None, it.purpose)) == first


@pytest.mark.parametrize(
    ("hand", "field", "must_discard"),
    [
        ("Kb,9b,8r,6r,5r,4r,3r", "Jr", True),
        ("Kb,9b,8r,6r,5r,4r", "Jr", False),
        ("Kb,9b,8r,6r,5r,4r,3r", "Ab,Kr,Qr,Jr", False),  # a second round comes first
    ],
)
def test_a_steal_with_eight_cards_tells_of_both_discards(hand, field, must_discard):
    game = told(hand, extra=f"field1 {field}")
    effect = YOU.offer(game, "steal").effect
    assert effect.endswith("discard one. You must then discard down to seven.") == must_discard
    game.play_all("steal allow +7b discard:7b")
    assert (game.table().phase == "limit_discard") == must_discard


def test_the_offers_that_fit_the_cards_picked():
    game = told("Kb,5b,4b,3r")
    fitting = ["attack:5b,4b", "token:Kb/4b"]
    assert [it.move for it in YOU.offers(game, ["4♠"])] == fitting
    assert [it.move for it in YOU.offers(game, "4b, kb")] == fitting[1:]
    assert YOU.offers(game, "4b 4b") == YOU.offers(game, "9r") == []


def test_a_walk_has_each_step_once_however_long_the_game(monkeypatch):
    *_, game = decisions(3, EVERY_OPTION)
    steps = YOU.steps(game)
    assert any(step.balance for step in steps)
    monkeypatch.setattr("shrine_ai._explain.words._ITEMS_AT_ONCE", 3)
    assert YOU.steps(game) == steps


def test_a_draw_is_told_by_its_card_once_that_is_known():
    assert log(told("5b", moves="draw")) == ["You chose to draw."]


def test_a_lone_ace_is_no_parry():
    game = told("Ar,5b,3r", moves="draw +2b pass draw +? dagger:Ab/4b@shrine")
    assert why_not(game, "Ar")[0] == "A parry needs one more red card beside A♥."
