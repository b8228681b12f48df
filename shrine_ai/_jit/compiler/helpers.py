"""Lets compiled code call the marked helpers, which stay plain Python for other callers.

Numba's `register_jitable` compiles a helper anew for each width of integer and each kind of caller,
and optimises it together with all its callees. Here a helper is lowered once, and stays raw LLVM IR
until an entry point links it in. This leans on Numba's internals, whose version is so bounded.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import numba
from llvmlite import binding as llvm
from numba import types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from shrine_ai._jit.cache import HELPERS, cache_file, read_code, write_code
from shrine_ai._jit.decorators import MARKS, MOST_PARTS, Mark, for_every_marked
from shrine_ai._jit.fingerprint import of_helper, reached_from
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
_cgutils: Any = cgutils
_PARTS = _numba.types.UniTuple(types.int64, MOST_PARTS)
# For what kernels do not use: closures, array expressions, and branches on constant arguments.
_NEEDLESS_PASSES = ("inline_closure_likes", "nopython_rewrites", "dead_branch_prune")


class _Compiler(_compiler.CompilerBase):  # type: ignore[misc]
    """Numba's own, but a tenth quicker."""

    def define_pipelines(self) -> list[Any]:
        pipeline = _compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [it for it in pipeline.passes if it[0].name() not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


class RawLibrary(_Library):  # type: ignore[misc]
    """One function's IR as Numba lowered it, and the list of what it calls."""

    def __init__(self, name: str) -> None:
        super().__init__(_cpu.target_context.codegen(), name)
        self.calls: dict[tuple[Any, Any], None] = {}  # helpers with their types, while lowering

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


class Helper(NamedTuple):
    """A marked function, for some types of its arguments."""

    symbol: str
    takes: tuple[Any, ...]
    returns: Any
    library: RawLibrary

    def call(self, context: Any, builder: Any, values: Any) -> tuple[Any, Any]:
        """Numba's status, and the result."""
        convention = context.call_conv
        kind = convention.get_function_type(self.returns, self.takes)
        callee = _cgutils.get_or_insert_function(builder.module, kind, self.symbol)
        status, result = convention.call_function(builder, callee, self.returns, self.takes, values)
        return status, result


@cache
def lowered(function: Callable[..., Any], kinds: tuple[Any, ...]) -> Helper:
    """From the cache if it is there, so that an edit costs only the helpers that reach it."""
    causes = of_helper(function), str(kinds), numba.__version__, bool(_numba.config.BOUNDSCHECK)
    symbol = f"{function.__name__}.{hashlib.sha256(repr(causes).encode()).hexdigest()[:20]}"
    file, reached = cache_file(f"{HELPERS}/helper", symbol), reached_from(function)
    if not (kept := read_code(file)):
        returns, bitcode, calls = _lower(function, kinds, symbol)
        kept = pickle.dumps((returns, bitcode, [(reached.index(it), takes) for it, takes in calls]))
        write_code(file, kept)
    returns, bitcode, calls = pickle.loads(kept)
    library = RawLibrary(symbol)
    library._final_module.link_in(llvm.parse_bitcode(bitcode))
    library.finalize()
    for index, takes in calls:
        library._linking_libraries += lowered(reached[index], takes).library.with_callees()
    return Helper(symbol, kinds, returns, library)


def _lower(function: Callable[..., Any], kinds: tuple[Any, ...], symbol: str) -> tuple[Any, ...]:
    """Its result's type, a module with nothing visible but `symbol`, and the helpers it calls."""
    flags = _compiler.Flags()
    options = OPTIONS | {"nopython": True, "forceinline": MARKS[function] is Mark.INLINE}
    _cpu.options.parse_as_flags(flags, options)
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    contexts, library = (_cpu.typing_context, _cpu.target_context), RawLibrary(function.__name__)
    result = _Compiler(*contexts, library, kinds, None, flags, {}).compile_extra(function)
    module = library.linked()
    for value in [*module.functions, *module.global_variables]:
        if value.name == result.fndesc.mangled_name:
            value.name = symbol
            for attribute in ("optsize", "minsize") * (MARKS[function] is Mark.COMPACT):
                value.add_function_attribute(attribute)
        elif not value.is_declaration:
            value.linkage = "internal"
    return result.signature.return_type, bytes(module.as_bitcode()), list(library.calls)


def _register(function: Callable[..., Any]) -> None:
    fixed = function.__code__.co_argcount
    has_parts = bool(function.__code__.co_flags & inspect.CO_VARARGS)

    def kinds_of(arguments: Any) -> tuple[Any, ...]:
        return (*arguments[:fixed], _PARTS) if has_parts else tuple(arguments)

    def type_call(_: Any, arguments: Any, keywords: Any) -> Any:
        given, parts = tuple(map(_widen, arguments[:fixed])), arguments[fixed:]
        are_whole = all(isinstance(part, types.Integer | types.Boolean) for part in parts)
        if keywords or len(given) < fixed or len(parts) > MOST_PARTS * has_parts or not are_whole:
            return None
        return lowered(function, kinds_of(given)).returns(*given, *[types.int64] * len(parts))

    def lower_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        helper = lowered(function, kinds_of(signature.args))
        if isinstance(context.active_code_library, RawLibrary):
            context.active_code_library.calls[function, helper.takes] = None
        else:  # Numba will run it itself
            context.add_linking_libs([*helper.library.with_callees(), _host_functions()])
        if has_parts:
            parts = [*values[fixed:], *[_cgutils.intp_t(0)] * MOST_PARTS][:MOST_PARTS]
            values = [*values[:fixed], context.make_tuple(builder, _PARTS, parts)]
        status, result = helper.call(context, builder, values)
        with _cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return result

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
