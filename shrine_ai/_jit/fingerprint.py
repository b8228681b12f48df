"""A digest of all that an entry point's code depends on.

It is taken from the functions and constants as they are loaded, not from their files. So it holds
for an app without sources, and for one that is upgraded while it runs, and an edit changes the
digests of those entry points alone that can reach it.
"""

import hashlib
import pkgutil
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from shrine_ai._jit import compiler
from shrine_ai._jit.decorators import MARKS
from shrine_ai._jit.signatures import Buffer, Signature


def fingerprint(signature: Signature) -> str:
    return _digest(layouts(signature), of_helper(signature.function))


def of_helper(function: Callable[..., Any]) -> str:
    return _digest(_of_compiler(), [_of_function(each)[0] for each in reached_from(function)])


def reached_from(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """Itself first, in an order that its digest fixes."""
    reached, known = [function], {function}
    for each in reached:
        news = [callee for callee in dict.fromkeys(_of_function(each)[1]) if callee not in known]
        reached += news
        known.update(news)
    return reached


def layouts(signature: Signature) -> str:
    """A digest of what a caller must agree on. It is the same under every Python and NumPy."""
    return _digest(signature.name, _describe((signature.returns, *signature.kinds)))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@cache
def _of_compiler() -> str:
    names = [each.name for each in pkgutil.iter_modules(compiler.__path__, f"{compiler.__name__}.")]
    specs: list[Any] = [find_spec(name) for name in [*names, "shrine_ai._jit.machine_code"]]
    return _digest(sys.version, *(_describe(spec.loader.get_code(spec.name)) for spec in specs))


@cache
def _of_function(function: Callable[..., Any]) -> tuple[str, list[Callable[..., Any]]]:
    """A digest of its own code and constants, and the functions that it names."""
    code, scope = function.__code__, function.__globals__
    used = [*_named(code, scope), *(cell.cell_contents for cell in function.__closure__ or ())]
    callees = [value for value in used if callable(value) and value in MARKS]
    return _digest(MARKS[function].name, _describe(code), *map(_describe, used)), callees


def _named(code: CodeType, scope: dict[str, Any]) -> Iterator[Any]:
    for name in filter(scope.__contains__, code.co_names):
        value = scope[name]
        if isinstance(value, ModuleType) and value.__name__.startswith("shrine_ai."):
            yield from (vars(value)[each] for each in code.co_names if each in vars(value))
        else:
            yield value


def _describe(value: Any) -> object:
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _describe(value.co_consts)
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), *map(_describe, value)
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, Buffer):
        return _of_dtype(np.dtype(value.item)), value.dimensions
    if isinstance(value, np.dtype):
        return _of_dtype(value)
    if isinstance(value, np.ndarray):
        return _of_dtype(value.dtype), value.shape, value.tobytes()
    if callable(value) and value in MARKS:
        return value.__name__, _describe(getattr(value, "dtype", None))
    return getattr(value, "__name__", value)


@cache
def _of_dtype(dtype: np.dtype[Any]) -> str:
    if dtype.subdtype:
        return _digest(_of_dtype(dtype.base), dtype.shape)
    fields = [(name, _of_dtype(kind), at) for name, (kind, at, *_) in (dtype.fields or {}).items()]
    return _digest(dtype.str, fields)
