"""Makes the program that needs no Python, for this system, from its wheel in dist/.

It needs only Python itself, so the same command works on Windows and macOS.
"""

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from shrine_ai import __version__
from tools import DIST
from tools.environments import make_environment, wheel_for_this_system

_PYINSTALLER = "pyinstaller>=6.10,<7"
_OPTIONS = [
    # One folder and not one file, which would unpack itself at every start.
    *("--name", "shrine-ai", "--onedir", "--log-level", "WARN"),
    # Commands and libraries are loaded by name, so no analysis of the imports finds them.
    *("--collect-all", "shrine_ai"),
    *("--recursive-copy-metadata", "shrine-ai"),  # with the dependencies' licences
    *("--exclude-module", "readline"),  # it would bring the GPL into whatever ships it
]
_SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}


def build_program(wheels: Path) -> Path:
    """Returns the archive, which lies beside the wheels."""
    with TemporaryDirectory() as name:
        scratch = Path(name)
        python = make_environment(scratch / "python", wheel_for_this_system(wheels), _PYINSTALLER)
        script = scratch / "start.py"
        script.write_text("from shrine_ai.__main__ import main\nmain()\n")
        subprocess.run(
            [python, "-P", "-m", "PyInstaller", *_OPTIONS, script], cwd=scratch, check=True
        )
        _expect_a_move(scratch / "dist" / "shrine-ai" / "shrine-ai")
        kind = "zip" if sys.platform == "win32" else "gztar"
        stem = wheels.absolute() / archive_stem()
        return Path(shutil.make_archive(str(stem), kind, scratch / "dist", "shrine-ai"))


def _expect_a_move(program: Path) -> None:
    """PyInstaller succeeds even if it has not found a library that Python needs."""
    done = subprocess.run([program, "analyse", "--nodes=100", "seed 7"], stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit("the program does not run; if this is conda's Python, activate its environment")


def archive_stem() -> str:
    processor = platform.machine().lower().replace("amd64", "x86_64")
    return f"shrine-ai-{__version__}-{_SYSTEMS[sys.platform]}-{processor}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheels", type=Path, nargs="?", default=DIST)
    print(build_program(parser.parse_args().wheels))
