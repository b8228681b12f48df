"""Object files into a shared library, with no SDK.

The code calls only a few functions of the system. The linker is given stand-ins that list them, so
that a call to any other fails here and not on a user's machine.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from shrine_ai._jit.machine_code import Target
from tools.lld import link
from tools.objects import assemble
from tools.platforms import MACOS

_C_LIBRARY = ("memcpy", "memmove", "memset", "strlen", "calloc", "free")
_MATH = ("sqrt", "sqrtf", "exp", "expf", "log", "logf", "log10", "pow", "powf", "floor", "ceil")
_CLOCK = "clock_gettime"
_WINDOWS = {
    "ucrtbase": (*_C_LIBRARY, *_MATH),
    "ntdll": ("__chkstk",),
    "kernel32": ("QueryPerformanceCounter", "QueryPerformanceFrequency"),
}
_USES_FLOATS = "$_fltused = comdat any\n@_fltused = weak_odr constant i32 1, comdat"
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
    objects: Sequence[Path], exports: Sequence[str], triple: str, library: Path
) -> None:
    linker = _for_windows if "windows" in triple else _for_macos if "apple" in triple else _for_elf
    with TemporaryDirectory() as scratch:
        linker(objects, exports, triple, library, Path(scratch))


def write_import_library(dll: str, functions: Sequence[str], library: Path) -> None:
    """What a Windows program is linked with, to call a DLL."""
    with TemporaryDirectory() as scratch:
        listing = Path(scratch, "exports.def")
        listing.write_text("\n".join([f"LIBRARY {dll}", "EXPORTS", *functions]))
        link("link", "/machine:x64", f"/def:{listing}", f"/out:{library}")


def _for_elf(
    objects: Sequence[Path], exports: Sequence[str], triple: str, library: Path, scratch: Path
) -> None:
    ending = ".so" if "android" in triple else ".so.6"
    stand_ins = {scratch / f"libc{ending}": (*_C_LIBRARY, _CLOCK), scratch / f"libm{ending}": _MATH}
    for file, names in stand_ins.items():
        empty = "\n".join(f"define void @{name}() {{ unreachable }}" for name in names)
        link(
            "gnu", "-shared", "-soname", file.name, assemble(empty, Target(triple, "")), "-o", file
        )
    options = ["-shared", "-soname", library.name, "--no-undefined", "--strip-all"]
    options += ["--eh-frame-hdr", "-z", "max-page-size=16384"] * ("android" in triple)
    (scratch / "exports").write_text(f"{{ global: {'; '.join(exports)}; local: *; }};")
    options += [f"--version-script={scratch / 'exports'}"]
    link("gnu", *options, *objects, *stand_ins, "-o", library)


def _for_windows(
    objects: Sequence[Path], exports: Sequence[str], triple: str, library: Path, scratch: Path
) -> None:
    for name, functions in _WINDOWS.items():
        write_import_library(f"{name}.dll", functions, scratch / f"{name}.lib")
    uses_floats = assemble(_USES_FLOATS, Target(triple, ""))
    options = ["/dll", "/noentry", "/nodefaultlib", "/noimplib", "/Brepro", f"/out:{library}"]
    exported = [f"/export:{name}" for name in exports]
    link("link", *options, *exported, *objects, uses_floats, *sorted(scratch.glob("*.lib")))


def _for_macos(
    objects: Sequence[Path], exports: Sequence[str], triple: str, library: Path, scratch: Path
) -> None:
    processor, stand_in = triple.partition("-")[0], scratch / "libSystem.tbd"
    names = (*_C_LIBRARY, *_MATH, _CLOCK, "bzero", "__bzero", "memset_pattern16", "__exp10")
    symbols = ", ".join([*(f"_{name}" for name in names), "dyld_stub_binder"])
    stand_in.write_text(_TEXT_STUB.format(processor=processor, symbols=symbols))
    system = ["-arch", processor, "-platform_version", "macos", MACOS, MACOS]
    naming = ["-install_name", f"@rpath/{library.name}", "-o", str(library)]
    naming += ["-headerpad_max_install_names"]  # py2app and others rewrite the header
    naming += [part for name in exports for part in ("-exported_symbol", f"_{name}")]
    link("darwin", "-dylib", "-adhoc_codesign", *system, *naming, *objects, stand_in)
