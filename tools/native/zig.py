"""Zig's copy of Clang, which compiles and links C for every system from any one."""

import subprocess
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from tools import ROOT

SOURCES = ROOT / "c"
WARNINGS = ("-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror")

_HOME = Path(str(files("ziglang")))


def zig(*arguments: str | Path) -> None:
    if subprocess.run([_HOME / "zig", *arguments]).returncode:
        sys.exit(f"zig {arguments[0]} failed")


def compile_bare(name: str, triple: str, folder: Path, *defines: str) -> Path:
    """One of c/, with no system's headers. `folder` has kernels.h, and gets the object file."""
    target = ["-target", triple, *["-fPIC"] * ("windows" not in triple)]
    bare = ["-ffreestanding", "-nostdinc", f"-isystem{_HOME / 'lib/include'}", f"-I{folder}"]
    code, result = ["-Os", "-funwind-tables", "-fno-stack-protector"], folder / f"{name}.o"
    zig(
        "clang",
        "-c",
        *target,
        *bare,
        *WARNINGS,
        *code,
        *defines,
        SOURCES / f"{name}.c",
        "-o",
        result,
    )
    return result


def write_archive(objects: Sequence[Path], triple: str, library: Path) -> None:
    """A static library."""
    kind = "darwin" if "apple" in triple else "coff" if "windows" in triple else "gnu"
    library.unlink(missing_ok=True)
    zig("ar", f"--format={kind}", "qcsD", library, *objects)
