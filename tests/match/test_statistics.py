import heapq
import itertools
import json
import math
import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from match_support import plan_of, record_of

from shrine_ai._match.errors import MatchError
from shrine_ai._match.pool import play_in_order
from shrine_ai._match.ratings.fit import plain_ratings
from shrine_ai._match.statistics.estimates import Z95, estimate, score_of
from shrine_ai._match.statistics.sprt import MODELS, Sprt
from shrine_ai._match.summary import describe
from shrine_ai._match.tally import Tally

COUNTS = st.lists(st.sampled_from([0, 0, 0, 1, 2, 30, 10**6]), min_size=5, max_size=5)


# These figures and the next are those that fastchess tests itself on.
@pytest.mark.parametrize(
    ("counts", "model", "elo0", "elo1", "llr"),
    [
        ((365, 16618, 36229, 16974, 390), "normalized", 0, 2, 2.25),
        ((127, 4883, 10712, 5150, 104), "normalized", -1.75, 0.25, 3.01),
        ((0, 0, 0, 0, 5550), "normalized", 0, 5, 111.82),
        ((223, 9863, 21279, 10037, 246), "logistic", 0.5, 2.5, -3.07),
        ((871, 26175, 55983, 26678, 821), "logistic", 0, 2, -4.98),
    ],
)
def test_known_likelihood_ratios(counts, model, elo0, elo1, llr):
    test = Sprt(elo0, elo1, model=model)
    assert test.llr(counts) == pytest.approx(llr, abs=0.01, rel=0.001)
    assert test.bounds == pytest.approx((-2.944, 2.944), abs=0.001)


@pytest.mark.parametrize(
    ("counts", "figures"),
    [
        ((34, 54, 63, 64, 75), (55.58, 27.65, 57.94, 28.28, 100)),
        ((332, 433, 498, 333, 334), (-8.64, 10.33, -9.17, 10.96, 5.05)),
        ((7895, 8757, 5685, 568, 9999), (-21.04, 2.95, -19.01, 2.65, 0)),
    ],
)
def test_known_estimates(counts, figures):
    got = estimate(counts)
    assert (got.elo, got.elo_margin, got.nelo, got.nelo_margin, 100 * got.los) == pytest.approx(
        figures, abs=0.01
    )


@given(COUNTS, st.sampled_from(MODELS), st.sampled_from([(0, 5), (-3, 1), (0, 200), (-1000, 1000)]))
def test_the_ratio_is_finite_and_mirrors_with_the_players(counts, model, bounds):
    llr = Sprt(*bounds, model=model).llr(counts)
    mirrored = Sprt(-bounds[1], -bounds[0], model=model).llr(counts[::-1])
    assert math.isfinite(llr)
    assert llr == pytest.approx(-mirrored, rel=1e-4, abs=1e-3)


@given(COUNTS)
def test_estimates_are_numbers_or_absent(counts):
    assert all(each is None or math.isfinite(each) for each in vars(estimate(counts)).values())


@pytest.mark.parametrize("engines", [2, 3])
@pytest.mark.parametrize(
    "results", [[], ["p1win"], ["p1win", "p2win"] * 9, ["p2win", "p1win"] * 9, ["draw"] * 18]
)
def test_a_sweep_or_an_empty_match_prints_no_nan(engines, results):
    tally = Tally(plan_of(engines, sprt=Sprt(0, 5) if engines == 2 else None))
    for number, result in enumerate(results):
        tally.add(record_of(tally.plan, number, result))
    text = describe(tally.summary()) + json.dumps(tally.summary(), allow_nan=False)
    assert "nan" not in text.lower()
    assert "inf" not in text.lower()


@pytest.mark.parametrize(
    "settings", [(5, 0), (1, 1), (math.nan, 1), (0, math.inf), (0, 5, 0), (0, 5, 0.05, 0.5)]
)
def test_a_senseless_test_is_refused(settings):
    with pytest.raises(MatchError):
        Sprt(*settings)


def expected_pairs(elo, pairs):
    win = score_of(elo)
    return [pairs * (1 - win) ** 2, 0, pairs * 2 * win * (1 - win), 0, pairs * win**2]


@pytest.mark.parametrize("gauntlet", [False, True])
def test_ratings_recover_the_true_strengths(gauntlet):
    true = [150, 50, -20, -180]
    pairings = plan_of(4, gauntlet=gauntlet).pairings
    rated = plain_ratings(
        4, {(a, b): expected_pairs(true[a] - true[b], 10**5) for a, b in pairings}
    )
    assert rated.elo == pytest.approx(true, abs=0.1)


def test_the_ratings_of_two_engines_agree_with_their_elo():
    counts = [3320, 4330, 4980, 3330, 6340]
    rated = plain_ratings(2, {(0, 1): counts})
    elo, margin = rated.elo[0], Z95 * rated.covariance[0, 0] ** 0.5
    direct = estimate(counts)
    assert (2 * elo, 2 * margin) == pytest.approx((direct.elo, direct.elo_margin), rel=0.001)


class SimulatedPool:
    """Jobs in simulated time. The first engine's wins are short and its losses long."""

    def __init__(self, size, chance, rng):
        self.size, self.chance, self.rng = size, chance, rng
        self.now, self.running = 0, []

    def submit(self, number):
        won = self.rng.random() < self.chance
        heapq.heappush(self.running, (self.now + (1 if won else 20), number, won))

    def collect(self):
        self.now, number, won = heapq.heappop(self.running)
        return simulated_record(number, "p1win" if won != number % 2 else "p2win")


class RememberingSprt(Sprt):
    llr_of = cache(Sprt.llr)

    def llr(self, counts):
        return self.llr_of(tuple(counts))


# Without draws, and with a pair's games independent, normalized Elo is known in closed form.
PLAN = plan_of(sprt=RememberingSprt(0, 100))
T = 100 * math.log(10) / 800
WIN_CHANCE = {"H0": 0.5, "H1": 0.5 + T / (2 * math.hypot(1, T))}
simulated_record = cache(lambda number, result: record_of(PLAN, number, result))
RUNS = 400


def as_they_finish(pool, numbers):
    for number in itertools.islice(numbers, pool.size):
        pool.submit(number)
    for number in numbers:
        yield pool.collect()
        pool.submit(number)


def error_rate(truth, jobs, order=play_in_order, runs=RUNS):
    rng, errors = random.Random(1), 0
    for _ in range(runs):
        tally = Tally(PLAN)
        pool = SimulatedPool(jobs, WIN_CHANCE[truth], rng)
        for record in order(pool, itertools.count()):
            tally.add(record)
            if tally.decision():
                break
        errors += tally.decision() != truth
    return errors / runs


@pytest.mark.parametrize("truth", ["H0", "H1"])
@pytest.mark.parametrize("jobs", [1, 32])
def test_the_sprt_keeps_its_error_rates(truth, jobs):
    assert 0.01 < error_rate(truth, jobs) < 0.05 + 2 * math.sqrt(0.05 * 0.95 / RUNS)


def test_counting_games_as_they_finish_would_break_them():
    assert error_rate("H0", 32, as_they_finish, runs=100) > 0.2


def test_few_games_wait_behind_one_that_never_seems_to_end():
    class Stuck(SimulatedPool):
        def submit(self, number):
            heapq.heappush(self.running, (number == 0, number, True))
            self.latest = number

    pool = Stuck(2, 0, None)
    assert next(play_in_order(pool, range(10**4))).match["game"] == 0
    assert pool.latest < 1000
