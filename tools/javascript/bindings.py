"""TypeScript for the entry points, and for the records that they take."""

import re
import sys
from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from shrine_ai._jit.signatures import Buffer, Kind, Signature

# By NumPy's code: the name in `DataView`'s methods and in the typed arrays.
_NUMBERS = {"i8": "BigInt64", "f8": "Float64", "f4": "Float32"} | {
    f"{code}{size}": f"{name}{8 * size}"
    for code, name in (("i", "Int"), ("u", "Uint"))
    for size in (1, 2, 4)
}


def camel(name: str) -> str:
    return re.sub(r"(?<=.)_(.)", lambda found: found[1].upper(), name)


def records(wanted: dict[str, np.dtype[Any]]) -> str:
    """A class for each of these, and for each record within them."""
    names = {dtype: name for name, dtype in wanted.items()}
    dtypes, lines = list(names), ['import { Struct } from "../core/struct.js";']
    for dtype in dtypes:
        lines += [f"export class {names[dtype]} extends Struct {{"]
        lines += [f"  static readonly size: number = {dtype.itemsize};"]
        for field, (kind, offset, *_) in (dtype.fields or {}).items():
            if kind.base.names and kind.base not in names:
                names[kind.base] = _name_of(kind.base)
                dtypes.append(kind.base)
            lines += [f"  {line}" for line in _accessors(camel(field), kind, offset, names)]
        lines += ["}"]
    return "\n".join(lines)


def kernels(entries: Sequence[Signature]) -> str:
    """A class with a method for each entry point. See `Instance` for how memory is passed."""
    lines = ['import { type Block, Instance, type Integer } from "../core/instance.js";']
    lines += ["export class Kernels extends Instance {"]
    for entry in entries:
        named = [(camel(name), kind) for name, kind in entry.parameters()]
        takes = ", ".join(f"{name}: {_type(kind)}" for name, kind in named)
        passes = ", ".join(_passed(name, kind) for name, kind in named)
        returns = "number" if entry.returns is float else "bigint"
        lines += [f"  {camel(entry.name)}({takes}): {returns} {{"]
        lines += [f'    return this.call("{entry.symbol}", {passes}) as {returns};', "  }"]
    return "\n".join([*lines, "}"])


def _type(kind: Kind) -> str:
    return "Integer" if kind is int else "number" if kind is float else "Block"


def _passed(name: str, kind: Kind) -> str:
    if isinstance(kind, Buffer):
        assert kind.dimensions == 1
        return f"{name}, BigInt({name}.byteLength / {np.dtype(kind.item).itemsize})"
    if isinstance(kind, np.dtype):
        return f"this.sized({name}, {kind.itemsize})"
    return f"BigInt({name})" if kind is int else name


def _accessors(name: str, kind: Any, at: int, names: dict[Any, str]) -> Iterator[str]:
    if kind.base.names and kind.shape:
        record, start = names[kind.base], f"{at} + {kind.base.itemsize} * index"
        yield f"{name}(index: number): {record} {{ return this.member({record}, {start}); }}"
    elif kind.names:
        yield f"get {name}(): {names[kind]} {{ return this.member({names[kind]}, {at}); }}"
    elif kind.shape:
        array, count = f"{_NUMBERS[kind.base.str[1:]]}Array", prod(kind.shape)
        made = f"new {array}(this.buffer, this.byteOffset + {at}, {count})"
        yield f"get {name}(): {array} {{ return {made}; }}"
    else:
        number = _NUMBERS[kind.str[1:]]
        value, order = "bigint" if "Big" in number else "number", ", true" * (kind.itemsize > 1)
        yield f"get {name}(): {value} {{ return this.get{number}({at}{order}); }}"
        yield f"set {name}(value: {value}) {{ this.set{number}({at}, value{order}); }}"


def _name_of(dtype: np.dtype[Any]) -> str:
    """After the constant that holds it."""
    modules = [module for name, module in sys.modules.items() if name.startswith("shrine_ai.")]
    found = (name for it in modules for name, value in vars(it).items() if value is dtype)
    return min(found).title().replace("_", "")
