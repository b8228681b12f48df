"""Object files into a shared library, with no SDK.

The code calls only a few functions of the C library. The linker is given a stand-in for that, which
lists them, so that a call to any other fails here and not on a user's machine.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from shrine_ai._jit.machine_code import Target
from tools.lld import link
from tools.objects import assemble
from tools.platforms import MACOS, Platform

_MEMORY = ("memcpy", "memmove", "memset")
_MATH = ("sqrt", "sqrtf", "exp", "expf", "log", "logf", "pow", "powf", "floor", "ceil")
_TEXT_STUB = """--- !tapi-tbd
tbd-version: 4
targets: [ {processor}-macos ]
install-name: /usr/lib/libSystem.B.dylib
exports:
  - targets: [ {processor}-macos ]
    symbols: [ {symbols} ]
...
"""


def link_library(
    objects: Sequence[Path], exports: Sequence[str], platform: Platform, library: Path
) -> None:
    for_system = {"linux": _for_linux, "win32": _for_windows, "darwin": _for_macos}
    with TemporaryDirectory() as scratch:
        for_system[platform.system](objects, exports, platform.triple, library, Path(scratch))


def _for_linux(
    objects: Sequence[Path], exports: Sequence[str], triple: str, library: Path, scratch: Path
) -> None:
    stand_ins = {scratch / "libc.so.6": _MEMORY, scratch / "libm.so.6": _MATH}
    for file, names in stand_ins.items():
        empty = "\n".join(f"define void @{name}() {{ unreachable }}" for name in names)
        link(
            "gnu", "-shared", "-soname", file.name, assemble(empty, Target(triple, "")), "-o", file
        )
    link("gnu", "-shared", "--no-undefined", "--strip-all", *objects, *stand_ins, "-o", library)


def _for_windows(
    objects: Sequence[Path], exports: Sequence[str], triple: str, library: Path, scratch: Path
) -> None:
    stand_ins = []
    for name, functions in {"ucrtbase": (*_MEMORY, *_MATH), "ntdll": ("__chkstk",)}.items():
        listing = scratch / f"{name}.def"
        listing.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *functions]))
        stand_ins.append(listing.with_suffix(".lib"))
        link("link", "/machine:x64", f"/def:{listing}", f"/out:{stand_ins[-1]}")
    uses_floats = assemble("@_fltused = global i32 1", Target(triple, ""))
    options = ["/dll", "/noentry", "/nodefaultlib", "/noimplib", "/Brepro", f"/out:{library}"]
    exported = [f"/export:{name}" for name in exports]
    link("link", *options, *exported, *objects, uses_floats, *stand_ins)


def _for_macos(
    objects: Sequence[Path], exports: Sequence[str], triple: str, library: Path, scratch: Path
) -> None:
    processor, stand_in = triple.partition("-")[0], scratch / "libSystem.tbd"
    names = (*_MEMORY, *_MATH, "bzero", "__bzero", "memset_pattern16")
    symbols = ", ".join([*(f"_{name}" for name in names), "dyld_stub_binder"])
    stand_in.write_text(_TEXT_STUB.format(processor=processor, symbols=symbols))
    system = ["-arch", processor, "-platform_version", "macos", MACOS, MACOS]
    naming = ["-install_name", f"@rpath/{library.name}", "-o", str(library)]
    link("darwin", "-dylib", "-adhoc_codesign", *system, *naming, *objects, stand_in)
