import os
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["engine_fixtures"]

# The same examples on every run, and no verdict that depends on the machine's load.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

# CI installs every tool and every extra, so a skip there would hide a test that never runs.
SKIPS_FAIL = os.environ.get("CI") == "true" and sys.platform == "linux"


def refuse_skip(report):
    if SKIPS_FAIL and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI=true allows no skips. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return refuse_skip((yield))
