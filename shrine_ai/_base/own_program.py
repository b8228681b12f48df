"""Starting this program again as a child: from Python, or from a frozen build that has none."""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_SCRIPT = Path(__file__).parents[1] / "__main__.py"
_SAFE_PATH = "PYTHONSAFEPATH"
_FOR_THE_JOB = "for a shrine-ai job"  # any text switches it on
_LIBRARY_PATH = "LD_LIBRARY_PATH"
_A_PYTHON = re.compile("python|pypy", re.IGNORECASE)
_FROM_A_ZIP = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); from shrine_ai.__main__ import main; main()"
)

_is_our_frozen_program = False  # and not somebody's app that holds the package


class NoProgramError(Exception):
    """There is nothing that could be started as `shrine-ai`."""


def own_command(*arguments: str) -> list[str]:
    """`shrine-ai` with these arguments: this very copy, with no module from the working folder."""
    if _is_our_frozen_program:
        return [sys.executable, *arguments]
    if not has_python():
        raise NoProgramError(
            "this app has no Python to run `shrine` with, and would only start itself again. "
            "Use `Engine`, or give the path of a `shrine-ai` program"
        )
    start = [str(_SCRIPT)] if _SCRIPT.is_file() else ["-c", _FROM_A_ZIP, str(_SCRIPT.parents[1])]
    return [sys.executable, "-P", *start, *arguments]


def has_python() -> bool:
    """Whether `sys.executable` is a Python, and not an app that holds one."""
    return not _is_frozen() and bool(_A_PYTHON.search(Path(sys.executable or "").name))


def can_fork() -> bool:
    """A fork inherits the loaded kernels, but is safe only on Linux and without threads."""
    return sys.platform == "linux" and threading.active_count() == 1


def start_job(work: Callable[..., None], *arguments: Any, fork: bool) -> Any:
    """Calls a function in a new process, and returns its `multiprocessing.Process`."""
    import multiprocessing

    context: Any = multiprocessing.get_context("fork" if fork else "spawn")
    job = context.Process(target=_work_as_job, args=(work, arguments), daemon=True)
    with _working_folder_ignored():
        job.start()
    return job


def settle_if_frozen() -> None:
    """The first call of `main`. A frozen build's jobs start there, and do not return from this."""
    global _is_our_frozen_program
    if _is_frozen():
        import multiprocessing

        _is_our_frozen_program = True
        _keep_libraries_from_children()
        multiprocessing.freeze_support()


def _keep_libraries_from_children() -> None:
    """A browser or another engine must not load those that PyInstaller brought for us."""
    if sys.platform == "linux":
        os.environ.pop(_LIBRARY_PATH, None)
        if before := os.environ.pop(f"{_LIBRARY_PATH}_ORIG", None):
            os.environ[_LIBRARY_PATH] = before
    if sys.platform == "win32":
        import ctypes

        # Children inherit the folder that PyInstaller has set, but not one that is added.
        os.add_dll_directory(getattr(sys, "_MEIPASS", os.path.dirname(sys.executable)))
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so our own children find them anew


def _is_frozen() -> bool:
    return getattr(sys, "frozen", False)


def _work_as_job(work: Callable[..., None], arguments: tuple[Any, ...]) -> None:
    _restore_environment()
    work(*arguments)


@contextmanager
def _working_folder_ignored() -> Iterator[None]:
    """A spawned Python would import a `random.py` from there, and it takes no flags from us."""
    if not os.environ.get(_SAFE_PATH):
        os.environ[_SAFE_PATH] = _FOR_THE_JOB
    try:
        yield
    finally:
        _restore_environment()


def _restore_environment() -> None:
    """An engine that is a Python script must still find the modules beside it."""
    if os.environ.get(_SAFE_PATH) == _FOR_THE_JOB:
        del os.environ[_SAFE_PATH]
