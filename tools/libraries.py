"""The libraries of a wheel: every declared entry point, once for each build of a platform."""

import json
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from shrine_ai import __version__
from shrine_ai._base.cores import usable_cores
from shrine_ai._jit.fingerprint import layouts
from shrine_ai._jit.machine_code import Target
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
from shrine_ai._seam.loading.processor import PLAIN
from tools.linking import link_library
from tools.objects import assemble, common_target, neutral_ir, object_files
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
    targets = [platform.target(build) for platform in folders for build in platform.builds]
    sources = _checksums()  # now, in case of an edit during the wait
    objects = _compile(signatures, targets)
    for platform, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        for build in platform.builds:
            target = platform.target(build)
            extras = {STAMP: _stamp_function(_stamp(signatures, sources, build))}
            if build.name == PLAIN and len(platform.builds) > 1:
                extras |= {CPUID: _QUESTIONS_TO_THE_PROCESSOR, SAVED_STATE: ""}
            link_library(
                [*objects[target], assemble("".join(extras.values()), target)],
                [*(signature.symbol for signature in signatures), *extras],
                platform,
                folder / file_name(build.name, platform.system),
            )


def _compile(signatures: Sequence[Signature], targets: list[Target]) -> dict[Target, list[Path]]:
    """This process lowers each entry point once, while others optimise it for every target."""
    jobs = []
    objects: dict[Target, list[Path]] = defaultdict(list)
    with ProcessPoolExecutor(usable_cores()) as pool:
        for unit in tqdm(units(signatures).values(), "Lowering", leave=False, disable=None):
            neutral, alike = neutral_ir(unit), defaultdict(list)
            symbols = [signature.symbol for signature in unit]
            for target in targets:
                alike[common_target(target, neutral)].append(target)
            for group in alike.values():
                jobs.append(pool.submit(object_files, neutral, symbols, group))
        for job in tqdm(jobs, "Optimising", leave=False, disable=None):
            for target, file in job.result().items():
                objects[target].append(file)
    return objects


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
    escaped = "".join(f"\\{byte:02x}" for byte in text)
    return f"""
        @text = private constant [{len(text)} x i8] c"{escaped}"
        define ptr @{STAMP}() {{ ret ptr @text }}
    """
