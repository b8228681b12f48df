"""Which build an x86-64 processor can run, by its answers to `cpuid`.

Python's loader runs this as it is written, and the C library has it compiled.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from shrine_ai._jit.decorators import compact

BUILDS = PLAIN, AVX2_NO_PDEP, AVX2, AVX512 = "plain", "avx2-no-pdep", "avx2", "avx512"


class Registers(NamedTuple):
    eax: int = 0
    ebx: int = 0
    ecx: int = 0
    edx: int = 0


def _bits(**places: int) -> int:
    return sum(1 << place for place in places.values())


_EXTENDED = 0x8000_0000
LEAVES = (0, 1, 7, _EXTENDED, _EXTENDED + 1)
ANSWERS = np.dtype(
    [(f"leaf_{it:x}", [(name, "u4") for name in Registers.__annotations__]) for it in LEAVES]
)

_OSXSAVE = _bits(osxsave=27)
# What LLVM may use at each level of the x86-64 psABI, in the leaf and the register named.
_V3_IN_1_ECX = _bits(sse3=0, ssse3=9, fma=12, cx16=13, sse4_1=19, sse4_2=20)
_V3_IN_1_ECX |= _bits(movbe=22, popcnt=23, xsave=26, avx=28, f16c=29)
_V3_IN_7_EBX = _bits(bmi1=3, avx2=5, bmi2=8)
_V3_IN_EXTENDED_1_ECX = _bits(sahf=0, lzcnt=5)
_V4_IN_7_EBX = _bits(avx512f=16, avx512dq=17, avx512cd=28, avx512bw=30, avx512vl=31)
# The registers that the operating system must save between threads, in XCR0.
_V3_STATE = _bits(xmm=1, ymm=2)
_V4_STATE = _bits(masks=5, zmm=6, zmm16_to_31=7)

_AMD, _HYGON = (int.from_bytes(name, "little") for name in (b"Auth", b"Hygo"))  # how they begin
_ZEN_3 = 0x19  # the first of their families whose `pdep` does not take hundreds of cycles


@compact
def tells_saved_state(answers: Any) -> bool:
    """Whether `xgetbv` is legal."""
    return _has(answers["leaf_1"]["ecx"], _OSXSAVE)


@compact
def best_build(answers: Any, saved_state: int) -> int:
    """Its index in BUILDS."""
    first, seventh = answers["leaf_1"], answers["leaf_7"]
    if not (
        answers["leaf_0"]["eax"] >= 7  # past its last leaf, a processor answers with another one
        and answers["leaf_80000000"]["eax"] > _EXTENDED
        and _has(saved_state, _V3_STATE)
        and _has(first["ecx"], _V3_IN_1_ECX)
        and _has(seventh["ebx"], _V3_IN_7_EBX)
        and _has(answers["leaf_80000001"]["ecx"], _V3_IN_EXTENDED_1_ECX)
    ):
        return 0
    maker, family = answers["leaf_0"]["ebx"], int(first["eax"] >> 8 & 0xF)
    family += int(first["eax"] >> 20 & 0xFF) if family == 0xF else 0
    if (maker == _AMD or maker == _HYGON) and family < _ZEN_3:
        return 1
    return 3 if _has(saved_state, _V4_STATE) and _has(seventh["ebx"], _V4_IN_7_EBX) else 2


def runnable(cpuid: Callable[[int], Registers], saved_state: Callable[[], int]) -> list[str]:
    """The best first. `saved_state` is `xgetbv`."""
    answers = np.array(tuple(map(cpuid, LEAVES)), ANSWERS)
    best = BUILDS[best_build(answers, saved_state() if tells_saved_state(answers) else 0)]
    if best == AVX2_NO_PDEP:
        return [AVX2_NO_PDEP, AVX2, PLAIN]
    return list(BUILDS[BUILDS.index(best) :: -1])


@compact
def _has(register: int, bits: int) -> bool:
    return bool(register & bits == bits)
