"""The systems that get an archive, and what each holds."""

from typing import NamedTuple

from tools.platforms import ARM, MACOS, PLATFORMS, X86, Platform

_ANDROID_API, _IOS = 21, "14.0"


class System(NamedTuple):
    platform: Platform
    shared: str | None = None  # the libraries' files
    static: str | None = None
    engine: str | None = None  # the target for which Zig links it


def _app(triple: str) -> Platform:
    return Platform("", "", triple, X86 if triple.startswith("x86_64") else ARM)


_LINUX, _MACOS = ("libshrine.so", "libshrine.a"), ("libshrine.dylib", "libshrine.a")
_WINDOWS = "shrine.dll", "shrine-static.lib"

SYSTEMS = {
    "linux-x86_64": System(PLATFORMS["linux-x86_64"], *_LINUX, "x86_64-linux-musl"),
    "linux-aarch64": System(PLATFORMS["linux-aarch64"], *_LINUX, "aarch64-linux-musl"),
    "windows-x86_64": System(PLATFORMS["windows-x86_64"], *_WINDOWS, "x86_64-windows-gnu"),
    "macos-arm64": System(PLATFORMS["macos-arm64"], *_MACOS, f"aarch64-macos.{MACOS}"),
    "macos-x86_64": System(PLATFORMS["macos-x86_64"], *_MACOS, f"x86_64-macos.{MACOS}"),
    "android-arm64": System(_app(f"aarch64-unknown-linux-android{_ANDROID_API}"), "libshrine.so"),
    "android-x86_64": System(_app(f"x86_64-unknown-linux-android{_ANDROID_API}"), "libshrine.so"),
    "ios": System(_app(f"arm64-apple-ios{_IOS}"), static="libshrine.a"),
}
IOS_SIMULATOR = System(_app(f"arm64-apple-ios{_IOS}-simulator"), static="libshrine.a")
