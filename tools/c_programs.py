"""Building the yardstick, and programs that include it."""

import os
import shlex
import subprocess
from pathlib import Path

import click

from tools import ROOT

YARDSTICK = ROOT / "benchmarks" / "yardstick" / "yardstick.c"


def build(source: Path, folder: Path, flags: str = "-O3 -march=native") -> Path:
    """Compiles with $CC, or else `cc`, and returns the program."""
    program = folder / source.stem
    compiler = shlex.split(os.environ.get("CC") or "cc")
    try:
        subprocess.run([*compiler, *flags.split(), "-o", program, source, "-lm"], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise click.ClickException(f"a C compiler must build {source.name}: {error}") from None
    return program
