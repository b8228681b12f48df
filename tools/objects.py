"""Each unit's IR and machine code, kept in build/ under all that they depend on."""

import gc
import hashlib
import os
from collections.abc import Callable, Sequence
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
_X86_LINUX = "x86_64-unknown-linux-gnu"
_TOOLS = version("numba"), version("llvmlite"), Path(__file__).read_bytes()


def neutral_ir(unit: Sequence[Signature]) -> Path:
    """A file of bitcode."""

    def lower() -> bytes:
        from shrine_ai._jit.compiler.entries import neutral_module

        gc.disable()  # compiling makes many objects, and little garbage
        return bytes(neutral_module(unit).as_bitcode())

    causes = *map(fingerprint, unit), os.environ.get("NUMBA_BOUNDSCHECK")
    return _kept(f"{unit[0].unit}.bc", causes, lower)


def common_target(target: Target, neutral: Path) -> Target:
    """The one to optimise for, which takes most of the time.

    The systems on x86-64 share one, as do two builds for code that has no use for `pdep`.
    """
    triple = _X86_LINUX if target.triple.startswith("x86_64") else target.triple
    uses_pdep = target.uses_pdep and DEPOSIT.encode() in neutral.read_bytes()
    return target._replace(triple=triple, uses_pdep=uses_pdep)


def object_files(neutral: Path, symbols: list[str], targets: list[Target]) -> dict[Target, Path]:
    return {target: _object_file(neutral, symbols, target) for target in targets}


def assemble(text: str, target: Target) -> Path:
    """An object file, from IR that was written by hand."""
    llvm.initialize_native_asmparser()  # llvmlite has no other, so `cpuid` needs an x86-64 host
    return _kept("assembled.o", (text, target), lambda: _emit(llvm.parse_assembly(text), target))


def _object_file(neutral: Path, symbols: list[str], target: Target) -> Path:
    common = common_target(target, neutral)

    def optimise() -> bytes:
        return bytes(optimised(_read(neutral), symbols, common, _machine(common)).as_bitcode())

    ir = _kept(f"{symbols[0]}.bc", (neutral.name, common), optimise)
    return _kept(f"{symbols[0]}.o", (ir.name, target.triple), lambda: _emit(_read(ir), target))


def _read(bitcode: Path) -> Any:
    return llvm.parse_bitcode(bitcode.read_bytes())


def _emit(module: Any, target: Target) -> bytes:
    machine = _machine(target)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return bytes(machine.emit_object(module))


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
