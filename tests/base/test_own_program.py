import sys

import pytest

from shrine_ai._base.own_program import foreign_environment, own_command


def test_a_frozen_build_starts_itself(monkeypatch):
    assert own_command("serve")[-2].endswith("__main__.py")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert own_command("serve") == [sys.executable, "serve"]


@pytest.mark.skipif(sys.platform != "linux", reason="only there are libraries found by a variable")
def test_another_program_does_not_get_a_frozen_builds_libraries(monkeypatch):
    ours = {"LD_LIBRARY_PATH": "/build:/users", "LD_LIBRARY_PATH_ORIG": "/users"}
    assert foreign_environment(ours) == ours
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert foreign_environment(ours) == {"LD_LIBRARY_PATH": "/users"}
    assert foreign_environment({"LD_LIBRARY_PATH": "/build"}) == {}
