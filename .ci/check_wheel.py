"""Builds the wheel from the source archive, installs it outside the checkout, and plays with it."""

import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def check(scratch: Path) -> None:
    def run(*command: str | Path, typed: str = "") -> str:
        options = {"cwd": scratch, "input": typed, "stdout": subprocess.PIPE, "text": True}
        return subprocess.run(command, check=True, timeout=600, **options).stdout

    run(sys.executable, "-m", "build", "--outdir", scratch, ROOT)
    [wheel] = scratch.glob("*.whl")
    sources = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "shrine_ai").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        if missing := sources - set(archive.namelist()):
            sys.exit(f"the wheel lacks {sorted(missing)}")

    venv.create(scratch / "env", with_pip=True, symlinks=os.name != "nt")
    scripts = scratch / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", "--disable-pip-version-check", wheel)
    run(
        scripts / "python",
        "-c",
        "import shrine_ai._match.check.cases as it; assert it.load_cases()",
    )
    run(scripts / "shrine-ai", "--help")  # imports every command, with no extra installed
    commands = "position startpos moves draw\nquery moves\ngo nodes 1000\n"
    lines = run(scripts / "shrine-ai", typed=commands).splitlines()
    if lines[-1] not in [f"bestmove {move}" for move in lines[0].split()[1:]]:
        sys.exit(f"the installed engine gave no legal move: {lines}")
    print(f"{wheel.name} installs and plays: {lines[-1]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder))
