"""Each unit's IR and machine code, kept in build/ under all that they depend on."""

import gc
import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm
from tqdm import tqdm

from shrine_ai._base.cores import usable_cores
from shrine_ai._base.files import replace_file
from shrine_ai._jit.fingerprint import fingerprint
from shrine_ai._jit.machine_code import DEPOSIT, Target, optimised
from shrine_ai._jit.signatures import Signature
from tools import BUILD

_KEPT = BUILD / "objects"
_X86_LINUX, _ARM_LINUX = "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"
_TOOLS = version("numba"), version("llvmlite"), Path(__file__).read_bytes()

_Names = dict[Target, dict[str, str]]  # what each symbol is called for each target


def neutral_ir(unit: Sequence[Signature]) -> Path:
    """A file of bitcode."""

    def lower() -> bytes:
        from shrine_ai._jit.compiler.entries import neutral_module

        gc.disable()  # compiling makes many objects, and little garbage
        return bytes(neutral_module(unit).as_bitcode())

    causes = *map(fingerprint, unit), os.environ.get("NUMBA_BOUNDSCHECK")
    return _kept(f"{unit[0].unit}.bc", causes, lower)


def object_files(
    units: Sequence[Sequence[Signature]],
    targets: Callable[[Sequence[Signature]], Iterable[Target]],
    rename: Callable[[str, Target], str] | None = None,
) -> dict[tuple[str, Target], Path]:
    """Each unit for each of its targets, by the name of its first entry point.

    This process lowers each unit once, while others optimise it. A renamed symbol is hidden.
    """
    jobs = {}
    with ProcessPoolExecutor(usable_cores()) as pool:
        for unit in tqdm(units, "Lowering", leave=False, disable=None):
            neutral, alike = neutral_ir(unit), defaultdict[Target, _Names](dict)
            for target in targets(unit):
                names = {it.symbol: rename(it.name, target) if rename else it.symbol for it in unit}
                alike[_common_target(target, neutral)][target] = names
            for common, group in alike.items():
                jobs[pool.submit(_compile, neutral, common, group)] = unit[0].name
        return {
            (jobs[job], target): file
            for job in tqdm(jobs, "Optimising", leave=False, disable=None)
            for target, file in job.result().items()
        }


def optimised_for(neutral: Path, symbols: list[str], target: Target) -> Path:
    """A file of bitcode."""

    def optimise() -> bytes:
        return bytes(optimised(_read(neutral), symbols, target, _machine(target)).as_bitcode())

    return _kept(f"{symbols[0]}.bc", (neutral.name, target), optimise)


def assemble(text: str, target: Target) -> Path:
    """An object file, from IR that was written by hand."""
    llvm.initialize_native_asmparser()  # llvmlite has no other, so `cpuid` needs an x86-64 host
    return _kept("assembled.o", (text, target), lambda: _emit(llvm.parse_assembly(text), target))


def constant(name: str, data: bytes, linkage: str) -> str:
    """The IR of some bytes, which start on a cache line."""
    escaped = "\\" + data.hex("\\")
    return f'@{name} = {linkage} constant [{len(data)} x i8] c"{escaped}", align 64\n'


def _common_target(target: Target, neutral: Path) -> Target:
    """The one to optimise for, which takes most of the time.

    The systems on one processor share it, as do two builds for code that has no use for `pdep`.
    """
    triple = _X86_LINUX if target.triple.startswith("x86_64") else _ARM_LINUX
    uses_pdep = target.uses_pdep and DEPOSIT.encode() in neutral.read_bytes()
    return target._replace(triple=triple, uses_pdep=uses_pdep)


def _compile(neutral: Path, common: Target, group: _Names) -> dict[Target, Path]:
    symbols = list(next(iter(group.values())))
    ir = optimised_for(neutral, symbols, common)

    def object_file(target: Target, names: dict[str, str]) -> Path:
        causes = ir.name, target.triple, names
        return _kept(f"{symbols[0]}.o", causes, lambda: _emit(_finish(ir, target, names), target))

    return {target: object_file(target, names) for target, names in group.items()}


def _finish(ir: Path, target: Target, names: dict[str, str]) -> Any:
    module = _read(ir)
    if "windows" in target.triple:  # which walks a stack by its unwind tables alone
        text = re.sub(r"^attributes #\d+ = \{", r"\g<0> uwtable", str(module), flags=re.MULTILINE)
        module = llvm.parse_assembly(text)
    for symbol, name in names.items():
        if name != symbol:
            function = module.get_function(symbol)
            function.name, function.visibility = name, "hidden"
    return module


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
