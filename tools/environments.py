"""Virtual environments apart from the checkout, in which a build stands alone."""

import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

from shrine_ai import __version__

_TAG_STARTS = {"linux": "manylinux", "win32": "win", "darwin": "macosx"}


def make_environment(folder: Path, *requirements: str | Path) -> Path:
    """Returns its Python."""
    venv.create(folder, symlinks=os.name != "nt")
    python = folder.absolute() / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = [sys.executable, "-m", "pip", "--python", str(python), "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", *requirements], check=True, env=user_variables())
    return python


def user_variables() -> dict[str, str]:
    """With PYTHONPATH, a checkout could stand in for the build."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def wheel_for_this_system(folder: Path) -> Path:
    return find_wheel(folder, f"{_TAG_STARTS[sys.platform]}*{platform.machine().lower()}")


def find_wheel(folder: Path, tag: str) -> Path:
    pattern = f"shrine_ai-{__version__}-py3-none-{tag}.whl"
    return next(folder.absolute().glob(pattern), None) or sys.exit(f"{folder} has no {pattern}")
