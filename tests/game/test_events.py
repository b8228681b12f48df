"""Events, samples, undo and copies."""

import pickle
import random
from collections import Counter
from itertools import islice, product

import pytest
from gui_support import EVERY_OPTION, decisions, told
from hypothesis import given, settings
from hypothesis import strategies as st

from shrine_ai import Engine, Game, IllegalMoveError, PositionError, Rules

RULE_SETS = [
    Rules(*choice, turn_limit=120)
    for choice in product(("pair", "sum"), ("hand", "three"), ("off", "once", "recycle"))
]


def zones_of(table):
    pairs = {"hand": table.hands, "shrine": table.shrines, "field": table.fields}
    zones = {f"{name}{seat + 1}": list(pairs[name][seat]) for name in pairs for seat in (0, 1)}
    return zones | {"grave": list(table.grave), "table": list(table.table), "deck": table.deck_size}


def apply(zones, event):
    """As a GUI would."""
    _, card, source, target = event
    if source == "deck":
        zones["deck"] -= 1
    elif source.startswith("shrine"):
        assert zones[source].pop() == ("?" if source == target else card)
    elif source != "aside":
        pile = zones[source]
        del pile[~pile[::-1].index(card if card in pile or source[:4] != "hand" else "?")]
    if target == "deck":
        zones["deck"] += 1
    elif target != "aside":
        zones[target].append(card)


def in_order(zones):
    piles = ("deck", "grave", "shrine1", "shrine2")
    return {name: zone if name in piles else sorted(zone) for name, zone in zones.items()}


def played(seed, length=None, rules=EVERY_OPTION):
    *_, game = islice(decisions(seed, rules), length)
    return game


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=3, deadline=None, derandomize=True)
@given(seed=st.integers(0, 2**64), player=st.sampled_from([1, 2, None]))
def test_the_events_lead_from_the_first_table_to_each_later_one(rules, seed, player):
    game = played(seed, rules=rules)
    view = Game.from_position(game.position(player).partition(" moves")[0], rules)
    zones, events = zones_of(view.table()), []
    for index, item in enumerate(game.history(player)):
        view.play(item)
        for event in view.events(since=index):
            assert event.item == index
            apply(zones, event)
            events.append(event)
        assert in_order(zones) == in_order(zones_of(view.table()))
    assert game.events(player) == events


def moved(game, since):
    return [" ".join(event[1:]) for event in game.events(1, since)]


def test_a_risen_card_is_told_from_its_twin_among_the_cost():
    game = told("4r,3r", extra="grave 4r", moves="draw +2b resurrect:4r,3r,2b/heal allow")
    assert moved(game, 2) == [
        *("4r grave table", "4r hand1 grave", "3r hand1 grave", "2b hand1 grave"),
        "4r table shrine1",
    ]


def test_the_joker_and_each_step_of_balance_are_shown():
    rules = Rules(balance="recycle")
    game = told("5b,4b,3b,2b,2r", own="?,?,9r", moves="draw +X +7b", rules=rules)
    assert moved(game, 0) == [
        *("X deck aside", "9r shrine2 grave", "7b shrine2 shrine2", "9r grave deck"),
        "X aside deck",
    ]


@pytest.mark.parametrize("since", [-1, 1.5, "2", None])
def test_a_bad_index_is_refused(since):
    with pytest.raises(PositionError, match="since"):
        Game.from_seed(1).events(1, since)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_sample_fits_its_view_and_plays_to_the_end(rules):
    for seed, player in product(range(3), (1, 2)):
        view, rng = played(seed, 90, rules).view(player), random.Random(seed)
        sample = view.sample(seed)
        assert "?" not in sum(sample.table().hands, ())
        assert sample.copy().view(player).position() == view.position()
        other = sample.copy().view(3 - player)
        assert other.table().hands[2 - player] == sample.table().hands[2 - player]
        while sample.mover:
            sample.play(rng.choice(sample.legal_moves()))
        assert sample.view(player).result == sample.result
        assert Game.from_position(sample.position(), rules).table() == sample.table()
        assert pickle.loads(pickle.dumps(sample)).history() == sample.history()


def test_samples_follow_the_odds_and_never_the_true_cards():
    game = played(4, 150)
    view, seat = game.view(game.mover), 2 - game.mover
    hands = [view.sample(seed).table().hands[seat] for seed in range(2000)]
    assert hands[:20] == [game.sample(seed).table().hands[seat] for seed in range(20)]
    counts, odds = Counter(sum(hands, ())), Engine(evaluator="playout").odds(view, "hand")
    assert len(odds) > 5
    assert set(counts) <= set(odds)
    assert all(abs(counts[card] / 2000 - mean) < 0.06 for card, mean in odds.items())


def test_a_sample_resolves_the_chance_that_is_due():
    view = told("5b", moves="draw")
    assert {view.sample(seed).next for seed in range(20)} == {"p1"}
    assert len({view.sample(seed).history()[-1] for seed in range(20)}) > 5


def facts(game):
    return game.table(), game.position(), game.position(1), game.events(2), game.view(1).table()


@pytest.mark.parametrize("kind", ["dealt", "told", "sampled"])
def test_undo_retraces_a_game(kind):
    game = played(2, 20).sample(1) if kind == "sampled" else Game.from_seed(2, EVERY_OPTION)
    rng, ahead, trail = random.Random(0), game.copy(), []
    while ahead.mover and len(ahead.history()) < 120:
        ahead.play(rng.choice(ahead.legal_moves()))
    items = ahead.history()[len(game.history()) :]
    if kind == "told":
        game = Game.from_position(game.position(), game.rules)
    for item in items:
        if kind == "told" or item[0] != "+":
            trail.append((item, facts(game)))
            game.play(item)
    for item, before in reversed(trail):
        assert game.undo() == item
        assert facts(game) == before
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        game.undo()
    for item, _ in trail:
        game.play(item)
    assert game.history() == ahead.history()


def test_copies_share_nothing_that_changes():
    game = played(3, 30)
    before, twin = facts(game), game.copy()
    for _ in range(10):
        twin.play(twin.legal_moves()[0])
    assert facts(twin) == facts(pickle.loads(pickle.dumps(twin)))
    assert facts(game) == before
