"""Entry points compiled on this machine, and kept in the cache. Loading one needs no Numba.

The search takes as long to compile as all else that a first move needs. So the first time that a
process must compile the rules, a second one compiles the search, and hands it over in the cache.
"""

import gc
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

import llvmlite

from shrine_ai._base.cores import usable_cores
from shrine_ai._base.notices import compiling
from shrine_ai._base.own_program import has_python
from shrine_ai._jit import machine_code
from shrine_ai._jit.cache import cache_file, read_code, sole_compiler, write_code
from shrine_ai._jit.fingerprint import fingerprint
from shrine_ai._jit.signatures import SIGNATURES, Signature

_SLOWEST, _SECOND_PROCESS = "step_by_net", "shrine_ai._seam"
_FIRST_NEEDED = "games", "talks"
# A first move waits for these, and spends little time in them. So they are optimised less.
_HASTY = "talks", "engines", "gather_findings", "answer"


def address_of(signature: Signature) -> int:
    return _addresses(_unit_of(signature))[signature.symbol]


def _unit_of(signature: Signature) -> str:
    return signature.name if signature.unit == "search" else signature.unit


@cache
def _addresses(unit: str) -> dict[str, int]:
    symbols = [each.symbol for each in _members(unit)]
    return machine_code.load(read_code(_file_of(unit)) or _compile(unit), symbols)


def _members(unit: str) -> list[Signature]:
    return [each for each in list(SIGNATURES.values()) if _unit_of(each) == unit]


def _file_of(unit: str) -> Path | None:
    settings = llvmlite.__version__, machine_code.host_target(), os.environ.get("NUMBA_BOUNDSCHECK")
    return cache_file(unit, *map(fingerprint, _members(unit)), settings, unit in _HASTY)


def _compile(unit: str) -> bytes:
    file, members = _file_of(unit), _members(unit)
    with compiling(), sole_compiler(file) as is_writable:
        if code := read_code(file):
            return code
        if is_writable and unit in _FIRST_NEEDED:
            _start_on_slowest()
        from shrine_ai._jit.compiler.entries import neutral_module

        was_collecting = gc.isenabled()
        gc.disable()  # compiling makes many objects, and little garbage
        try:
            symbols, level = [each.symbol for each in members], 1 if unit in _HASTY else 3
            code = machine_code.host_code(neutral_module(members), symbols, level)
        finally:
            if was_collecting:
                gc.enable()
        write_code(file, code)
        return code


@cache  # once in a process
def _start_on_slowest() -> None:
    has_engine = bool(_members(_SLOWEST))
    if not has_python() or usable_cores() < 2 or not has_engine or read_code(_file_of(_SLOWEST)):
        return
    command, silent = [sys.executable, "-P", "-m", _SECOND_PROCESS], subprocess.DEVNULL
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with suppress(OSError):  # this process then compiles it when it is needed
        child = subprocess.Popen(
            command, stdin=silent, stdout=silent, stderr=silent, env=environment
        )
        threading.Thread(target=child.wait, daemon=True).start()
