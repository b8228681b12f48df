"""TypeScript for the entry points."""

import re
from collections.abc import Sequence

import numpy as np

from shrine_ai._jit.signatures import Kind, Signature


def kernels(entries: Sequence[Signature]) -> str:
    """A class with a method for each. See `Instance` for how memory and text are passed."""
    lines = ['import { Instance, type Memory, type Reply } from "../kernels/instance.js";']
    lines += ["export class Kernels extends Instance {", *map(_method, entries), "}"]
    return "\n".join(lines)


def _method(entry: Signature) -> str:
    named = [(camel(name), kind) for name, kind in entry.parameters()]
    writes = named[0][0] == "out"
    takes = ", ".join(f"{name}: {_type(kind)}" for name, kind in named[writes:])
    passes = ", ".join(f"BigInt({name})" if kind is int else name for name, kind in named[writes:])
    arguments = f'("{entry.name}", [{passes}])'
    returns, call = (
        ("Reply", f"this.ask{arguments}") if writes else ("number", f"Number(this.call{arguments})")
    )
    return f"  {camel(entry.name)}({takes}): {returns} {{ return {call}; }}"


def camel(name: str) -> str:
    return re.sub(r"(?<=.)_(.)", lambda found: found[1].upper(), name)


def _type(kind: Kind) -> str:
    if isinstance(kind, np.dtype):
        return "Memory"
    assert kind is int or kind is float, "the package passes no buffers"
    return "number | bigint" if kind is int else "number"
