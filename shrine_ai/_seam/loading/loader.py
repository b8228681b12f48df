"""Where an entry point's code comes from: a built library if there is one, or else the compiler."""

import os
import threading
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from shrine_ai._jit.signatures import SIGNATURES, Signature
from shrine_ai._seam.loading.library import FOLDER, Library, best_library

_addresses: dict[str, int] = {}
_lock = threading.RLock()


class Code(NamedTuple):
    build: str  # a library's name, or `compiled here`
    processor: str  # as LLVM names it and its features
    features: list[str]
    numba: str


def address_of(signature: Signature) -> int:
    if signature.name not in _addresses:
        with _lock:
            if signature.name not in _addresses:
                _addresses[signature.name] = _find(signature)
    return _addresses[signature.name]


def describe_code() -> Code:
    if library := _library():
        stamp = library.stamp
        return Code(stamp.build, stamp.processor, stamp.features, stamp.numba)
    from importlib.metadata import version

    from shrine_ai._jit.machine_code import host_target

    target = host_target()
    features = [name[1:] for name in target.features.split(",") if name.startswith("+")]
    return Code("compiled here", target.processor, features, version("numba"))


def _find(signature: Signature) -> int:
    if library := _library():
        return library.address_of(signature)
    from shrine_ai._seam.loading import from_source

    return from_source.address_of(signature)


@cache
def _library() -> Library | None:
    """None if the code is to be compiled here."""
    if not FOLDER.exists() and find_spec("llvmlite"):
        return None
    return best_library(SIGNATURES.values())


def _after_fork() -> None:
    global _lock  # a thread that the child does not have may hold it
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_after_fork)
