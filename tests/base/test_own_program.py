import os
import sys

import pytest

from shrine_ai._base.own_program import own_command, settle_if_frozen


def test_a_frozen_build_starts_itself(monkeypatch):
    assert own_command("serve")[-2].endswith("__main__.py")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert own_command("serve") == [sys.executable, "serve"]


@pytest.mark.skipif(sys.platform != "linux", reason="only there are libraries found by a variable")
@pytest.mark.parametrize("users", [None, "/users"])
def test_another_program_does_not_get_a_frozen_builds_libraries(monkeypatch, users):
    before = {"LD_LIBRARY_PATH_ORIG": users} if users else {}
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/build"} | before)
    settle_if_frozen()
    assert os.environ["LD_LIBRARY_PATH"] == "/build"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    settle_if_frozen()
    assert os.environ.get("LD_LIBRARY_PATH") == users
