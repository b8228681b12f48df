"""The second process of the first start."""

import os
import sys

import pytest

from shrine_ai._jit.decorators import kernel
from shrine_ai._protocol import first_start


@pytest.fixture
def children(monkeypatch):
    """The processes that have been started, on a machine of two cores."""
    started, popen = [], first_start.subprocess.Popen

    def start(*arguments, **keywords):
        started.append(popen(*arguments, **keywords))
        return started[-1]

    monkeypatch.setattr(first_start.subprocess, "Popen", start)
    monkeypatch.setattr(first_start, "usable_cores", lambda: 2)
    return started


def compile_something():
    with first_start.search_compiled_meanwhile():
        assert kernel(lambda: 42)() == 42


def test_it_leaves_the_search_in_the_cache(children, monkeypatch, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('a file of the user')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(filter(os.path.isabs, sys.path)))
    compile_something()
    assert [child.returncode for child in children] == [0]
    assert list(first_start.cache_folder("_search").glob("*.searcher._search-*"))


def test_a_warm_start_has_none(children):
    with first_start.search_compiled_meanwhile():
        pass
    assert not children


def test_there_is_none_if_it_could_hand_nothing_over(children, monkeypatch, tmp_path):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("SHRINE_AI_CACHE", str(tmp_path / "a file"))
    compile_something()
    assert not children
