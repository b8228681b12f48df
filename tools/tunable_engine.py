"""A development build of the engine, in which constants of the search are options.

    shrine-ai tune "python -m tools.tunable_engine" --param Trust=2:40 --nodes 100

The shipped search has its constants compiled in. Here the functions that name them are compiled to
read them from memory, and nothing else differs.
"""

import ast
import inspect
from importlib import import_module
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import extending, types

from shrine_ai import Engine, Game, SearchResult, ugi

# Each option's module and constant. None changes what a node costs, so node limits compare fairly.
CONSTANTS = {
    "Trust": ("root", "TRUST"),
    "RivalBar": ("root", "_RIVAL_BAR"),
    "Trace": ("rollout", "_TRACE"),
    "Spread": ("tally", "_SPREAD"),
    "Bound": ("candidates", "_BOUND"),
    "BoundGrowth": ("candidates", "_BOUND_GROWTH"),
}

_SEARCH = "shrine_ai._kernels.search.net"
_SYMBOL = "shrine_tunable_constants"
_values = np.zeros(len(CONSTANTS))


def tunable_constant(context: Any, index: Any) -> Any:
    """In compiled code, `_values[index]`. It goes by a symbol, so that the code can be cached."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.module.globals.get(_SYMBOL)
        first = first or ir.GlobalVariable(builder.module, ir.DoubleType(), _SYMBOL)
        return builder.load(builder.gep(first, arguments))

    return types.float64(types.int64), build


class _ReadFromMemory(ast.NodeTransformer):
    def __init__(self, constant: str, index: int) -> None:
        self._constant, self._index = constant, index

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id != self._constant:
            return node
        return ast.Call(ast.Name(tunable_constant.__name__), [ast.Constant(self._index)], [])


def loosen_constants() -> list[ugi.Option]:
    """Call it before any search. Returns the options, with the shipped values as defaults."""
    binding.add_symbol(_SYMBOL, _values.ctypes.data)
    numba_extending: Any = extending
    reader = numba_extending.intrinsic(tunable_constant)
    options: list[ugi.Option] = []
    sources: dict[Any, ast.AST] = {}
    for index, (option, (module, constant)) in enumerate(CONSTANTS.items()):
        scope = vars(import_module(f"{_SEARCH}.{module}"))
        scope[tunable_constant.__name__], _values[index] = reader, scope[constant]
        options.append(ugi.Option(option, "string", str(scope[constant])))
        for function in filter(inspect.isfunction, scope.values()):
            if function.__globals__ is scope and constant in function.__code__.co_names:
                source = sources.get(function) or ast.parse(inspect.getsource(function))
                sources[function] = _ReadFromMemory(constant, index).visit(source)
    for function, source in sources.items():
        compiled = compile(ast.unparse(source), function.__code__.co_filename, "exec")
        (function.__code__,) = filter(inspect.iscode, compiled.co_consts)
    return options


def main() -> None:
    options, engine = loosen_constants(), Engine()

    def choose(game: Game, limits: ugi.Limits) -> SearchResult:
        _values[:] = [float(limits.options[option]) for option in CONSTANTS]
        names = ("nodes", "depth", "movetime", "clock", "increment", "infinite", "moves", "stop")
        return engine.search(game, **{name: getattr(limits, name) for name in names})

    ugi.serve(choose, "Shrine AI, tunable", options=options, warm_up=engine.warm_up)


if __name__ == "__main__":
    main()
