import pytest
from hypothesis import given
from hypothesis import strategies as st

from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._kernels.nets.fitted import unfitted, winrate_of, winrate_slope

curve = kernel(lambda fitted, value: (winrate_of(fitted, value), winrate_slope(fitted, value)))


def honest_winrate(value):
    return curve(shipped_nets().fitted, float(value))[0]


@pytest.mark.parametrize("sure", [0, 0.5, 1])
def test_a_sure_result_stays_as_it_is(sure):
    assert honest_winrate(sure) == pytest.approx(sure, abs=1e-12)


@given(st.floats(0, 1), st.floats(0, 1))
def test_the_order_of_moves_is_kept_and_no_gap_changes_much(one, other):
    low, high = sorted((one, other))
    gap = honest_winrate(high) - honest_winrate(low)
    assert 0.5 * (high - low) - 1e-12 <= gap <= 1.5 * (high - low) + 1e-12
    assert 0.5 < curve(shipped_nets().fitted, one)[1] < 1.5


@given(st.floats(-1, 2))
def test_a_noisy_value_still_gives_a_winrate(value):
    assert 0 <= honest_winrate(value) <= 1


def test_nets_of_the_first_architecture_keep_their_curve():
    assert curve(unfitted(1), 0.95)[0] == pytest.approx(0.968)
    assert curve(unfitted(2), 0.95)[0] == pytest.approx(0.95)
