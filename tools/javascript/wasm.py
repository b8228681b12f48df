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
    parse_rules parse_position parse_items parse_item parse_move put_item take_back start_view
    catch_up put_position put_items put_move put_game_table put_standing put_legal_moves put_events
    put_deal put_preview
    add_language set_player set_name put_word put_offers put_offer put_title put_prompt put_why_not
    put_steps put_outcome
    parse_orders deciding_player begin_search step_search stop_search gather_findings put_findings
    put_odds
    open_talk talk_room hear hang_up heed obey give_up greet answer begin_go put_info end_go
    begin_comparison step_comparison put_comparison review_room begin_review step_review put_review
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
