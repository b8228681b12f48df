"""Installs what dist/ holds for this system outside the checkout, and uses it."""

import argparse
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from shrine_ai import __version__
from tools import DIST, ROOT
from tools.environments import make_environment, user_variables, wheel_for_this_system
from tools.program import archive_stem
from tools.trial import (
    Install,
    expect,
    list_builds,
    try_check,
    try_commands,
    try_move,
    try_signature,
)

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
_EXTRAS = [
    name for name in _PROJECT["optional-dependencies"] if name not in ("dev", "dist", "native")
]
# The floors are older than later Pythons, and have no wheels for them.
_IS_OLDEST_PYTHON = _PROJECT["requires-python"] == ">={}.{}".format(*sys.version_info)
_USE_THE_MODULES = """
import importlib.util, shrine_ai.rl, shrine_ai.ugi
from shrine_ai import *
assert not importlib.util.find_spec("numba") and not importlib.util.find_spec("llvmlite")
assert Engine().search(Game.from_seed(7), nodes=100).move in Game.from_seed(7).legal_moves()
"""
# These lean on Dask, OpenSpiel, PettingZoo, Flask, Waitress and Hypothesis.
_TESTS_OF_EXTRAS = [
    *("match/test_cluster.py", "openspiel", "game/test_notation.py", "rl/test_environments.py"),
    *("gui/test_routes.py", "gui/test_table_commands.py"),
]


def check_wheel(dist: Path, scratch: Path) -> None:
    wheel = wheel_for_this_system(dist)
    _expect_every_file(wheel)
    python, install = _install(scratch, wheel, _floors([], without="numba"))
    python.run("-c", _USE_THE_MODULES)
    for line in install.run("--help").partition("Commands:\n")[2].splitlines():
        install.run(line.split()[0], "--help")
    for build in list_builds(python):
        expect(try_signature(install.choosing(build)) == build, f"did not take {build}")
        try_check(install.choosing(build))
        print(f"The {build} build gives the signature, and passes the check")
    try_commands(install)


def check_source(dist: Path, scratch: Path) -> None:
    _, install = _install(scratch, dist / f"shrine_ai-{__version__}.tar.gz", _floors([]))
    try_move(install)


def check_extras(dist: Path, scratch: Path) -> None:
    if not _IS_OLDEST_PYTHON:
        sys.exit(f"the floors need the oldest Python of {_PROJECT['requires-python']}")
    wanted = f"{wheel_for_this_system(dist)}[{','.join(_EXTRAS)}]"
    python, install = _install(scratch, wanted, _floors(_EXTRAS, without="numba"))
    install.run("match", "shrine", "shrine", "--games", "2", "--nodes", "1", "--out", "match.jsonl")
    install.run("report", "match.jsonl", "--plot", "match.png")
    expect((scratch / "match.png").read_bytes().startswith(b"\x89PNG"), "plotted no PNG")
    tests = [str(ROOT / "tests" / name) for name in _TESTS_OF_EXTRAS]
    print(python.run("-P", "-m", "pytest", "-q", *tests))


def check_program(dist: Path, scratch: Path) -> None:
    """From a read-only folder with blanks in its path, with no home and no Python to be found."""
    folder = scratch / "Program Files é"
    [archive] = dist.glob(f"{archive_stem()}*")
    shutil.unpack_archive(archive, folder)
    files = sorted(folder.rglob("*"))
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    variables = {"HOME": str(scratch / "nowhere"), "PATH": ""}
    install = Install([folder / "shrine-ai" / "shrine-ai"], scratch, variables)
    try_signature(install)
    try_check(install)
    try_commands(install)
    has_written = sorted(folder.rglob("*")) != files or (scratch / "nowhere").exists()
    expect(not has_written, "wrote into its own folder, or made a home")  # root can, regardless


def _install(scratch: Path, package: str | Path, pins: list[str]) -> tuple[Install, Install]:
    """Its Python, and its `shrine-ai`."""
    python = make_environment(scratch / "python", package, *(pins if _IS_OLDEST_PYTHON else []))
    variables = user_variables()
    programs = python, python.with_stem("shrine-ai")
    return Install(programs[:1], scratch, variables), Install(programs[1:], scratch, variables)


def _floors(extras: list[str], without: str = "") -> list[str]:
    lines = _PROJECT["dependencies"].copy()
    for extra in extras:
        lines += _PROJECT["optional-dependencies"][extra]
    pins = []
    for requirement in map(Requirement, lines):
        lowest = [bound.version for bound in requirement.specifier if bound.operator == ">="]
        if not lowest:
            sys.exit(f"{requirement} declares no floor")
        if requirement.name != without:
            pins.append(f"{requirement.name}=={lowest[0]}")
    return pins


def _expect_every_file(wheel: Path) -> None:
    sources = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "shrine_ai").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        missing = sources - set(archive.namelist())
    expect(not missing, f"has a wheel that lacks {sorted(missing)}")


_CHECKS = {
    "wheel": check_wheel,
    "source": check_source,
    "extras": check_extras,
    "program": check_program,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="+", choices=_CHECKS)
    parser.add_argument("--dist", type=Path, default=DIST)
    options = parser.parse_args()
    for name in options.checks:
        with TemporaryDirectory() as folder:
            _CHECKS[name](options.dist.absolute(), Path(folder))
        print(f"Passed: {name}")
