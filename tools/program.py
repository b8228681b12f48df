"""Makes the program that needs no Python, for this system, from its wheel in dist/.

It needs only Python itself, so the same command works on Windows and macOS.
"""

import argparse
import platform
import re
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
_GLIBC_VERSION = re.compile(rb"GLIBC_2\.([0-9]+)")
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
        for earlier in wheels.glob(f"{archive_stem()}*"):
            earlier.unlink()
        folder, stem = scratch / "dist" / "shrine-ai", str(wheels.absolute() / archive_stem())
        if sys.platform == "linux":
            # PyInstaller's --strip would do every library, which breaks those that NumPy brings.
            for library in folder.rglob("libpython*.so*"):
                subprocess.run(["strip", "--strip-unneeded", library], check=True)
            stem += f"-glibc{glibc_floor(folder)}"
        _expect_a_move(folder / "shrine-ai")
        kind = "zip" if sys.platform == "win32" else "gztar"
        return Path(shutil.make_archive(stem, kind, scratch / "dist", "shrine-ai"))


def _expect_a_move(program: Path) -> None:
    """PyInstaller succeeds even if it has not found a library that Python needs."""
    done = subprocess.run([program, "analyse", "--nodes=100", "seed 7"], stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit("the program does not run; if this is conda's Python, activate its environment")


def glibc_floor(folder: Path) -> str:
    """The newest version of glibc that any of its files asks for, such as 2.36."""
    contents = (path.read_bytes() for path in folder.rglob("*") if path.is_file())
    binaries = (each for each in contents if each.startswith(b"\x7fELF"))
    minors = {int(minor) for each in binaries for minor in _GLIBC_VERSION.findall(each)}
    return f"2.{max(minors)}"


def archive_stem() -> str:
    processor = platform.machine().lower().replace("amd64", "x86_64")
    return f"shrine-ai-{__version__}-{_SYSTEMS[sys.platform]}-{processor}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheels", type=Path, nargs="?", default=DIST)
    print(build_program(parser.parse_args().wheels))
