"""The libraries of a wheel: every declared entry point, once for each build of a platform."""

import json
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from shrine_ai import __version__
from shrine_ai._base.cores import usable_cores
from shrine_ai._jit.decorators import MARKS
from shrine_ai._jit.fingerprint import layouts
from shrine_ai._jit.machine_code import Target
from shrine_ai._jit.signatures import Signature
from shrine_ai._seam.library import CPUID, PACKAGE, SAVED_STATE, STAMP, Stamp, checksum, file_name
from shrine_ai._seam.processor import PLAIN
from tools.linking import link_library
from tools.objects import as_needed, assemble, neutral_ir, object_file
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
    jobs: dict[tuple[str, Target], Future[Path]] = {}
    parts: dict[Target, list[Future[Path]]] = {target: [] for target in targets}
    with ProcessPoolExecutor(usable_cores()) as pool:
        for signature in tqdm(signatures, "Lowering", leave=False, disable=None):
            neutral = neutral_ir(signature)
            for target in targets:
                job = signature.symbol, as_needed(target, neutral)
                if job not in jobs:
                    jobs[job] = pool.submit(object_file, neutral, *job)
                parts[target].append(jobs[job])
        for part in tqdm(jobs.values(), "Optimising", leave=False, disable=None):
            part.result()
    return {target: [part.result() for part in parts[target]] for target in targets}


def _checksums() -> dict[str, int]:
    """Of every file in the folders that hold compiled code."""
    layers = {function.__module__.split(".")[1] for function in MARKS}
    files = sorted(file for layer in layers for file in (PACKAGE / layer).rglob("*.py"))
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
