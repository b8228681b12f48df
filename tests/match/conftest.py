import random
from types import SimpleNamespace

import pytest

from shrine_ai._match import run


@pytest.fixture(autouse=True)
def _repeatable_deals(monkeypatch):
    """A match without `--seed` deals alike on every run. One in a child process needs the flag."""
    monkeypatch.setattr(run, "secrets", SimpleNamespace(randbits=random.Random(0).getrandbits))
