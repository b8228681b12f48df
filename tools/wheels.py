"""Writes the source package, and the wheels that need no compiler, into dist/."""

import argparse
import os
import shutil
import subprocess
import sys
from email.parser import Parser
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from shrine_ai._seam import embedding
from shrine_ai._seam.interface import SIGNATURES
from shrine_ai._seam.loading.library import FOLDER
from tools import DIST, ROOT
from tools.libraries import build_libraries
from tools.platforms import PLATFORMS, Platform


def build_wheels(platforms: list[Platform], out: Path) -> None:
    """Each is the wheel that the source package gives, with libraries in place of Numba."""
    os.environ.pop("NUMBA_BOUNDSCHECK", None)
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        _run("build", "--no-isolation", "--outdir", scratch, ROOT)
        [source], [wheel] = scratch.glob("*.tar.gz"), scratch.glob("*.whl")
        trees = {platform: _unpack(wheel, scratch / platform.tag) for platform in platforms}
        folders = {platform: tree / FOLDER.relative_to(ROOT) for platform, tree in trees.items()}
        build_libraries([it for it in SIGNATURES.values() if it.unit != embedding.UNIT], folders)
        for platform, tree in trees.items():
            _relabel(tree, platform.tag)
            _run("wheel", "pack", "--dest-dir", out, tree)
        shutil.copy(source, out)


def _unpack(wheel: Path, folder: Path) -> Path:
    _run("wheel", "unpack", "--dest", folder, wheel)
    [tree] = folder.iterdir()
    return tree


def _relabel(tree: Path, tag: str) -> None:
    [info] = tree.glob("*.dist-info")
    labels = Parser().parsestr((info / "WHEEL").read_text("utf-8"))
    labels.replace_header("Root-Is-Purelib", "false")
    labels.replace_header("Tag", f"py3-none-{tag}")
    (info / "WHEEL").write_text(labels.as_string(), "utf-8")
    lines = (info / "METADATA").read_text("utf-8").splitlines(keepends=True)
    (info / "METADATA").write_text("".join(it for it in lines if not _asks_for_numba(it)), "utf-8")


def _asks_for_numba(line: str) -> bool:
    key, _, value = line.partition(":")
    return key == "Requires-Dist" and Requirement(value.strip()).name == "numba"


def _run(module: str, *arguments: str | Path) -> None:
    done = subprocess.run(
        [sys.executable, "-m", module, *arguments], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PLATFORMS, help="one platform's wheel")
    parser.add_argument("--out", type=Path, default=DIST)
    parser.add_argument("--plain", action="store_true", help="for the plainest processor alone")
    options = parser.parse_args()
    chosen = [PLATFORMS[name] for name in options.only or PLATFORMS]
    build_wheels([it.plain() if options.plain else it for it in chosen], options.out)
