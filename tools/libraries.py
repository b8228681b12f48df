"""The libraries of a wheel: every declared entry point, once for each build of a platform."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from shrine_ai import __version__
from shrine_ai._jit import simd
from shrine_ai._jit.decorators import MARKS, Mark
from shrine_ai._jit.fingerprint import layouts, reached_from
from shrine_ai._jit.machine_code import Target
from shrine_ai._jit.processor import PLAIN
from shrine_ai._jit.signatures import Signature, units
from shrine_ai._seam.loading.library import (
    CPUID,
    PACKAGE,
    SAVED_STATE,
    STAMP,
    Stamp,
    checksum,
    file_name,
)
from tools.linking import link_library
from tools.objects import assemble, constant, object_files
from tools.platforms import Build, Platform

_QUESTIONS_TO_THE_PROCESSOR = f"""
    define void @{CPUID}(i32 %leaf, ptr %registers) {{
        %answer = call {{i32, i32, i32, i32}} asm sideeffect "cpuid",
            "={{ax}},={{bx}},={{cx}},={{dx}},{{ax}},{{cx}}"(i32 %leaf, i32 0)
        store {{i32, i32, i32, i32}} %answer, ptr %registers
        ret void
    }}
    define i32 @{SAVED_STATE}() {{
        %state = call i32 asm sideeffect "xgetbv", "={{ax}},{{cx}},~{{dx}}"(i32 0)
        ret i32 %state
    }}
"""


def build_libraries(signatures: Sequence[Signature], folders: dict[Platform, Path]) -> None:
    sources = _checksums()  # now, in case of an edit during the wait
    groups = list(units(signatures).values())
    objects = object_files(
        groups, lambda unit: {_build_for(unit, each, it) for it in folders for each in it.builds}
    )
    for platform, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        for build in platform.builds:
            target = platform.target(build)
            extras = {STAMP: _stamp_function(_stamp(signatures, sources, build))}
            if build.name == PLAIN and len(platform.builds) > 1:
                extras |= {CPUID: _QUESTIONS_TO_THE_PROCESSOR, SAVED_STATE: ""}
            code = [objects[unit[0].name, _build_for(unit, build, platform)] for unit in groups]
            link_library(
                [*code, assemble("".join(extras.values()), target)],
                [*(signature.symbol for signature in signatures), *extras],
                platform.triple,
                folder / file_name(build.name, platform.system),
            )


def _build_for(unit: Sequence[Signature], build: Build, platform: Platform) -> Target:
    """Code that only reads and writes text is compiled once, for the plainest processor."""
    is_text = all(MARKS[each.function] is Mark.COMPACT for each in unit) and not any(
        helper.__module__ == simd.__name__
        for each in unit
        for helper in reached_from(each.function)
    )
    return platform.target(platform.builds[0] if is_text else build)


def _checksums() -> dict[str, int]:
    """Of every file in the folders that hold compiled code."""
    files = sorted([*PACKAGE.glob("_jit/**/*.py"), *PACKAGE.glob("_kernels/**/*.py")])
    return {file.relative_to(PACKAGE).as_posix(): checksum(file) for file in files}


def _stamp(signatures: Sequence[Signature], sources: dict[str, int], build: Build) -> Stamp:
    return Stamp(
        __version__,
        {signature.name: layouts(signature) for signature in signatures},
        sources,
        build.name,
        build.processor,
        build.vector_instructions.split(),
        version("numba"),
    )


def _stamp_function(stamp: Stamp) -> str:
    text = json.dumps(stamp._asdict()).encode() + b"\0"
    return constant("text", text, "private") + f"define ptr @{STAMP}() {{ ret ptr @text }}\n"
