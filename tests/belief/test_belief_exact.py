"""The belief against brute force, on a pack of four kinds whose every deal can be listed."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest

from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.memory import allocate, new_record
from shrine_ai._kernels.belief.belief import OUTSIDE_DECK, draw_unseen, open_belief, shuffle_in
from shrine_ai._kernels.belief.hypothesis import BURIED, DECK, cover
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE, _believe, sample_world
from shrine_ai._kernels.belief.odds import ODDS, expect_cards
from shrine_ai._kernels.core.cards import JOKER, THE_JOKER, copies, one, size
from shrine_ai._kernels.core.rng import new_rng
from shrine_ai._kernels.core.state import IN_DECK, IN_SHRINE, STATE

CARDS = (0, 1, 2, 3, JOKER)
PACK = 2 * sum(map(one, CARDS[:4]))
OPEN, SHOW, DRAW, SHUFFLE, COVER, SAMPLE = range(6)

_expect_cards = kernel(lambda odds, knowledge: expect_cards(odds, knowledge))


def expected_counts(knowledge):
    odds = new_record(ODDS)
    _expect_cards(odds, knowledge)
    return odds["means"]


@kernel
def act(step, knowledge, zone, argument, worlds, rng):
    belief = knowledge.belief
    if step == SHOW:
        return _believe(belief, zone, argument)
    if step == DRAW:
        return draw_unseen(belief, zone, argument)
    if step == OPEN:
        open_belief(belief, knowledge["view"])
    elif step == SHUFFLE:
        shuffle_in(belief, argument)
    elif step == COVER:
        cover(belief.hypotheses[zone], belief.hypotheses[argument], belief.layers)
    else:
        for index in range(len(worlds)):
            sample_world(knowledge, worlds[index], rng)
    return True


def moved(deal, card, source, target=None):
    zones = list(deal)
    zones[source] -= one(card)
    if target is not None:
        zones[target] += one(card)
    return tuple(zones)


class Toy:
    """Keeps a belief, and beside it the chance of each deal: (hand 0, hand 1, buried, deck)."""

    def __init__(self, joker):
        self.knowledge, self.rng = new_record(KNOWLEDGE), new_rng(1)
        self.worlds = allocate(STATE, 4000)
        self.grave = 0
        view = self.knowledge["view"]
        view["deck"], view["deck_size"] = PACK, 3 + joker
        view["joker"] = joker * (IN_DECK | IN_SHRINE)
        view["players"]["held"], view["players"]["face_down"] = (2, 1), (1, 1)
        self.act(OPEN)
        self.deals = {(0, 0, 0, PACK + joker * THE_JOKER): 1.0}
        for zone in (BURIED, BURIED, 0, 0, 1):
            self.deals = self.after_draw(zone)

    def act(self, step, zone=0, argument=0):
        return act(step, self.knowledge, zone, argument, self.worlds, self.rng)

    def size(self, zone):
        return size(next(iter(self.deals))[zone])

    def after_draw(self, zone):
        after = defaultdict(float)
        for deal, chance in self.deals.items():
            for card in CARDS:
                if copies(deal[DECK], card) and (card != JOKER or zone == BURIED):
                    after[moved(deal, card, DECK, zone)] += chance * copies(deal[DECK], card)
        return after

    def settle(self, accepted, after):
        assert accepted == bool(after)
        total = sum(after.values())
        self.deals = {deal: chance / total for deal, chance in after.items()} or self.deals

    def draw(self, zone):
        self.settle(self.act(DRAW, zone, self.size(DECK)), self.after_draw(zone))

    def show(self, zone, card):
        after = {
            moved(deal, card, zone): chance * copies(deal[zone], card)
            for deal, chance in self.deals.items()
            if copies(deal[zone], card)
        }
        self.settle(self.act(SHOW, zone, one(card)), after)
        if after and card != JOKER:
            self.grave += one(card)

    def find_none(self, rank):
        mask = 15 << 4 * rank
        after = {deal: chance for deal, chance in self.deals.items() if not deal[DECK] & mask}
        unseen = PACK - self.grave & mask
        self.settle(not unseen or self.act(SHOW, OUTSIDE_DECK, unseen), after)

    def shuffle(self):
        self.act(SHUFFLE, 0, self.grave)
        self.deals = {(*deal[:3], deal[3] + self.grave): it for deal, it in self.deals.items()}
        self.grave = 0

    def step(self, choices, balance):
        if self.grave and (not self.size(DECK) or (balance and choices.random() < 0.2)):
            self.shuffle()
        elif balance and choices.random() < 0.1:
            self.find_none(choices.randrange(2))
        elif self.size(DECK) and choices.random() < 0.3:
            self.draw(choices.randrange(2))
        else:
            zone = choices.choices(range(4), (4, 3, 1, 4))[0]
            self.show(zone, choices.choice(CARDS if zone >= BURIED else CARDS[:4]))

    def true_means(self):
        means = np.zeros((4, JOKER + 1))
        deals = np.array(list(self.deals))[:, :, None] >> 2 * np.array(CARDS) & 3
        means[:, CARDS] = np.tensordot(list(self.deals.values()), deals, axes=1)
        return means

    def sample(self):
        self.knowledge["view"]["players"]["face_down"] = (self.size(BURIED), 0)
        self.act(SAMPLE)
        hands, buried = self.worlds["players"]["hand"], self.worlds["players"]["buried"].sum(axis=1)
        return Counter(map(tuple, np.column_stack([hands, buried, self.worlds["deck"]]).tolist()))


def toys(seeds, balance):
    for seed in seeds:
        toy, choices = Toy(joker=seed % 2), random.Random(seed)
        for _ in range(40):
            toy.step(choices, balance)
            yield toy


def test_odds_are_exact_through_plain_reshuffles():
    most = 0
    for toy in toys(range(60), balance=False):
        assert np.allclose(expected_counts(toy.knowledge), toy.true_means(), rtol=1e-9, atol=0)
        most = max(most, toy.knowledge["belief"]["count"])
    assert most > 4


def test_what_is_possible_is_exact_through_balance():
    errors = []
    for toy in toys(range(60), balance=True):
        means, truth = expected_counts(toy.knowledge), toy.true_means()
        assert np.array_equal(means > 0, truth > 0)
        errors.append(abs(means - truth).max())
    assert np.mean(errors) < 0.02  # of two copies, `_split` always takes the newer


@pytest.mark.parametrize("balance", [False, True])
def test_sampled_worlds_are_possible_and_as_frequent_as_the_odds_say(balance):
    for step, toy in enumerate(toys(range(12), balance)):
        if step % 8 == 0:
            sampled = toy.sample()
            assert sampled.keys() <= toy.deals.keys()
            assert sampled.keys() >= {deal for deal, it in toy.deals.items() if it > 0.01}
            deals = np.array(list(sampled))[:, :, None] >> 2 * np.arange(JOKER + 1) & 3
            means = np.average(deals, axis=0, weights=list(sampled.values()))
            assert np.allclose(means, expected_counts(toy.knowledge), atol=0.06)


def test_a_cover_of_two_hypotheses_loses_no_deal():
    covered = 0
    for toy in toys(range(0, 80, 2), balance=True):
        belief = toy.knowledge["belief"]
        if belief["count"] > 1:
            saved = belief["hypotheses"].copy(), belief["count"]
            toy.act(COVER, 0, belief["count"] - 1)
            belief["count"] -= 1
            means, truth = expected_counts(toy.knowledge), toy.true_means()
            assert (means >= 0).all()
            assert means[truth > 0].all()
            assert np.allclose(means.sum(axis=0), truth.sum(axis=0))
            assert np.allclose(means.sum(axis=1), truth.sum(axis=1))
            belief["hypotheses"], belief["count"] = saved
            covered += 1
    assert covered > 100
