"""The entry points that the C hosts call, as object files and as a header."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shrine_ai import __version__
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._jit.machine_code import Target
from shrine_ai._jit.processor import LEAVES
from shrine_ai._jit.signatures import FAILED, Kind, Signature
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._seam import embedding
from shrine_ai._seam.interface import SIGNATURES
from tools.native.zig import SOURCES
from tools.objects import assemble, constant, object_files
from tools.platforms import Build, Platform

PREFIX = "shrine_kernel_"


class Program(NamedTuple):
    sources: tuple[str, ...]  # in c/
    # The units that take the time, of which each build has its own. All else is for the plainest.
    hot: tuple[tuple[str, ...], ...]
    has_words: bool = False

    def cold(self) -> list[Signature]:
        """All the other entry points that it calls."""
        code = "".join((SOURCES / f"{name}.c").read_text("utf-8") for name in self.sources)
        return [
            SIGNATURES[it]
            for it in sorted({*re.findall(r"(?<![>\w])(\w+)\(", code)} & {*SIGNATURES})
        ]


_SEARCH = ("step_search",)
LIBRARY = Program(
    ("host", "answers", "games", "thinking"), (_SEARCH, ("step_comparison", "step_review")), True
)
ENGINE = Program(("host", "ugi"), (_SEARCH,))


def kernel_objects(program: Program, platforms: Sequence[Platform]) -> dict[Platform, list[Path]]:
    """With the nets, and the English if it has words."""
    hot = [[SIGNATURES[name] for name in unit] for unit in program.hot]
    builds = {it.target(build): build for it in platforms for build in it.builds}

    def targets(unit: Sequence[Signature]) -> list[Target]:
        return list(builds) if unit in hot else [it.target(it.builds[0]) for it in platforms]

    def rename(name: str, target: Target) -> str:
        return _hot_symbol(name, builds[target]) if name in sum(program.hot, ()) else PREFIX + name

    found = object_files([unit for unit in (*hot, program.cold()) if unit], targets, rename)
    return {
        platform: [
            *(file for (_, target), file in found.items() if target.triple == platform.triple),
            assemble(_data(program.has_words), platform.target(platform.builds[0])),
        ]
        for platform in platforms
    }


def header(program: Program, platform: Platform) -> str:
    """Each entry point goes by its own name, and each record by that of its dtype."""
    lines = ["#include <stdint.h>", f'#define VERSION "{__version__}"']
    lines += [f"#define OVERRUN ({FAILED + 1}LL - 1)"]
    for name, value in vars(embedding).items():
        if isinstance(value, np.dtype):
            lines += [f"typedef struct {name.title()} {name.title()};"]
            lines += [f"#define {name}_SIZE {value.itemsize}u"]
        elif name.isupper() and isinstance(value, int):
            lines += [f"#define {name} ({value})"]
    lines += [f"struct Text {{ int64_t {', '.join(embedding.TEXT.names or ())}; }};"]
    lines += [f"extern const char {PREFIX}{name}[];" for name in ("english", *Nets._fields)]
    lines += [f"#define ENGLISH {PREFIX}english"]
    lines += ["#define NETS " + ", ".join(PREFIX + name for name in Nets._fields)]
    for entry in program.cold():
        symbol = PREFIX + entry.name
        lines += [f"{_declared(entry, symbol)};", f"#define {entry.name} {symbol}"]
    return "\n".join([*lines, *_builds(sum(program.hot, ()), platform), ""])


def _builds(hot: Sequence[str], platform: Platform) -> Iterator[str]:
    members = "".join(f"{_declared(SIGNATURES[name], f'(*{name})')}; " for name in hot)
    yield f"typedef struct {{ const char *name; {members}}} Build;"
    rows = []
    for build in platform.builds:
        yield from (f"{_declared(SIGNATURES[name], _hot_symbol(name, build))};" for name in hot)
        rows.append(", ".join([f'"{build.name}"', *(_hot_symbol(name, build) for name in hot)]))
    yield f"enum {{ BUILD_COUNT = {len(rows)}, CPUID_LEAVES = {len(LEAVES)} }};"
    yield "#define ALL_BUILDS {" + ", ".join(f"{{{row}}}" for row in rows) + "}"
    yield "#define ALL_LEAVES {" + ", ".join(f"{leaf}u" for leaf in LEAVES) + "}"


def _hot_symbol(name: str, build: Build) -> str:
    return f"{PREFIX}{name}_{build.name}".replace("-", "_")


def _declared(entry: Signature, name: str) -> str:
    takes = ", ".join(_type(kind) for _, kind in entry.parameters())
    return f"{_type(entry.returns)} {name}({takes})"


def _type(kind: Kind) -> str:
    if not isinstance(kind, np.dtype):
        return "double" if kind is float else "int64_t"
    names = [name for name, value in vars(embedding).items() if value is kind]
    return f"{names[0].title()} *" if names else "const void *"


@cache
def _data(has_words: bool) -> str:
    english = json.loads((files("shrine_ai._explain") / "english.json").read_bytes())
    contents = {name: net.tobytes() for name, net in shipped_nets()._asdict().items()}
    if has_words:
        contents["english"] = json.dumps(english, ensure_ascii=False).encode() + b"\0"
    return "".join(constant(PREFIX + name, data, "hidden") for name, data in contents.items())
