"""Where machine code is kept. A missing, damaged or unwritable cache only costs time.

Each unit of entry points, and each helper's IR, is one checksummed file, which appears whole or not
at all, and is named by all that its code depends on. A file's modification time is its last use;
one long unused is removed.
"""

import hashlib
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

HELPERS = "helpers"  # the folder of their IR

_CHECKSUM_SIZE = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 3600
_OUR_FILES = re.compile(r"\w+-[0-9a-f]{20}")


def cache_file(name: str, *causes: object) -> Path | None:
    """None if there is no place for a cache."""
    try:
        numbas = os.environ.get("NUMBA_CACHE_DIR")
        usual = Path(numbas, "shrine-ai") if numbas else platformdirs.user_cache_dir("shrine-ai")
        root = Path(os.environ.get("SHRINE_AI_CACHE") or usual)
    except (KeyError, RuntimeError, OSError):
        return None
    if root.parts[:1] == ("~",):  # no home was found
        return None
    return root / f"{name}-{hashlib.sha256(repr(causes).encode()).hexdigest()[:20]}"


def read_code(file: Path | None) -> bytes | None:
    """None if the file is missing, damaged or something else."""
    code = _checked(file) if file else None
    if file and code:
        with suppress(OSError):
            os.utime(file)
    return code


def write_code(file: Path | None, code: bytes) -> None:
    from shrine_ai._base.files import replace_file

    if file:
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(file, hashlib.sha256(code).digest() + code)
            _remove_unused(file.parent)


@contextmanager
def sole_compiler(file: Path | None) -> Iterator[bool]:
    """Waits for any process that is compiling this file. Gives whether the file can be written."""
    from filelock import FileLock

    with ExitStack() as stack:
        is_writable = False
        if file:
            with suppress(OSError, NotImplementedError):  # some file systems have no locks
                file.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{file}.lock"))
                is_writable = True
        yield is_writable


def _checked(file: Path) -> bytes | None:
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, code = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    return code if hashlib.sha256(code).digest() == checksum else None


@cache  # once in a process
def _remove_unused(root: Path) -> None:
    """The folder may hold a user's own things, so only what is surely our code goes."""
    for file in root.iterdir():
        with suppress(OSError):  # another process may be removing it too
            is_old = time.time() - file.stat().st_mtime > _KEPT_SECONDS
            if is_old and _OUR_FILES.fullmatch(file.name) and _checked(file):
                file.unlink()
                Path(f"{file}.lock").unlink()
