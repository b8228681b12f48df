"""Which of the built libraries an x86-64 processor can run, by its answers to `cpuid`."""

from collections.abc import Callable
from typing import NamedTuple

PLAIN, AVX2_NO_PDEP, AVX2, AVX512 = "plain", "avx2-no-pdep", "avx2", "avx512"


class Registers(NamedTuple):
    eax: int = 0
    ebx: int = 0
    ecx: int = 0
    edx: int = 0


_EXTENDED = 0x8000_0000
_OSXSAVE = 27
# What LLVM may use at each level of the x86-64 psABI. Each is a bit of the leaf and register named.
_V3_IN_1_ECX = {"sse3": 0, "ssse3": 9, "fma": 12, "cx16": 13, "sse4.1": 19, "sse4.2": 20}
_V3_IN_1_ECX |= {"movbe": 22, "popcnt": 23, "xsave": 26, "avx": 28, "f16c": 29}
_V3_IN_7_EBX = {"bmi1": 3, "avx2": 5, "bmi2": 8}
_V3_IN_EXTENDED_1_ECX = {"sahf": 0, "lzcnt": 5}
_V4_IN_7_EBX = {"avx512f": 16, "avx512dq": 17, "avx512cd": 28, "avx512bw": 30, "avx512vl": 31}
# The registers that the operating system must save between threads, as bits of XCR0.
_V3_STATE = {"xmm": 1, "ymm": 2}
_V4_STATE = {"masks": 5, "zmm": 6, "zmm16-31": 7}

_AMD_DESIGNS = (b"Auth", b"Hygo")  # how AuthenticAMD and HygonGenuine begin
_ZEN_3 = 0x19  # the first of their families whose `pdep` does not take hundreds of cycles


def runnable(cpuid: Callable[[int], Registers], saved_state: Callable[[], int]) -> list[str]:
    """The best first. `saved_state` is `xgetbv`, which is itself illegal on some processors."""

    def leaf(number: int) -> Registers:
        """Past its last leaf, a processor answers with another one."""
        return cpuid(number) if number <= cpuid(number & _EXTENDED).eax else Registers()

    state = saved_state() if leaf(1).ecx >> _OSXSAVE & 1 else 0
    if not (
        _has(state, _V3_STATE)
        and _has(leaf(1).ecx, _V3_IN_1_ECX)
        and _has(leaf(7).ebx, _V3_IN_7_EBX)
        and _has(leaf(_EXTENDED + 1).ecx, _V3_IN_EXTENDED_1_ECX)
    ):
        return [PLAIN]
    if leaf(0).ebx.to_bytes(4, "little") in _AMD_DESIGNS and _family(leaf(1).eax) < _ZEN_3:
        return [AVX2_NO_PDEP, AVX2, PLAIN]
    has_avx512 = _has(state, _V4_STATE) and _has(leaf(7).ebx, _V4_IN_7_EBX)
    return [AVX512] * has_avx512 + [AVX2, AVX2_NO_PDEP, PLAIN]


def _has(register: int, bits: dict[str, int]) -> bool:
    return all(register >> bit & 1 for bit in bits.values())


def _family(version: int) -> int:
    base = version >> 8 & 0xF
    return base + (version >> 20 & 0xFF) if base == 0xF else base
