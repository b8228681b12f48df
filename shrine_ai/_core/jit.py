"""How functions are compiled, and where the machine code is kept.

Numba checks only a cached function's own file, so an edit to a callee would leave stale code.
The cache folder is therefore named by a hash of every source that a kernel can reach.
"""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_COMPILED_LAYERS = ("_core", "_search")

# Callees inherit unset options from their first caller, so all three are always set.
# Without the runtime nothing can allocate and nothing counts references.
_OPTIONS: dict[str, Any] = {"_nrt": False, "fastmath": False, "error_model": "numpy"}


def _register(function: F, **options: Any) -> F:
    register: Any = register_jitable
    return cast(F, register(**_OPTIONS | options, no_cfunc_wrapper=True)(function))


def inline(function: F) -> F:
    """A helper that is copied into each compiled caller."""
    return _register(function, forceinline=True)


def routine(function: F) -> F:
    """A helper too large or too rare to be worth copying."""
    return _register(function)


def kernel(function: F) -> F:
    """An entry point from Python: compiled on first use, cached, and run without the GIL."""
    folder = cache_folder(function.__module__.partition(".")[2].partition(".")[0])
    options = _OPTIONS | {"nogil": True, "no_cfunc_wrapper": True, "cache": folder is not None}
    config: Any = numba.config
    saved, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
    try:
        return cast(F, numba.njit(**options)(function))
    finally:
        config.CACHE_DIR = saved


@cache
def cache_folder(layer: str) -> Path | None:
    """Where the kernels of a top-level folder are cached; None if that cannot be written."""
    if not layer or not (_PACKAGE / layer).is_dir():
        return None
    config: Any = numba.config
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    target = (config.BOUNDSCHECK, config.CPU_NAME, config.CPU_FEATURES)
    digest = hashlib.sha256(repr((versions, target)).encode())
    for reachable in dict.fromkeys((*_COMPILED_LAYERS, layer)):
        for source in sorted((_PACKAGE / reachable).rglob("*.py")):
            digest.update(source.read_bytes())
        if reachable == layer:
            break
    root = os.environ.get("SHRINE_AI_CACHE") or platformdirs.user_cache_dir("shrine-ai")
    folder = Path(root, digest.hexdigest()[:20])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def allocate(dtype: np.dtype[Any], count: int) -> np.ndarray[Any, Any]:
    """Zeroed records that start on a cache line. Python owns every buffer that kernels use."""
    raw = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + count * dtype.itemsize].view(dtype)


def new_record(dtype: np.dtype[Any]) -> Any:
    """One zeroed record. Kernels receive it as a pointer and change it in place."""
    return allocate(dtype, 1)[0]
