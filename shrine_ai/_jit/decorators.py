"""How functions are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from shrine_ai._jit.cache import KernelCache, cache_folder
from shrine_ai._jit.linking import link_only, register_helper

F = TypeVar("F", bound=Callable[..., Any])

# Callees inherit unset options from their first caller, so these are always set.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,  # without the runtime nothing can allocate and nothing counts references
    "fastmath": False,
    "error_model": "numpy",
    "forceinline": False,
}


def _register(function: F, **options: Any) -> F:
    register_helper(function, lambda: link_only(function, **_OPTIONS | options))
    return function


def inline(function: F) -> F:
    """A helper that is copied into each compiled caller."""
    return _register(function, forceinline=True)


def routine(function: F) -> F:
    """A helper too large or too rare to be worth copying."""
    return _register(function)


def cached_routine(function: F) -> F:
    """A large helper of many kernels: one process compiles it, and the others load it."""
    register_helper(function, lambda: kernel(function))
    return function


def kernel(function: F) -> F:
    """An entry point from Python: compiled on first use, cached, and run without the GIL."""
    options: dict[str, Any] = _OPTIONS | {"nogil": True, "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(**options)(function)
    package, _, module = function.__module__.partition(".")
    layer = module.partition(".")[0]
    if package == "shrine_ai" and not function.__closure__ and (folder := cache_folder(layer)):
        compiled._cache = KernelCache(f"{module}.{function.__name__}", layer, folder)
    return cast(F, compiled)


@contextmanager
def when_compiling(callback: Callable[[], None]) -> Iterator[None]:
    """Calls back once if any thread compiles meanwhile, as opposed to loading from the cache."""
    pending = [callback]

    class Listener(event.Listener):
        def on_start(self, event: Any) -> None:
            while pending:
                pending.pop()()

        on_end = on_start

    with cast(Any, event).install_listener("numba:compile", Listener()):
        yield
