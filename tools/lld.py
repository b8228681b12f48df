"""LLVM's linker, which links for every system from any one."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

_NAMES = ("lld-19", "lld")


def link(flavour: Literal["gnu", "link", "darwin", "wasm"], *arguments: str | Path) -> None:
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        sys.exit(f"LLVM's linker is needed, as {' or '.join(_NAMES)} on the PATH")
    if subprocess.run([program, "-flavor", flavour, *arguments]).returncode:
        sys.exit("linking failed")
