import ctypes
import os
import sys
from types import SimpleNamespace

import pytest

from shrine_ai import ugi
from shrine_ai._base import own_program
from shrine_ai._base.own_program import own_command, settle_if_frozen


@pytest.fixture(autouse=True)
def _undo_settling(monkeypatch):
    monkeypatch.setattr(own_program, "_is_our_frozen_program", False)
    monkeypatch.setattr(os, "environ", dict(os.environ))


def test_our_frozen_program_starts_itself(monkeypatch):
    assert own_command("serve")[-2].endswith("__main__.py")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    settle_if_frozen()
    assert own_command("serve") == [sys.executable, "serve"]


@pytest.mark.parametrize("command", ["shrine", "shrine:4", "shrine:random"])
@pytest.mark.parametrize("app", [{"frozen": True}, {"executable": "/no/such/editor"}])
def test_somebody_elses_app_is_not_started_as_an_engine(monkeypatch, command, app):
    for name, value in app.items():
        monkeypatch.setattr(sys, name, value, raising=False)
    with pytest.raises(ugi.EngineStartError, match="would only start itself again"):
        ugi.Client(command)


def test_on_windows_the_folder_of_dlls_is_kept_but_not_handed_down(monkeypatch):
    calls = []
    kernel = SimpleNamespace(SetDllDirectoryW=lambda folder: calls.append(("set", folder)))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(
        os, "add_dll_directory", lambda it: calls.append(("add", it)), raising=False
    )
    frozen = SimpleNamespace(platform="win32", frozen=True, _MEIPASS="app", executable="app.exe")
    monkeypatch.setattr(own_program, "sys", frozen)
    settle_if_frozen()
    assert calls == [("add", "app"), ("set", None)]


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
