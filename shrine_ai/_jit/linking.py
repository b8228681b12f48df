"""Helpers that kernels can call, which compile sooner than those of `register_jitable`.

That compiles a helper anew for each width of integer and each kind of caller, and makes machine
code of it together with all its callees. Here a helper is lowered once, and stays LLVM IR until a
kernel links it in. This leans on Numba's internals, whose version is therefore bounded.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from llvmlite import binding
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

_Library: Any = JITCodeLibrary
_Compiler: Any = Compiler
_types: Any = types


class _LinkOnlyLibrary(_Library):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # which Numba keeps
        # Numba goes on to store the function's environment in a global, so that must be loaded.
        environments = [
            f'@"{variable.name}" = common global ptr null'
            for variable in self._final_module.global_variables  # type: ignore[has-type]
            if "NumbaEnv" in variable.name
        ]
        header = str(self._codegen._create_empty_module(self.name))
        self._final_module = binding.parse_assembly("\n".join([header, *environments]))
        super()._finalize_final_module()


class _HelperCompiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


def link_only(function: Callable[..., Any], **options: Any) -> Any:
    """A dispatcher that makes no machine code of its own."""
    unwrapped: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(**options | unwrapped, pipeline_class=_HelperCompiler)(function)


def register_helper(function: Callable[..., Any], make_dispatcher: Callable[[], Any]) -> None:
    """Lets compiled code call `function`, which stays plain Python for other callers."""
    dispatcher = cache(make_dispatcher)

    def type_call(_: Any, arguments: Any, keywords: Any) -> Any:
        python_signature, folded = dispatcher().fold_argument_types(arguments, keywords)
        kinds = tuple(map(_widen, folded))
        dispatcher().compile(kinds)
        return dispatcher().overloads[kinds].signature.replace(pysig=python_signature)

    def lower_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        compiled = dispatcher().overloads[signature.args]
        context.add_linking_libs([compiled.library])
        return context.call_internal(builder, compiled.fndesc, signature, values)

    declare: Any = infer_global
    define: Any = lower_builtin
    template = type(function.__name__, (AbstractTemplate,), {"key": function, "generic": type_call})
    declare(function, types.Function(template))
    define(function, _types.VarArg(types.Any))(lower_call)


def _widen(kind: Any) -> Any:
    is_signed = isinstance(kind, _types.Integer) and kind.signed
    return types.int64 if is_signed else _types.unliteral(kind)
