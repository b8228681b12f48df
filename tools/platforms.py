"""The platforms that get a wheel, and the builds of the library in each."""

from typing import NamedTuple

from shrine_ai._jit.machine_code import Target
from shrine_ai._jit.processor import AVX2, AVX2_NO_PDEP, AVX512, PLAIN

MACOS = "11.0"


class Build(NamedTuple):
    name: str
    processor: str  # `_jit/processor.py` must ask for every feature that LLVM gives it
    vector_instructions: str
    uses_pdep: bool = False


class Platform(NamedTuple):
    tag: str  # of its wheel
    system: str  # its `sys.platform`
    triple: str
    builds: tuple[Build, ...]

    def target(self, build: Build) -> Target:
        return Target(self.triple, build.processor, "", build.uses_pdep)

    def plain(self) -> "Platform":
        """With its first build alone, which is enough for the checks of each commit."""
        return self._replace(builds=self.builds[:1])


X86 = (
    Build(PLAIN, "x86-64", "sse2"),
    Build(AVX2_NO_PDEP, "x86-64-v3", "sse2 sse4.2 avx avx2"),
    Build(AVX2, "x86-64-v3", "sse2 sse4.2 avx avx2", uses_pdep=True),
    Build(AVX512, "x86-64-v4", "sse2 sse4.2 avx avx2 avx512f avx512bw", uses_pdep=True),
)
ARM = (Build(PLAIN, "generic", "neon"),)
_APPLE = (Build(PLAIN, "apple-m1", "neon dotprod"),)

PLATFORMS = {
    "linux-x86_64": Platform("manylinux_2_17_x86_64", "linux", "x86_64-unknown-linux-gnu", X86),
    "linux-aarch64": Platform("manylinux_2_17_aarch64", "linux", "aarch64-unknown-linux-gnu", ARM),
    "windows-x86_64": Platform("win_amd64", "win32", "x86_64-pc-windows-msvc", X86),
    "macos-arm64": Platform("macosx_11_0_arm64", "darwin", f"arm64-apple-macos{MACOS}", _APPLE),
    "macos-x86_64": Platform("macosx_11_0_x86_64", "darwin", f"x86_64-apple-macos{MACOS}", X86),
}
