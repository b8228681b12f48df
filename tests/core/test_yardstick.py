"""A short run of benchmarks/crosscheck.py."""

import importlib
import os
import shutil
from collections import Counter
from pathlib import Path

import click
import pytest

pytestmark = pytest.mark.skipif(
    os.name != "posix" or not shutil.which("cc"), reason="the yardstick needs POSIX and `cc`"
)


@pytest.fixture(scope="module")
def crosscheck():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
        return importlib.import_module("crosscheck")


@pytest.fixture(scope="module")
def program(crosscheck, tmp_path_factory):
    return crosscheck.build(
        Path(crosscheck.__file__).with_name("replay.c"), tmp_path_factory.mktemp("replay"), "-O0"
    )


def test_the_rules_agree_under_every_rule_set_and_rare_cases_come_up(crosscheck, program):
    seen = Counter()
    for seed, rules in enumerate(crosscheck.RULE_SETS):
        rows = crosscheck.record(rules, 25_000, seed)
        crosscheck.compare(program, rows)
        seen.update(crosscheck.coverage(rows))
    assert [name for name, count in seen.items() if not count] == []


@pytest.mark.parametrize("field", ["move_sum", "grave_order"])
def test_a_difference_is_noticed(crosscheck, program, field):
    rows = crosscheck.record(crosscheck.RULE_SETS[0], 100, 0)
    rows[field][50] ^= 1
    with pytest.raises(click.ClickException, match=rf"(?s)position 50,.*{field}: ours"):
        crosscheck.compare(program, rows)
