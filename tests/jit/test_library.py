"""A built library loads only if it fits. Tried on a tiny entry point in a copy of the package."""

import compileall
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64") or not shutil.which("lld-19"),
    reason="needs x86-64 Linux and lld-19",
)

CORE = """
import numpy as np
from shrine_ai._jit.bits import nth_bit
from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import stack_record

HAND = np.dtype([("size", "i8"), ("cards", "i8")])

@routine
def third_card(hand):
    return nth_bit(hand["cards"], 2)

new_pile = stack_record(np.dtype([("cards", "i8", (200,))]))

@routine
def fill(place):
    pile = new_pile()
    for index in range(200):
        pile.cards[index] = index * place
    return pile.cards[place]
"""
KERNELS = """
from shrine_ai._kernels.core import hand
from shrine_ai._seam.loading.entry import entry

third_card = entry(hand.third_card, hand.HAND)
fill = entry(hand.fill, int)
"""
BUILD = """
from pathlib import Path
from shrine_ai._seam.interface import SIGNATURES
from shrine_ai._seam.loading.library import FOLDER
from tools.libraries import build_libraries
from tools.platforms import PLATFORMS

folders = {it: FOLDER if name == "linux-x86_64" else Path(name) for name, it in PLATFORMS.items()}
build_libraries(list(SIGNATURES.values()), folders)
"""
USE = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
from shrine_ai._kernels.core.hand import HAND
from shrine_ai._jit.memory import new_record
from shrine_ai._seam import kernels
from shrine_ai._seam.loading import loader

hand = new_record(HAND)
hand["cards"] = 0b1010010
print(kernels.third_card(hand), loader.describe_code().build)
"""


def run(root, code, **variables):
    """The last line that it writes."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command, variables = [sys.executable, "-B", "-c", code], os.environ | variables
    output = subprocess.run(command, cwd=root, env=variables, **options).stdout
    return output.strip().rpartition("\n")[2]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    for name in "tools", "shrine_ai/_base", "shrine_ai/_jit", "shrine_ai/_seam":
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    (root / "shrine_ai/_kernels/core").mkdir(parents=True)
    for page in root.glob("shrine_ai/_seam/*.py"):
        if page.stem not in ("__init__", "interface"):
            page.unlink()
    (root / "shrine_ai/__init__.py").write_text("__version__ = '1'")
    (root / "shrine_ai/_kernels/core/hand.py").write_text(CORE)
    (root / "shrine_ai/_seam/kernels.py").write_text(KERNELS)
    assert run(root, BUILD) == ""
    return root


@pytest.fixture
def app(built, tmp_path):
    unwanted = shutil.ignore_patterns("__pycache__")
    shutil.copytree(built / "shrine_ai", tmp_path / "shrine_ai", ignore=unwanted)
    return tmp_path


def edit(app, name, old, new):
    file = app / "shrine_ai" / name
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


def drop_sources(app):
    compileall.compile_dir(app, legacy=True, quiet=1)
    for source in list(app.rglob("*.py")):
        source.unlink()


def test_every_platform_links(built):
    kinds = {file.suffix: file.read_bytes()[:2] for file in built.glob("*/libshrine-plain.*")}
    assert kinds == {".so": b"\x7fE", ".dll": b"MZ", ".dylib": b"\xcf\xfa"}


def test_the_best_build_runs_with_no_compiler_and_no_sources(app):
    flags = set(Path("/proc/cpuinfo").read_text().split())
    best = "avx512" if "avx512bw" in flags else "avx2" if "avx2" in flags else "plain"
    drop_sources(app)
    assert run(app, USE).removesuffix("-no-pdep") == f"6 {best}"


def test_a_build_can_be_chosen_among_those_that_run(app):
    assert run(app, USE, SHRINE_AI_BUILD="plain") == "6 plain"
    refusal = run(app, USE, SHRINE_AI_BUILD="avx9")
    assert "SHRINE_AI_BUILD is avx9, but this processor runs only" in refusal


def test_only_the_builds_for_a_quick_pdep_hold_one(app):
    files = (app / "shrine_ai/_seam/built").iterdir()
    listings = {file.stem: subprocess.check_output(["objdump", "-d", file]) for file in files}
    found = {name for name, listing in listings.items() if b"\tpdep" in listing}
    assert found == {"libshrine-avx2", "libshrine-avx512"}


def test_an_edit_to_the_code_is_refused_but_not_other_line_ends(app):
    edit(app, "_kernels/core/hand.py", "\n", "\r\n")
    assert run(app, USE).startswith("6 ")
    edit(app, "_kernels/core/hand.py", ", 2)", ", 1)")
    assert "was built before _kernels/core/hand.py changed" in run(app, USE)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("_kernels/core/hand.py", '("size", "i8"), ', "", "another interface of `third_card`"),
        ("_seam/kernels.py", "HAND)", "HAND, returns=float)", "another interface of `third_card`"),
        ("__init__.py", "'1'", "'2'", "of version 1, and this is 2"),
    ],
)
def test_an_app_without_sources_refuses_its_last_versions_library(app, name, old, new, cause):
    edit(app, name, old, new)
    drop_sources(app)
    assert cause in run(app, USE)


def test_a_damaged_or_missing_library_is_named(app):
    folder = app / "shrine_ai/_seam/built"
    (folder / "libshrine-plain.so").write_text("something else")
    assert "libshrine-plain.so cannot be loaded" in run(app, USE)
    shutil.rmtree(folder)
    assert "libshrine-plain.so is missing. Install shrine-ai again" in run(app, USE)


def test_a_macos_header_has_room_for_longer_names(built):
    files = list(built.glob("macos-*/*.dylib"))
    assert len(files) == 5
    for file in files:
        data = file.read_bytes()
        end = 32 + int.from_bytes(data[20:24], "little")  # of the load commands
        assert data[end : end + 1024] == bytes(1024), file


def test_a_dll_has_unwind_tables_for_its_kernels(built):
    library = built / "windows-x86_64/libshrine-plain.dll"
    listing = subprocess.check_output(["objdump", "-p", library], text=True)
    assert "alloc large area" in listing  # the unwinding of `fill`, which has a large frame
