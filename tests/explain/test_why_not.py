"""No reason why some cards are no move contradicts a legal move."""

from collections import Counter
from itertools import combinations, islice
from types import SimpleNamespace

import pytest
from gui_support import EVERY_OPTION, STANDARD, decisions, told
from hypothesis import given, settings
from hypothesis import strategies as st

from shrine_ai import Words
from shrine_ai._explain.vocabulary import ENGLISH

COLOURS = {"black": "b", "red": "r"}


def value(card):
    return "A23456789TJQK".index(card[0]) + 1


def played_cards(move):
    return list((Counter(move.cards) - Counter(move.cost)).elements())


def total(cards):
    return sum(map(value, cards))


def all_of(colour, cards):
    return all(card[1] == COLOURS[colour] for card in cards)


def is_pair(cards):
    return len(cards) == 2 and cards[0][0] == cards[1][0]


def totals(groups, it, slack):
    """The legal groups make the stated total, and what was picked does not."""
    return all(abs(total(cards) - it.total) <= slack for cards in groups) and (
        abs(it.picked - it.total) > slack
    )


def costs(moves, it):
    return all(all_of(it.colour, move.cost) for move in moves if played_cards(move) == [it.card])


def heal_pairs(it, slack):
    return all(
        is_pair(cards)
        and abs(value(cards[0]) - value(it.card)) <= slack
        and any(all_of(it.colour, [card]) for card in cards)
        for cards in it.groups("heal")
    )


def heal_totals(it, slack):
    return totals(it.groups("heal"), it, slack) and all(
        all_of(it.colour, cards) for cards in it.groups("heal")
    )


def gives_up(it, size):
    return all(len(cards) == size >= 3 for cards in it.groups("fizzle"))


# What each reason claims of the legal moves.
CLAIMS = {
    "incomplete": lambda it: any(Counter(it.pick) < Counter(move.cards) for move in it.moves),
    "draw_first": lambda it: {move.kind for move in it.moves} == {"draw", "take"},
    "draw_only": lambda it: {move.kind for move in it.moves} == {"draw"},
    "one_discard": lambda it: all(len(move.cards) == 1 for move in it.moves),
    "attack_ace": lambda it: all(map(is_pair, it.groups("attack") + it.risen)),
    "attack_colour": lambda it: (
        all(all_of(it.colour, cards) for cards in it.groups("attack") + it.risen)
        and not all_of(it.colour, it.pick)
    ),
    "attack_total": lambda it: totals(it.groups("attack") + it.risen, it, 0),
    "attack_total_king": lambda it: totals(it.groups("attack") + it.risen, it, 1),
    "heal_ace": lambda it: not it.of("heal"),
    "heal_full": lambda it: not it.of("heal"),
    "heal_pair": lambda it: heal_pairs(it, 0),
    "heal_pair_queen": lambda it: heal_pairs(it, 1),
    "heal_total": lambda it: heal_totals(it, 0),
    "heal_total_queen": lambda it: heal_totals(it, 1),
    "token_held": lambda it: all(cards[0][0] != it.target for cards in it.groups("token")),
    "token_cost": lambda it: costs(it.of("token"), it),
    "dagger_cost": lambda it: costs(it.of("dagger"), it),
    "triplet_no_tokens": lambda it: not it.of("triplet"),
    "no_run": lambda it: not any(Counter(m.cost) <= Counter(it.pick) for m in it.of("resurrect")),
    "empty_grave": lambda it: not it.of("resurrect"),
    "risen_no_use": lambda it: not it.of("resurrect"),
    "risen_no_attack": lambda it: not it.risen,
    "risen_alone": lambda it: all(len(cards) > 1 for cards in it.risen) and it.picked != it.total,
    "risen_total": lambda it: totals(it.risen, it, 0) and total(it.cards) == it.picked,
    "risen_total_king": lambda it: totals(it.risen, it, 1) and total(it.cards) == it.picked,
    "risen_colour": lambda it: all(all_of(it.colour, cards) for cards in it.risen),
    "risen_pair": lambda it: all(map(is_pair, it.risen)),
    "parry_cost": lambda it: costs(it.of("parry"), it),
    "parry_ace": lambda it: all(cards[0][0] == "A" for cards in it.groups("parry")),
    "parry_no_dagger": lambda it: not it.of("parry"),
    "block_by_token": lambda it: not any(move.cards for move in it.of("block")),
    "fizzle_hand": lambda it: gives_up(it, len(it.hand)),
    "counter_hand": lambda it: gives_up(it, len(it.hand)),
    "fizzle_three": lambda it: gives_up(it, 3),
    "counter_three": lambda it: gives_up(it, 3),
}


def check_every_pick(game):
    table, moves, words = game.table(), game.legal_moves(), Words(game.mover)
    hand, top = table.hands[game.mover - 1], table.shrines[2 - game.mover][-1]
    facts = {
        "moves": moves,
        "hand": hand,
        "of": lambda kind: [move for move in moves if kind in (move.kind, move.use)],
        "groups": lambda kind: [played_cards(move) for move in moves if move.kind == kind],
        "risen": [[table.grave[-1], *played_cards(it)] for it in moves if it.use == "attack"],
    }
    for pick in {each for size in range(1, 6) for each in combinations(hand, size)}:
        reasons = words.why_not(game, pick)
        assert bool(reasons) != any(move.cards == pick for move in moves)
        assert len({reason.text for reason in reasons}) == len(reasons)
        for reason in reasons:
            claim = CLAIMS[reason.code.removeprefix("why.")]
            assert claim(SimpleNamespace(pick=pick, **facts, **reason.parts)), (pick, reason)
        is_sum = len(pick) > 1 and top[0] != "A" and all(card[1] != top[1] for card in pick)
        if reasons and is_sum and table.phase == "action":
            assert any(reason.code.startswith("why.attack_total") for reason in reasons), pick


def test_every_reason_has_its_claim():
    codes = {code for code in ENGLISH["phrases"] if code.startswith("why.")}
    assert {f"why.{name}" for name in CLAIMS} == codes


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 500), st.integers(0, 150), st.sampled_from([STANDARD, EVERY_OPTION]))
def test_no_reason_contradicts_a_legal_move(seed, depth, rules):
    for game in islice(decisions(seed, rules), depth, depth + 8):
        if game.mover:
            check_every_pick(game)


@pytest.mark.parametrize(
    ("hand", "extra", "pick", "reason"),
    [
        (
            "8r,7r,6r,5b",
            "grave 5b",
            "8r,7r,6r,2b",
            "5♠ and 2♠ make 7, and the attack must total 10.",
        ),
        ("8r,7r,6r,5b", "grave 5b", "8r,7r,6r", "Alone, 5♠ makes 5, and an attack on 10♥ must"),
        ("8r,7r,6r,2r", "grave 5b", "8r,7r,6r,2r", "joins the resurrected 5♠ must be black."),
        ("Tb,9r,6r,5b,4b", "grave 8r", "5b,4b", "An attack on 10♥ must total 10; you picked 9."),
    ],
)
def test_a_wrong_sum_is_told_its_total(hand, extra, pick, reason):
    game = told(hand, own="?,?,?,?,9r" if "8r" in hand else "9r", theirs="Tr", extra=extra)
    assert reason in Words(1).why_not(game, pick)[0].text
    check_every_pick(game)
