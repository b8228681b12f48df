"""Entry points from a library that was built ahead of time, as a wheel has them.

A library carries a stamp of what it was built from. One that does not fit is never called.
"""

import ctypes
import json
import os
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from shrine_ai import __version__
from shrine_ai._base.errors import ShrineError, excerpt
from shrine_ai._base.package_files import folder_on_disk
from shrine_ai._jit.fingerprint import layouts
from shrine_ai._jit.processor import PLAIN, Registers, runnable
from shrine_ai._jit.signatures import Signature

PACKAGE = Path(__file__).parents[2]
FOLDER = folder_on_disk("_seam/built")
# What a library has beside the entry points. Only the plain one for x86-64 has the last two.
STAMP, CPUID, SAVED_STATE = "shrine_stamp", "shrine_cpuid", "shrine_saved_state"

_CHOICE = "SHRINE_AI_BUILD"
_SUFFIXES = {"win32": "dll", "darwin": "dylib"}


class UnfitLibraryError(ShrineError):
    """A library is damaged, or was built from other code or for another system."""

    def __str__(self) -> str:
        return f"{self.args[0]}. Install shrine-ai again, with all its files"


class Stamp(NamedTuple):
    version: str
    layouts: dict[str, str]  # of each entry point
    sources: dict[str, int]  # the checksum of each file that the code came from
    build: str
    processor: str
    features: list[str]
    numba: str


class Library(NamedTuple):
    code: ctypes.CDLL
    stamp: Stamp

    def address_of(self, signature: Signature) -> int:
        if difference := _misfit(self.stamp, signature):  # its page may be new to this process
            raise UnfitLibraryError(f"{FOLDER / file_name(self.stamp.build)} {difference}")
        return ctypes.cast(self.code[signature.symbol], ctypes.c_void_p).value or 0


def file_name(build: str, system: str = sys.platform) -> str:
    return f"libshrine-{build}.{_SUFFIXES.get(system, 'so')}"


def checksum(source: Path) -> int:
    """Git may change the ends of lines in an app that keeps a copy of the package."""
    return zlib.crc32(source.read_bytes().replace(b"\r\n", b"\n"))


def runnable_builds() -> list[str]:
    """The best first."""
    code = _open(PLAIN).code
    return runnable(partial(_cpuid, code), code[SAVED_STATE]) if hasattr(code, CPUID) else [PLAIN]


def best_library(signatures: Iterable[Signature]) -> Library:
    """The one that suits this processor."""
    builds = runnable_builds()
    build = os.environ.get(_CHOICE, "").strip().lower() or builds[0]
    if build not in builds:
        raise ShrineError(
            f"{_CHOICE} is {excerpt(build)}, but this processor runs only {', '.join(builds)}"
        )
    library = _open(build)
    if difference := _difference(library.stamp, build, signatures):
        raise UnfitLibraryError(f"{FOLDER / file_name(build)} {difference}")
    return library


def _open(build: str) -> Library:
    path = FOLDER / file_name(build)
    try:
        code = ctypes.CDLL(str(path))
        stamp: Any = code[STAMP]
        stamp.restype = ctypes.c_char_p
        return Library(code, Stamp(**json.loads(stamp())))
    except (OSError, AttributeError, TypeError) as error:
        cause = f"cannot be loaded ({error})" if path.exists() else "is missing"
        raise UnfitLibraryError(f"{path} {cause}") from None


def _difference(stamp: Stamp, build: str, signatures: Iterable[Signature]) -> str | None:
    if (stamp.version, stamp.build) != (__version__, build):
        return f"is the {stamp.build} build of version {stamp.version}, and this is {__version__}"
    for signature in signatures:
        if misfit := _misfit(stamp, signature):
            return misfit
    for name, built_from in stamp.sources.items():
        with suppress(OSError):  # an app may have no sources
            if checksum(PACKAGE / name) != built_from:
                return f"was built before {name} changed"
    return None


def _misfit(stamp: Stamp, signature: Signature) -> str | None:
    fits = stamp.layouts.get(signature.name) == layouts(signature)
    return None if fits else f"was built for another interface of `{signature.name}`"


def _cpuid(code: ctypes.CDLL, leaf: int) -> Registers:
    registers = (ctypes.c_uint32 * 4)()
    code[CPUID](ctypes.c_uint32(leaf), registers)
    return Registers(*registers)
