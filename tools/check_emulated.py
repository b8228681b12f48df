"""Uses the wheels in dist/ on other processors under qemu, and on Windows under Wine.

The other systems' Pythons come from conda-forge, by micromamba, and are kept in build/.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from shrine_ai._jit.processor import AVX2, AVX2_NO_PDEP, PLAIN
from tools import BUILD, DIST
from tools.environments import find_wheel, make_environment, user_variables
from tools.platforms import PLATFORMS
from tools.trial import (
    Install,
    expect,
    list_builds,
    try_check,
    try_commands,
    try_move,
    try_signature,
)

# qemu's models. It has none with AVX-512.
PROCESSORS = {
    "Nehalem": PLAIN,
    "SandyBridge": PLAIN,  # AVX, but not AVX2
    "Haswell,-xsave": PLAIN,  # AVX2 that the operating system has not switched on
    "Haswell": AVX2,
    "EPYC-Rome": AVX2_NO_PDEP,  # Zen 2
    "EPYC-Milan": AVX2,  # Zen 3
}
_ARM_PYTHON, _WINDOWS_PYTHON = "3.14", "3.12"
ARM_LIBRARIES = "/usr/aarch64-linux-gnu"


def check_processors(dist: Path, scratch: Path) -> None:
    wheel = find_wheel(dist, PLATFORMS["linux-x86_64"].tag)
    python = make_environment(scratch / "python", wheel)
    for model, build in PROCESSORS.items():
        emulated = ["qemu-x86_64", "-cpu", f"{model},check=off", str(python)]
        taken = list_builds(Install(emulated, scratch, user_variables()))[0]
        expect(taken == build, f"took {taken} on {model}")
        try_move(Install([*emulated, "-m", "shrine_ai"], scratch, user_variables()))
        print(f"{model} takes the {taken} build, and plays")


def check_arm(dist: Path, scratch: Path) -> None:
    home = _foreign_python("linux-aarch64", _ARM_PYTHON)
    tag = PLATFORMS["linux-aarch64"].tag
    tags = [tag, "manylinux_2_28_aarch64"]
    packages = _foreign_packages(find_wheel(dist, tag), tags, _ARM_PYTHON, scratch)
    # Python takes this script for itself, so that its children are emulated too.
    python = home / "bin" / "python-emulated"
    real = shlex.quote(str(home / "bin" / "python"))
    options = f'-cpu cortex-a53 -L {ARM_LIBRARIES} -0 "$0"'  # the oldest ARM64
    python.write_text(f'#!/bin/sh\nexec qemu-aarch64 {options} {real} "$@"\n')
    python.chmod(0o755)
    _try_all(Install([python, "-m", "shrine_ai"], scratch, user_variables() | packages))


def check_windows(dist: Path, scratch: Path) -> None:
    home = _foreign_python("win-64", _WINDOWS_PYTHON)
    (home / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # it fails under Wine
    tag = PLATFORMS["windows-x86_64"].tag
    variables = user_variables() | _foreign_packages(
        find_wheel(dist, tag), [tag], _WINDOWS_PYTHON, scratch
    )
    variables |= {
        "WINEPREFIX": str(BUILD / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",  # NumPy needs more of it than Wine has
    }
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=variables, check=True)
    _try_all(Install(["wine", home / "python.exe", "-m", "shrine_ai"], scratch, variables))


def _try_all(install: Install) -> None:
    print(f"The {try_signature(install)} build gives the signature")
    try_check(install)
    try_commands(install)


def _foreign_python(system: str, version: str) -> Path:
    home = BUILD / f"python-{version}-{system}"
    if not home.exists():
        if not shutil.which("micromamba"):
            sys.exit("micromamba is needed on the PATH, to fetch the other systems' Pythons")
        create = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
        wanted = ["--prefix", str(home), "--platform", system, f"python={version}"]
        subprocess.run([*create, *wanted], check=True)
    return home


def _foreign_packages(wheel: Path, tags: list[str], version: str, scratch: Path) -> dict[str, str]:
    """Returns the variable by which that Python finds them."""
    folder = str(scratch / "the packages")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", folder]
    system = ["--only-binary=:all:", f"--python-version={version}"]
    subprocess.run([*pip, *system, *(f"--platform={tag}" for tag in tags), wheel], check=True)
    return {"PYTHONPATH": folder}


_CHECKS = {"processors": check_processors, "arm": check_arm, "windows": check_windows}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="+", choices=_CHECKS)
    for name in parser.parse_args().checks:
        with TemporaryDirectory() as folder:
            _CHECKS[name](DIST, Path(folder))
        print(f"Passed: {name}")
