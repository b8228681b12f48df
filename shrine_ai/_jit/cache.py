"""Where compiled kernels are kept. A missing, damaged or unwritable cache only costs time.

Numba's own cache checks just a function's own file, so an edit to a callee would leave stale code,
and it trusts whatever it reads. Here a folder is named by a hash of every source that a kernel
can reach, and each kernel is one checksummed file that appears whole or not at all.
A folder's modification time is its last use, and one that is long unused is removed.
"""

import hashlib
import os
import pickle
import re
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import caching, compiler, serialize

from shrine_ai._base.files import replace_file

_PACKAGE = Path(__file__).parent.parent
_COMPILED_LAYERS = ("_jit", "_core", "_belief", "_nets", "_search")
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 3600
_FOLDER_NAME = re.compile(r"[0-9a-f]{20}")
_FILE_NAME = re.compile(r"[\w.]+-[0-9a-f]{20}|[0-9a-f]{32}\.tmp")  # a kernel, or a draft of one
_numba_config: Any = numba.config


def _hash_sources(layer: str) -> str:
    digest = hashlib.sha256()
    for source in sorted((_PACKAGE / layer).rglob("*.py")):
        with suppress(OSError):  # an editor's lock file, or a file on its way out
            digest.update(hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()


_sources_at_start = cache(_hash_sources)
for _layer in _COMPILED_LAYERS:  # now, before they are imported
    _sources_at_start(_layer)


def _reachable(layer: str) -> tuple[str, ...]:
    layers = (*_COMPILED_LAYERS, layer)
    return layers[: layers.index(layer) + 1]


def _name_for(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def cache_folder(layer: str) -> Path | None:
    """Where the kernels of a top-level folder are cached; None if there is no such place."""
    try:
        root = Path(os.environ.get("SHRINE_AI_CACHE") or platformdirs.user_cache_dir("shrine-ai"))
    except (KeyError, RuntimeError, OSError):
        return None
    if root.parts[:1] == ("~",):  # no home was found
        return None
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    settings = (_numba_config.BOUNDSCHECK, int(_numba_config.OPT), _numba_config.DEBUGINFO_DEFAULT)
    return root / _name_for(versions, settings, [*map(_sources_at_start, _reachable(layer))])


def _read_kernel(file: Path) -> bytes | None:
    """None if the file is missing, damaged or something else."""
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, payload = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    return payload if hashlib.sha256(payload).digest() == checksum else None


@cache  # once in a process
def _remove_unused_folders(root: Path) -> None:
    with suppress(OSError):
        for name in filter(_FOLDER_NAME.fullmatch, os.listdir(root)):
            with suppress(OSError):  # another process may be removing it too
                if time.time() - (root / name).stat().st_mtime > _KEPT_SECONDS:
                    _retire(root / name)


def _retire(folder: Path) -> None:
    """The root may hold a user's own things, so only a folder of nothing but kernels goes."""
    files = list(folder.iterdir())
    named_as_ours = all(_FILE_NAME.fullmatch(file.name) and file.is_file() for file in files)
    if folder.is_symlink() or not named_as_ours or not any(map(_read_kernel, files)):
        return
    if any(folder == cache_folder(layer.name) for layer in _PACKAGE.glob("_[a-z]*")):
        os.utime(folder)  # this installation's own, and perhaps about to be loaded
        return
    for file in files:
        file.unlink()
    folder.rmdir()


class KernelCache(caching.NullCache):
    """Stands in for the cache of one Numba dispatcher."""

    def __init__(self, name: str, layer: str, folder: Path) -> None:
        self._name, self._layer, self._folder = name, layer, folder

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        with suppress(OSError):
            os.utime(self._folder)
        _remove_unused_folders(self._folder.parent)
        payload = _read_kernel(self._file(sig, target_context.codegen()))
        if payload is None:
            return None
        result: Any = compiler.CompileResult
        return result._rebuild(target_context, *pickle.loads(payload))

    def save_overload(self, sig: Any, cres: Any) -> None:
        # After an edit or an upgrade under a running process, its code may be a mix of both.
        edited = any(_hash_sources(it) != _sources_at_start(it) for it in _reachable(self._layer))
        if edited or cres.lifted or cres.library.has_dynamic_globals:
            return
        dumps: Any = serialize.dumps
        payload = dumps(cres._reduce())
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            replace_file(self._file(sig, cres.codegen), hashlib.sha256(payload).digest() + payload)

    def _file(self, signature: Any, codegen: Any) -> Path:
        return self._folder / f"{self._name}-{_name_for(str(signature), codegen.magic_tuple())}"
