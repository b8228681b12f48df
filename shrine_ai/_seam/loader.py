"""Where an entry point's code comes from: a built library if there is one, or else the compiler."""

import os
import threading

from shrine_ai._jit.signatures import Signature

_addresses: dict[str, int] = {}
_lock = threading.RLock()


def address_of(signature: Signature) -> int:
    if signature.name not in _addresses:
        with _lock:
            if signature.name not in _addresses:
                from shrine_ai._seam import from_source

                _addresses[signature.name] = from_source.address_of(signature)
    return _addresses[signature.name]


def describe_code() -> tuple[str, list[str]]:
    """The processor for which the code was made, and its features, as LLVM names them."""
    from shrine_ai._jit.machine_code import host_target

    return host_target().processor, host_target().features.split(",")


def _after_fork() -> None:
    global _lock  # a thread that the child does not have may hold it
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(after_in_child=_after_fork)
