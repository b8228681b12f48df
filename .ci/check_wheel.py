"""Builds the wheel, installs it elsewhere with each dependency at its floor, and uses it.

With --extras, the same for every extra that users install.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import tomllib
import venv
import zipfile
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = [name for name in PROJECT["optional-dependencies"] if name != "dev"]
# The floors are older than later Pythons, and have no wheels for them.
IS_OLDEST_PYTHON = PROJECT["requires-python"] == ">={}.{}".format(*sys.version_info)


def run(*command: str | Path, typed: str = "") -> str:
    options = {"input": typed, "stdout": subprocess.PIPE, "text": True, "timeout": 600}
    done = subprocess.run(command, **options)
    if done.returncode:
        sys.exit(f"{done.stdout}failed: {' '.join(map(str, command))}")
    return done.stdout


def floors(extras: list[str]) -> list[str]:
    lines = PROJECT["dependencies"].copy()
    for extra in extras:
        lines += PROJECT["optional-dependencies"][extra]
    pins = []
    for requirement in map(Requirement, lines):
        lowest = [bound.version for bound in requirement.specifier if bound.operator == ">="]
        if not lowest:
            sys.exit(f"{requirement} declares no floor")
        pins.append(f"{requirement.name}=={lowest[0]}")
    return pins


def build_wheel() -> Path:
    run(sys.executable, "-m", "build", "--outdir", ".", ROOT)
    [wheel] = Path.cwd().glob("*.whl")
    sources = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "shrine_ai").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        if missing := sources - set(archive.namelist()):
            sys.exit(f"the wheel lacks {sorted(missing)}")
    return wheel


def use_base(python: Path, shrine: Path) -> None:
    run(python, "-c", "import shrine_ai._match.check.cases as it; assert it.load_cases()")
    for line in run(shrine, "--help").partition("Commands:\n")[2].splitlines():
        run(shrine, line.split()[0], "--help")
    commands = "position startpos moves draw\nquery moves\ngo nodes 1000\n"
    lines = run(shrine, typed=commands).splitlines()
    if lines[-1] not in [f"bestmove {move}" for move in lines[0].split()[1:]]:
        sys.exit(f"the installed engine gave no legal move: {lines}")
    run(
        shrine,
        *["match", "shrine", "shrine", "--games", "2", "--nodes", "1", "--out", "match.jsonl"],
    )
    run(shrine, "report", "match.jsonl")


def use_extras(python: Path, shrine: Path) -> None:
    run(shrine, "report", "match.jsonl", "--plot", "match.png")
    if not Path("match.png").read_bytes().startswith(b"\x89PNG"):
        sys.exit("the plot is no PNG")
    # These lean on Dask, OpenSpiel, PettingZoo, Flask, Waitress and Hypothesis.
    tests = [
        "match/test_cluster.py",
        "openspiel",
        "game/test_notation.py",
        "rl/test_environments.py",
    ]
    tests += ["gui/test_routes.py", "gui/test_table_commands.py"]
    print(run(python, "-m", "pytest", "-q", *(ROOT / "tests" / name for name in tests)))


def check(extras: list[str]) -> None:
    wheel = build_wheel()
    venv.create("env", with_pip=True, symlinks=os.name != "nt")
    scripts = Path("env", "Scripts" if os.name == "nt" else "bin").absolute()
    python, shrine = scripts / "python", scripts / "shrine-ai"
    pins = floors(extras) if IS_OLDEST_PYTHON else []
    wanted = f"{wheel}[{','.join(extras)}]" if extras else wheel
    run(python, "-m", "pip", "install", "--disable-pip-version-check", wanted, *pins)
    use_base(python, shrine)
    if extras:
        use_extras(python, shrine)
    print(f"{wheel.name} installs and plays with {', '.join(pins) or 'the newest dependencies'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extras", action="store_true")
    with_extras = parser.parse_args().extras
    if with_extras and not IS_OLDEST_PYTHON:
        sys.exit(f"the floors need the oldest Python of {PROJECT['requires-python']}")
    os.environ.pop("PYTHONPATH", None)  # or a checkout could stand in for the wheel
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        check(EXTRAS if with_extras else [])
