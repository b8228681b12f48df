"""The choice of a build, by what a processor says of itself."""

import pytest

from shrine_ai._jit.processor import Registers, runnable

INTEL, AMD, HYGON = (int.from_bytes(name, "little") for name in (b"Genu", b"Auth", b"Hygo"))
ALL, EXTENDED = 0xFFFF_FFFF, 0x8000_0000
AVX512F, AVX2, OSXSAVE, LZCNT = 1 << 16, 1 << 5, 1 << 27, 1 << 5


def best(maker=INTEL, version=0x606A6, last=13, first=ALL, seventh=ALL, extended=ALL, state=0xE7):
    leaves = {
        0: Registers(last, maker),
        1: Registers(version, ecx=first),
        7: Registers(ebx=seventh),
        EXTENDED: Registers(EXTENDED + 8),
        EXTENDED + 1: Registers(ecx=extended),
    }

    def saved_state():
        assert first & OSXSAVE, "an illegal instruction"
        return state

    return runnable(leaves.__getitem__, saved_state)[0]


@pytest.mark.parametrize(
    ("processor", "build"),
    [
        ({}, "avx512"),
        ({"seventh": ALL ^ AVX512F}, "avx2"),
        ({"seventh": ALL ^ 1 << 30}, "avx2"),  # Xeon Phi has no AVX-512 for bytes and words
        ({"state": 0x07}, "avx2"),  # the system does not save the widest registers
        ({"state": 0x03}, "plain"),
        ({"first": ALL ^ OSXSAVE}, "plain"),
        ({"seventh": ALL ^ AVX2}, "plain"),
        ({"extended": ALL ^ LZCNT}, "plain"),  # a virtual machine may hide any one feature
        ({"last": 5}, "plain"),
    ],
)
def test_a_build_needs_every_feature_and_the_systems_support(processor, build):
    assert best(**processor) == build


@pytest.mark.parametrize(
    ("maker", "version", "build"),
    [
        (AMD, 0x660F51, "avx2-no-pdep"),  # Excavator
        (AMD, 0x800F11, "avx2-no-pdep"),  # Zen 1
        (AMD, 0x870F10, "avx2-no-pdep"),  # Zen 2
        (HYGON, 0x900F01, "avx2-no-pdep"),  # Zen 1, under licence
        (AMD, 0xA20F10, "avx2"),  # Zen 3
        (INTEL, 0x306C3, "avx2"),  # Haswell
    ],
)
def test_no_pdep_where_it_is_slow(maker, version, build):
    assert best(maker, version, seventh=ALL ^ AVX512F) == build
