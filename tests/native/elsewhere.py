"""The other systems' archives: run under qemu and Wine where that can be done, and else inspected.

`make native-dist-check` names this file. The checks of each commit leave it out.
"""

import os
import plistlib
import sys

import pytest
from native_support import (
    EXAMPLES,
    ROOT,
    expect_a_whole_game,
    expect_an_engine,
    output_of,
    unpacked,
)

sys.path.insert(0, str(ROOT))
from tools.check_emulated import ARM_LIBRARIES, PROCESSORS
from tools.native.zig import zig

QEMU = "qemu-aarch64", "-cpu", "cortex-a53", "-L", ARM_LIBRARIES
WINE = os.environ | {"WINEPREFIX": str(ROOT / "build" / "wine"), "WINEDEBUG": "-all"}


def example(system, target, library, folder):
    found = unpacked(system)
    files = [EXAMPLES / "native.c", "-I", found / "include", found / "lib" / library]
    zig(
        "cc",
        "-Os",
        "-s",
        "-target",
        target,
        *files,
        *["-lntdll"] * ("windows" in target),
        "-o",
        folder / "game.exe",
    )
    return folder / "game.exe"


@pytest.mark.parametrize(("model", "build"), PROCESSORS.items())
def test_each_processor_gets_its_build(model, build):
    emulated = "qemu-x86_64", "-cpu", f"{model},check=off", unpacked("linux-x86_64") / "shrine-ugi"
    assert output_of(*emulated, "--version").endswith(f"({build})\n")
    assert "bestmove" in output_of(*emulated, typed="position fen seed 7 moves draw\ngo nodes 50")


def test_the_engine_on_arm():
    assert expect_an_engine(*QEMU, str(unpacked("linux-aarch64") / "shrine-ugi")) == "plain"


@pytest.mark.parametrize("library", ["libshrine.a", "libshrine.so"])
def test_the_library_on_arm(library, tmp_path):
    game = example("linux-aarch64", "aarch64-linux-gnu", library, tmp_path)
    finding_it = "-E", f"LD_LIBRARY_PATH={unpacked('linux-aarch64') / 'lib'}"
    expect_a_whole_game(output_of(*QEMU, *finding_it, game))


def test_the_engine_on_windows():
    assert expect_an_engine("wine", str(unpacked("windows-x86_64") / "shrine-ugi.exe"), env=WINE)


@pytest.mark.parametrize("library", ["shrine-static.lib", "shrine.lib"])
def test_the_library_on_windows(library, tmp_path):
    game = example("windows-x86_64", "x86_64-windows-gnu", library, tmp_path)
    expect_a_whole_game(output_of("wine", game, env=WINE, cwd=unpacked("windows-x86_64") / "lib"))


@pytest.mark.parametrize("system", ["android-arm64", "android-x86_64"])
def test_androids_pages_are_of_16_kb(system):
    headers = output_of("readelf", "-lW", unpacked(system) / "lib" / "libshrine.so").splitlines()
    assert {line.split()[-1] for line in headers if line.strip().startswith("LOAD")} == {"0x4000"}


@pytest.mark.parametrize(("system", "target"), [("arm64", "aarch64"), ("x86_64", "x86_64")])
@pytest.mark.parametrize("library", ["libshrine.a", "libshrine.dylib"])
def test_a_program_for_macos_links(system, target, library, tmp_path):
    game = example(f"macos-{system}", f"{target}-macos.11.0", library, tmp_path)
    assert game.read_bytes()[:4] == b"\xcf\xfa\xed\xfe"


def test_the_framework_holds_what_it_lists():
    framework = unpacked("ios") / "Shrine.xcframework"
    slices = plistlib.loads((framework / "Info.plist").read_bytes())["AvailableLibraries"]
    assert [each.get("SupportedPlatformVariant") for each in slices] == [None, "simulator"]
    for each in slices:
        folder = framework / each["LibraryIdentifier"]
        assert (folder / each["HeadersPath"] / "shrine.h").exists()
        assert b"_shrine_game_new" in (folder / each["LibraryPath"]).read_bytes()
