"""Each entry point's IR and machine code, kept in build/ under all that they depend on."""

import gc
import hashlib
import os
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from shrine_ai._base.files import replace_file
from shrine_ai._jit.fingerprint import fingerprint
from shrine_ai._jit.machine_code import DEPOSIT, Target, optimised
from shrine_ai._jit.signatures import Signature
from tools import BUILD

_KEPT = BUILD / "objects"
_TOOLS = version("numba"), version("llvmlite"), Path(__file__).read_bytes()


def neutral_ir(signature: Signature) -> Path:
    """A file of bitcode."""

    def lower() -> bytes:
        from shrine_ai._jit.compiler.entries import neutral_module

        gc.disable()  # compiling makes many objects, and little garbage
        return bytes(neutral_module([signature]).as_bitcode())

    causes = fingerprint(signature), os.environ.get("NUMBA_BOUNDSCHECK")
    return _kept(f"{signature.name}.bc", causes, lower)


def as_needed(target: Target, neutral: Path) -> Target:
    """Two targets that differ only in `pdep` share the code that has no use for it."""
    return target if DEPOSIT.encode() in neutral.read_bytes() else target._replace(uses_pdep=False)


def object_file(neutral: Path, symbol: str, target: Target) -> Path:
    def compile_it() -> bytes:
        machine = _machine(target)
        module = optimised(llvm.parse_bitcode(neutral.read_bytes()), [symbol], target, machine)
        return bytes(machine.emit_object(module))

    return _kept(f"{symbol}.o", (neutral.name, target), compile_it)


def assemble(text: str, target: Target) -> Path:
    """An object file, from IR that was written by hand."""

    def compile_it() -> bytes:
        machine, module = _machine(target), llvm.parse_assembly(text)
        llvm.initialize_native_asmparser()  # llvmlite has no other, so `cpuid` needs an x86-64 host
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        return bytes(machine.emit_object(module))

    return _kept("assembled.o", (text, target), compile_it)


def _machine(target: Target) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return target.machine(reloc="pic", codemodel="default")


def _kept(name: str, causes: object, make: Callable[[], bytes]) -> Path:
    file = _KEPT / f"{hashlib.sha256(repr((_TOOLS, causes)).encode()).hexdigest()[:20]}-{name}"
    if not file.exists():
        _KEPT.mkdir(parents=True, exist_ok=True)
        replace_file(file, make())
    return file
