"""Numba hands a caller's options down to its callees, which must not change what a helper is."""

import pytest
from numba.core.targetconfig import ConfigStack
from numba.extending import overload

from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.decorators import inline, routine


def is_forced_inline():
    """Compiles to whether its caller is."""


@overload(is_forced_inline)
def _compile_is_forced_inline():
    forced = ConfigStack().top().forceinline
    return lambda: forced


@pytest.mark.parametrize("first_caller", [inline, routine])
@pytest.mark.parametrize("kind", [inline, routine])
def test_only_an_inline_helper_is_copied_into_its_callers(kind, first_caller):
    helper = kind(lambda: is_forced_inline())
    caller = first_caller(lambda: helper())
    assert kernel(lambda: caller())() == (kind is inline)
