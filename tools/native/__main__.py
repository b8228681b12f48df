"""Writes an archive of the C library and the engine for each system into dist/."""

import argparse
import os
import plistlib
import re
import shutil
from pathlib import Path

from shrine_ai import __version__
from tools import BUILD, DIST, ROOT
from tools.linking import link_library, write_import_library
from tools.native.kernels import ENGINE, LIBRARY, Program, header, kernel_objects
from tools.native.systems import IOS_SIMULATOR, SYSTEMS, System
from tools.native.zig import SOURCES, WARNINGS, compile_bare, write_archive, zig
from tools.platforms import Platform

_EXPORTS = re.findall(r"^\w.*?\b(shrine_\w+)\(", (SOURCES / "shrine.h").read_text("utf-8"), re.M)
_PAPERS = ("SERVICE.md", "service.schema.json", "PROTOCOL.md", "RULES.md")
_MODULE_MAP = (
    'module Shrine {\n    header "shrine.h"\n    export *\n}\n'  # so that Swift imports it
)


def build_archives(systems: dict[str, System], out: Path) -> None:
    """Each is also left unpacked in build/native."""
    os.environ.pop("NUMBA_BOUNDSCHECK", None)
    every = [*systems.values(), *[IOS_SIMULATOR] * ("ios" in systems)]
    libraries = kernel_objects(LIBRARY, [it.platform for it in every])
    engines = kernel_objects(ENGINE, [it.platform for it in every if it.engine])
    out.mkdir(parents=True, exist_ok=True)
    for name, system in systems.items():
        folder = BUILD / "native" / f"shrine-{__version__}-{name}"
        shutil.rmtree(folder, ignore_errors=True)
        _copy([ROOT / "protocol" / paper for paper in _PAPERS], folder / "protocol")
        if name == "ios":
            slices = {"ios-arm64": system, "ios-arm64-simulator": IOS_SIMULATOR}
            for label, each in slices.items():
                _build_libraries(
                    each, libraries[each.platform], folder / "Shrine.xcframework" / label
                )
            _describe_framework(folder / "Shrine.xcframework", list(slices))
        else:
            _build_libraries(system, libraries[system.platform], folder)
        if system.engine:
            _build_engine(system.platform, system.engine, engines[system.platform], folder)
        kind = "zip" if name.startswith(("windows", "ios")) else "gztar"
        print(shutil.make_archive(str(out / folder.name), kind, folder.parent, folder.name))


def _build_libraries(system: System, kernels: list[Path], folder: Path) -> None:
    triple, scratch = system.platform.triple, _with_header(LIBRARY, system.platform)
    _copy([SOURCES / "shrine.h"], folder / "include")
    if "apple" in triple:
        (folder / "include" / "module.modulemap").write_text(_MODULE_MAP, "utf-8")
    objects = [*(compile_bare(name, triple, scratch) for name in LIBRARY.sources), *kernels]
    (libraries := folder / "lib").mkdir()
    if system.shared:
        link_library(objects, _EXPORTS, triple, libraries / system.shared)
    if system.shared and "windows" in triple:
        write_import_library(system.shared, _EXPORTS, libraries / "shrine.lib")
    if system.static:
        write_archive(objects, triple, libraries / system.static)


def _build_engine(platform: Platform, target: str, kernels: list[Path], folder: Path) -> None:
    is_windows, scratch = "windows" in target, _with_header(ENGINE, platform)
    program = folder / ("shrine-ugi.exe" if is_windows else "shrine-ugi")
    memory = ["-Dcalloc=map_zeroes", "-Dfree=unmap"] * ("linux" in target)  # as system.h says
    sources = [SOURCES / "ugi.c", compile_bare("host", platform.triple, scratch, *memory), *kernels]
    # Zig builds its C library as it does the program, and with -Os its `memcpy` is very slow.
    options = ["-target", target, "-O2", "-s", "-I", str(scratch), *["-lntdll"] * is_windows]
    zig("cc", *WARNINGS, *options, *sources, "-o", program)


def _with_header(program: Program, platform: Platform) -> Path:
    folder = BUILD / "native" / "objects" / f"{program.sources[-1]}-{platform.triple}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kernels.h").write_text(header(program, platform), "utf-8")
    return folder


def _describe_framework(framework: Path, slices: list[str]) -> None:
    libraries = [
        {"LibraryIdentifier": name, "LibraryPath": "libshrine.a", "HeadersPath": "include"}
        | {"SupportedArchitectures": ["arm64"], "SupportedPlatform": "ios"}
        | ({"SupportedPlatformVariant": "simulator"} if name.endswith("simulator") else {})
        for name in slices
    ]
    for name in slices:
        (framework / name / "lib" / "libshrine.a").rename(framework / name / "libshrine.a")
        (framework / name / "lib").rmdir()
    kind = {"CFBundlePackageType": "XFWK", "XCFrameworkFormatVersion": "1.0"}
    (framework / "Info.plist").write_bytes(plistlib.dumps(kind | {"AvailableLibraries": libraries}))


def _copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=SYSTEMS, help="one system's archive")
    parser.add_argument("--plain", action="store_true", help="for the plainest processor alone")
    parser.add_argument("--out", type=Path, default=DIST)
    options = parser.parse_args()
    chosen = {name: SYSTEMS[name] for name in options.only or SYSTEMS}
    if options.plain:
        chosen = {name: it._replace(platform=it.platform.plain()) for name, it in chosen.items()}
    build_archives(chosen, options.out)
