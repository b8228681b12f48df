"""The package's own files, also when it is imported from a zip file."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

_copies: list[Any] = []  # each is removed when the program ends


def package_file(name: str) -> Traversable:
    """By its path in the package, such as `_engine/default-net.npz`."""
    return files("shrine_ai").joinpath(*name.split("/"))


@cache
def folder_on_disk(name: str) -> Path:
    """For what only takes a path, as the system's loader does. A zipped folder is copied out."""
    folder = package_file(name)
    if isinstance(folder, Path):
        return folder
    from tempfile import TemporaryDirectory

    _copies.append(TemporaryDirectory(prefix="shrine-ai-", ignore_cleanup_errors=True))
    copy = Path(_copies[-1].name, name)
    for inner, file in files_under(folder):
        (copy / inner).parent.mkdir(parents=True, exist_ok=True)
        (copy / inner).write_bytes(file.read_bytes())
    return copy


def files_under(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    """In order, each with its path there. Python's caches and an editor's files are left out."""
    for each in sorted(folder.iterdir(), key=lambda each: each.name) if folder.is_dir() else ():
        if each.name.startswith(("__pycache__", ".", "#")) or each.name.endswith("~"):
            continue
        if each.is_dir():
            yield from files_under(each, f"{prefix}{each.name}/")
        else:
            yield prefix + each.name, each
