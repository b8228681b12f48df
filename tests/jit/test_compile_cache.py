"""The cache, tried on a tiny kernel in a copy of the package."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import shrine_ai

CALLEE = """
from shrine_ai._jit.decorators import routine

@routine
def offset():
    return {}
"""
CALLER = """
from shrine_ai.{}.callee import offset
from shrine_ai._jit.decorators import kernel

@kernel
def shifted(number):
    return number + offset()
"""
PROGRAM = """
{before}
from shrine_ai._jit.decorators import when_compiling
from shrine_ai._search.caller import shifted
{after}
with when_compiling(lambda: print("compiled", end=" ")):
    print(shifted(40))
"""


class Copy:
    def __init__(self, root, layer="_core"):
        self.root, self.cache = root, root / "cache"
        self.environment = os.environ | {"SHRINE_AI_CACHE": str(self.cache)}
        source = Path(shrine_ai.__file__).parent
        shutil.copytree(source / "_jit", root / "shrine_ai/_jit")
        shutil.copytree(source / "_base", root / "shrine_ai/_base")
        for name in {"_search", layer}:
            (root / "shrine_ai" / name).mkdir(exist_ok=True)
        (root / "shrine_ai/__init__.py").touch()
        (root / "shrine_ai/_search/caller.py").write_text(CALLER.format(layer))
        self.callee = root / "shrine_ai" / layer / "callee.py"
        self.callee.write_text(CALLEE.format(1))

    def start(self, before="", after=""):
        command = [sys.executable, "-B", "-c", PROGRAM.format(before=before, after=after)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.root, env=self.environment, **streams)

    def run(self, **code):
        return self.start(**code).communicate(timeout=600)[0].strip()

    def files(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


@pytest.mark.parametrize("layer", ["_jit", "_core", "_belief", "_nets", "_search"])
def test_an_edit_to_a_callee_is_noticed_even_with_its_size_and_time_unchanged(tmp_path, layer):
    copy = Copy(tmp_path, layer)
    assert (copy.run(), copy.run()) == ("compiled 41", "41")
    before = copy.callee.stat()
    copy.callee.write_text(CALLEE.format(2))
    os.utime(copy.callee, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert copy.run() == "compiled 42"


def test_another_numba_or_bounds_checking_gets_its_own_code(copy):
    assert copy.run() == "compiled 41"
    assert copy.run(before="import numba; numba.__version__ += '.post1'") == "compiled 41"
    copy.environment["NUMBA_BOUNDSCHECK"] = str(int(os.environ.get("NUMBA_BOUNDSCHECK") != "1"))
    assert copy.run() == "compiled 41"


def test_an_upgrade_under_a_running_process_poisons_nothing(copy):
    upgrade = f"open({str(copy.callee)!r}, 'w').write({CALLEE.format(2)!r})"
    assert copy.run(before=f"import shrine_ai._jit.decorators; {upgrade}") == "compiled 42"
    copy.callee.write_text(CALLEE.format(1))
    assert copy.run() == "compiled 41"


def test_cold_processes_at_once(copy):
    processes = [copy.start() for _ in range(3)]
    answers = {process.communicate(timeout=600)[0].strip() for process in processes}
    assert answers <= {"compiled 41", "41"}
    assert (copy.run(), len(copy.files())) == ("41", 1)


def test_a_damaged_file_is_replaced(copy):
    copy.run()
    [file] = copy.files()
    whole = file.read_bytes()
    middle = len(whole) // 2
    for damaged in b"", whole[:middle], whole[:middle] + b"!?" + whole[middle + 2 :]:
        file.write_bytes(damaged)
        assert copy.run() == "compiled 41"
    assert copy.run() == "41"


def test_a_home_that_cannot_be_written_only_costs_time(copy):
    home = copy.root / "home"
    home.touch()  # nothing can be made under a file, even by root
    for name in "SHRINE_AI_CACHE", "XDG_CACHE_HOME":
        copy.environment.pop(name, None)
    copy.environment["HOME"] = str(home)
    if sys.platform == "win32":  # where the cache does not follow HOME
        copy.environment["SHRINE_AI_CACHE"] = str(home / "cache")
    assert (copy.run(), copy.run()) == ("compiled 41", "compiled 41")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX accounts")
def test_a_user_without_a_home(copy):
    for name in "SHRINE_AI_CACHE", "XDG_CACHE_HOME", "HOME":
        copy.environment.pop(name, None)
    assert copy.run(before="import pwd; pwd.getpwuid = {}.__getitem__") == "compiled 41"
    assert [path.name for path in copy.root.iterdir()] == ["shrine_ai"]


def age(folder, days):
    os.utime(folder, (time.time() - days * 24 * 3600,) * 2)


def test_only_our_own_long_unused_folders_go(copy):
    copy.run()
    [kernel] = copy.files()
    current = kernel.parent
    old, recent, mixed, foreign = (copy.cache / (digit * 20) for digit in "0123")
    named = copy.cache / "backup"
    for folder in old, recent, mixed, foreign, named:
        shutil.copytree(current, folder)
    (old / f"{'a' * 32}.tmp").touch()
    (mixed / "notes.txt").touch()
    (foreign / kernel.name).write_text("only named like a kernel")
    kept = {file for file in copy.files() if file.parent != old}
    for folder in copy.cache.iterdir():
        age(folder, 20 if folder == recent else 40)
    assert copy.run() == "41"
    assert (set(copy.files()), old.exists()) == (kept, False)


def test_a_load_counts_as_use(copy):
    copy.run()
    [folder] = copy.cache.iterdir()
    age(folder, 20)
    assert copy.run() == "41"
    assert time.time() - folder.stat().st_mtime < 24 * 3600


def test_a_long_pause_costs_no_compiling(copy):
    (copy.root / "shrine_ai/_core/lower.py").write_text(CALLER.format("_core"))
    lower_first = "import shrine_ai._core.lower as lower; lower.shifted(0)"
    copy.run(before=lower_first)
    for folder in copy.cache.iterdir():
        age(folder, 400)
    assert copy.run(before=lower_first) == "41"
