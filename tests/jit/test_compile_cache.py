"""The cache, tried on a tiny entry point in a copy of the package."""

import compileall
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

OFFSET = {}

@routine
def offset():
    return min(OFFSET, 9)
"""
CALLER = """
from shrine_ai.callee import offset
from shrine_ai._jit.decorators import routine
from shrine_ai._seam.loading.entry import entry

@routine
def add_offset(number):
    return number + offset()

shifted = entry(add_offset, int)
"""
PROGRAM = """
import sys
{before}
from shrine_ai._base.notices import when_compiling
from shrine_ai.caller import shifted
{after}
with when_compiling(lambda: print("compiled", end=" ")):
    print(shifted(40))
"""


class Copy:
    def __init__(self, root):
        self.root, self.cache, self.package = root, root / "cache", root / "shrine_ai"
        self.environment = os.environ | {"SHRINE_AI_CACHE": str(self.cache)}
        source, caches = Path(shrine_ai.__file__).parent, shutil.ignore_patterns("__pycache__")
        for name in "_base", "_jit", "_seam":
            shutil.copytree(source / name, self.package / name, ignore=caches)
        (self.package / "__init__.py").write_text("__version__ = '0'")
        (self.package / "caller.py").write_text(CALLER)
        self.callee = self.package / "callee.py"
        self.callee.write_text(CALLEE.format(1))

    def start(self, before="", after=""):
        command = [sys.executable, "-B", "-c", PROGRAM.format(before=NO_PYC + before, after=after)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.root, env=self.environment, **streams)

    def run(self, **code):
        return self.start(**code).communicate(timeout=600)[0].strip()

    def files(self):
        return [path for path in self.cache.iterdir() if path.is_file() and path.suffix != ".lock"]


NO_PYC = "sys.dont_write_bytecode = True\n"


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def test_a_warm_start_needs_no_numba_and_an_edit_to_a_callee_is_noticed(copy):
    assert copy.run() == "compiled 41"
    assert copy.run(before="sys.modules['numba'] = None") == "41"
    copy.callee.write_text(CALLEE.format(2))
    assert copy.run() == "compiled 42"


def test_an_app_without_sources_never_loads_its_last_versions_code(copy):
    for offset in 1, 2:
        copy.callee.write_text(CALLEE.format(offset))
        compileall.compile_dir(copy.package, legacy=True, force=True, quiet=1)
        for source in list(copy.package.rglob("*.py")):
            source.unlink()
        assert copy.run() == f"compiled {40 + offset}"
    assert copy.run() == "42"


def test_bounds_checking_gets_its_own_code(copy):
    assert copy.run() == "compiled 41"
    copy.environment["NUMBA_BOUNDSCHECK"] = str(int(os.environ.get("NUMBA_BOUNDSCHECK") != "1"))
    assert copy.run() == "compiled 41"


def test_numbas_variables_for_a_users_own_code(copy):
    del copy.environment["SHRINE_AI_CACHE"]
    copy.environment |= {"NUMBA_DISABLE_JIT": "1", "NUMBA_CACHE_DIR": str(copy.root / "numba")}
    assert copy.run() == "compiled 41"
    assert list((copy.root / "numba" / "shrine-ai").glob("add_offset-*"))


def test_an_upgrade_under_a_running_process_poisons_nothing(copy):
    upgrade = f"open({str(copy.callee)!r}, 'w').write({CALLEE.format(2)!r})"
    assert copy.run(after=upgrade) == "compiled 41"
    assert copy.run() == "compiled 42"


def test_of_cold_processes_at_once_only_one_compiles(copy):
    report = "import atexit; atexit.register(lambda: print('numba' in sys.modules))"
    processes = [copy.start(before=report) for _ in range(3)]
    answers = [process.communicate(timeout=600)[0].split()[-2:] for process in processes]
    assert sorted(answers) == [["41", "False"], ["41", "False"], ["41", "True"]]


def test_a_damaged_file_is_replaced(copy):
    copy.run()
    [file] = copy.files()
    whole = file.read_bytes()
    middle = len(whole) // 2
    for damaged in b"", whole[:middle] + b"!?" + whole[middle + 2 :]:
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


def age(file, days):
    os.utime(file, (time.time() - days * 24 * 3600,) * 2)


def test_only_our_own_long_unused_files_go_and_a_load_counts_as_use(copy):
    copy.run()
    [used] = copy.files()
    old, recent, foreign = (copy.cache / f"kernel-{digit * 20}" for digit in "012")
    named = copy.cache / "backup"
    for file in old, recent, named:
        shutil.copy(used, file)
    foreign.write_text("only named like a kernel")
    for file in copy.files():
        age(file, 20 if file == recent else 40)
    assert copy.run() == "41"
    copy.callee.write_text(CALLEE.format(2))
    copy.run()
    assert {used, recent, foreign, named} < set(copy.files())
    assert not old.exists()
