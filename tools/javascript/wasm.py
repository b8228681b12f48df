"""The entry points that the package calls, as one WebAssembly module."""

import gc
import hashlib
from importlib.metadata import version
from pathlib import Path

from llvmlite import binding as llvm

from shrine_ai._jit.fingerprint import fingerprint
from shrine_ai._jit.machine_code import Target, optimised
from shrine_ai._seam.interface import SIGNATURES
from tools import BUILD
from tools.lld import link

_NAMES = """
    open_deal play_dealt set_table start_knowing follow hide_items generate check_move
    may_be_stopped trace_items encode kind_of argument_of cards_of cost_of is_dagger is_chance
    is_triad shrine_limit expect_cards infer_cards nodes_at_level set_task search pool_rollouts
    rank_rollouts grow pool_playouts rank_playouts
"""
ENTRIES = [SIGNATURES[name] for name in _NAMES.split()]

# Every browser that has SIMD has the others too. The later features of `generic` are left out.
_TARGET = Target(
    "wasm32-unknown-unknown", "mvp", "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"
)
_STACK_BYTES = 512 << 10  # it lies lowest, so an overflow traps and spoils nothing


def wasm_module() -> bytes:
    """Compiled again only if something that it depends on has changed."""
    versions = version("numba"), version("llvmlite")
    causes = repr((*map(fingerprint, ENTRIES), versions, Path(__file__).read_bytes()))
    module = BUILD / "wasm" / f"{hashlib.sha256(causes.encode()).hexdigest()[:20]}.wasm"
    if not module.exists():
        module.parent.mkdir(parents=True, exist_ok=True)
        _compile(module)
    return module.read_bytes()


def _compile(module: Path) -> None:
    from shrine_ai._jit.compiler.entries import neutral_module

    gc.disable()  # compiling makes many objects, and little garbage
    whole = neutral_module(ENTRIES)  # at once, so that they share their helpers
    llvm.set_option("", "-unroll-runtime=false")  # an unrolled loop's vectors spill in a browser
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = _TARGET.machine(reloc="static", codemodel="default")
    symbols, code = [entry.symbol for entry in ENTRIES], module.with_suffix(".o")
    code.write_bytes(machine.emit_object(optimised(whole, symbols, _TARGET, machine)))
    exports = [f"--export={name}" for name in [*symbols, "__heap_base"]]
    stack = ["--stack-first", "-z", f"stack-size={_STACK_BYTES}"]
    link("wasm", "--no-entry", "--strip-all", *exports, *stack, code, "-o", module)
