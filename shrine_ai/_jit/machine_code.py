"""From neutral IR to machine code for any target, and running that of this processor."""

import os
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from llvmlite import binding as llvm

# What neutral IR leaves to each target.
HAS_QUICK_DEPOSIT, DEPOSIT = "shrine.has_quick_deposit", "shrine.deposit"
IS_WASM, IS_ARM = "shrine.is_wasm", "shrine.is_arm"
_TARGET_FUNCTIONS = """
    declare i64 @llvm.x86.bmi.pdep.64(i64, i64)
    define i1 @{has}() alwaysinline {{ ret i1 {answer} }}
    define i64 @{deposit}(i64 %bits, i64 %mask) alwaysinline {{ {body} }}
    define i1 @{is_wasm}() alwaysinline {{ ret i1 {wasm} }}
    define i1 @{is_arm}() alwaysinline {{ ret i1 {arm} }}
"""
_PDEP = "%moved = call i64 @llvm.x86.bmi.pdep.64(i64 %bits, i64 %mask) ret i64 %moved"
_MICROCODED_PDEP = ("bdver4", "znver1", "znver2")  # it takes hundreds of cycles there

_loaded: list[Any] = []  # code lives as long as its engine


class Target(NamedTuple):
    """As LLVM names them."""

    triple: str
    processor: str
    features: str = ""
    uses_pdep: bool = False

    def machine(self, **options: Any) -> Any:
        family = llvm.Target.from_triple(self.triple)
        return family.create_target_machine(self.processor, self.features, opt=3, **options)


@cache
def host_target() -> Target:
    """This processor, unless Numba's own variables name another."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    named = os.environ.get("NUMBA_CPU_NAME")
    processor = llvm.get_host_cpu_name() if named is None else named
    features = os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        features = "" if processor.lower() == "generic" else _host_features()
    uses_pdep = "+bmi2" in features.split(",") and processor not in _MICROCODED_PDEP
    return Target(llvm.get_process_triple(), processor, features, uses_pdep)


def target_functions(target: Target) -> Any:
    answer, body = ("true", _PDEP) if target.uses_pdep else ("false", "unreachable")
    names = {"has": HAS_QUICK_DEPOSIT, "deposit": DEPOSIT, "is_wasm": IS_WASM, "is_arm": IS_ARM}
    wasm, arm = target.triple.startswith("wasm"), target.triple.startswith(("aarch64", "arm64"))
    bodies = {"answer": answer, "body": body, "wasm": int(wasm), "arm": int(arm)}
    return llvm.parse_assembly(_TARGET_FUNCTIONS.format(**names, **bodies))


def optimised(
    neutral: Any, exports: Collection[str], target: Target, machine: Any, level: int = 3
) -> Any:
    """A copy of a module for one of the target's machines, in which only `exports` are visible."""
    module = neutral.clone()
    module.link_in(target_functions(target))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name not in exports:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(level))
    passes.getModulePassManager().run(module, passes)
    return module


def host_code(neutral: Any, symbols: Collection[str], level: int = 3) -> bytes:
    """An object file that `load` can run."""
    machine = _host_machine()
    return bytes(machine.emit_object(optimised(neutral, symbols, host_target(), machine, level)))


def load(code: bytes, symbols: Collection[str]) -> dict[str, int]:
    """Returns their addresses."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _host_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _loaded.append(engine)
    return {symbol: int(engine.get_function_address(symbol)) for symbol in symbols}


def _host_machine() -> Any:
    """A new one, since an engine takes its machine over."""
    target = host_target()
    relocation = "static" if target.triple.startswith("x86") else "default"
    return target.machine(reloc=relocation, codemodel="jitdefault", jit=True)


def _host_features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot tell on this system
        return ""
