"""Lets compiled code call the marked helpers, which stay plain Python for other callers.

Numba's `register_jitable` compiles a helper anew for each width of integer and each kind of caller,
and optimises it together with all its callees. Here a helper is lowered once, and stays raw LLVM IR
until an entry point links it in. This leans on Numba's internals, whose version is so bounded.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numba
from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from shrine_ai._jit.decorators import MARKS, Mark, for_every_marked
from shrine_ai._jit.machine_code import host_target, target_functions

# Callees inherit unset options from their first caller, so these are always set.
OPTIONS: dict[str, Any] = {
    "_nrt": False,  # without the runtime nothing can allocate and nothing counts references
    "fastmath": False,
    "error_model": "numpy",
    "forceinline": False,
}

_Library: Any = JITCodeLibrary
_compiler: Any = compiler
_numba: Any = numba
_cpu: Any = cpu_target


class RawLibrary(_Library):  # type: ignore[misc]
    """One function's IR as Numba lowered it, and the list of what it calls."""

    def __init__(self, name: str) -> None:
        super().__init__(_cpu.target_context.codegen(), name)

    def finalize(self) -> None:
        self._finalized = True

    def with_callees(self) -> list[Any]:
        """Each comes after a caller, as it must: the linker drops what nothing calls yet."""
        return [self, *dict.fromkeys(self._linking_libraries)]

    def linked(self) -> Any:
        module = self._final_module.clone()
        for library in self.with_callees()[1:]:
            module.link_in(library._get_module_for_linking(), preserve=True)
        return module

    def _optimize_functions(self, module: Any) -> None:
        pass


@contextmanager
def compiler_context() -> Iterator[Any]:
    """Numba's target context. People set NUMBA_DISABLE_JIT for their own code, not for ours."""
    with global_compiler_lock:
        disabled, _numba.config.DISABLE_JIT = _numba.config.DISABLE_JIT, 0
        try:
            _cpu.target_context.refresh()
            yield _cpu.target_context
        finally:
            _numba.config.DISABLE_JIT = disabled


@cache
def lowered(function: Callable[..., Any], kinds: tuple[Any, ...]) -> Any:
    """Numba's result for a marked function and its arguments' types."""
    flags = _compiler.Flags()
    options = OPTIONS | {"nopython": True, "forceinline": MARKS[function] is Mark.INLINE}
    _cpu.options.parse_as_flags(flags, options)
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    contexts, library = (_cpu.typing_context, _cpu.target_context), RawLibrary(function.__name__)
    return _compiler.compile_extra(*contexts, function, kinds, None, flags, {}, library)


def _register(function: Callable[..., Any]) -> None:
    def type_call(_: Any, arguments: Any, keywords: Any) -> Any:
        return None if keywords else lowered(function, tuple(map(_widen, arguments))).signature

    def lower_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        helper = lowered(function, signature.args)
        context.add_linking_libs(helper.library.with_callees())
        if not isinstance(context.active_code_library, RawLibrary):  # Numba will run it itself
            context.add_linking_libs([_host_functions()])
        return context.call_internal(builder, helper.fndesc, signature, values)

    if MARKS[function] is not Mark.PRIMITIVE:
        declare: Any = infer_global
        define: Any = lower_builtin
        members = {"key": function, "generic": type_call}
        declare(function, types.Function(type(function.__name__, (AbstractTemplate,), members)))
        define(function, _numba.types.VarArg(types.Any))(lower_call)


def _host_functions() -> RawLibrary:
    library = RawLibrary("host")
    library.add_llvm_module(target_functions(host_target()))
    return library


def _widen(kind: Any) -> Any:
    is_signed = isinstance(kind, _numba.types.Integer) and kind.signed
    return types.int64 if is_signed else _numba.types.unliteral(kind)


for_every_marked(_register)
