"""The modules of a Python program. It closes each once it is loaded, so they are found by reading
its `import` statements, which also finds those that it has yet to run.
"""

import ast
import os
import re
import sys
import sysconfig
import warnings
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

_FLAG_WITH_VALUE = re.compile(r"-[A-Za-z]*?([cmWX])(.*)", re.DOTALL)
_OUR_PACKAGE = str(Path(__file__).parents[2]) + os.sep


def python_files(arguments: list[str], folder: str, python_path: str) -> list[str]:
    """For a Python that was given these arguments in this folder. Its libraries are left out."""
    kind, start = _program(arguments)
    script = os.path.realpath(os.path.join(folder, start))
    path = [os.path.dirname(script) if kind == "script" else folder]
    path += [os.path.join(folder, each) for each in python_path.split(os.pathsep) if each]
    path += sys.path  # the engine's, if it shares our environment
    if kind == "m":
        found = list(_module_files(f"{start}.__main__", path))
    else:
        found = [script] if kind == "script" else list(_imported(start, folder, path))
        found = [file for file in found if kind == "script" or not is_installed(file)]
    # A program that is installed as a package is no library.
    own = tuple(os.path.join(os.path.dirname(it), "") for it in found if it.endswith("__init__.py"))
    found = [file for file in found if not file.startswith(_OUR_PACKAGE)]
    for file in found:
        for module in _imported(_source(file), os.path.dirname(file), path):
            if module not in found and (module.startswith(own) or not is_installed(module)):
                found.append(module)
    return found


def is_installed(file: str) -> bool:
    """Whether it belongs to Python, to an installed package or to us."""
    is_package = bool({"site-packages", "dist-packages"} & set(Path(file).parts))
    return is_package or file.startswith((sysconfig.get_path("stdlib"), _OUR_PACKAGE))


def _program(arguments: list[str]) -> tuple[str, str]:
    """`script` and its path, `m` and a module's name, or `c` and some code."""
    words = iter(arguments)
    for word in words:
        if not word.startswith("-"):
            return "script", word
        if flag := _FLAG_WITH_VALUE.fullmatch(word):
            value = flag[2] or next(words, "")
            if flag[1] in "cm":
                return flag[1], value
    return "c", ""


def _source(file: str) -> bytes:
    try:
        return Path(file).read_bytes() if os.path.isfile(file) else b""
    except OSError:
        return b""


def _imported(source: str | bytes, home: str, path: list[str]) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are for the engine's author
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # compiled code, or a later Python's
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for each in node.names:
                yield from _module_files(each.name, path)
        elif isinstance(node, ast.ImportFrom):
            package = os.path.normpath(os.path.join(home, *[os.pardir] * (node.level - 1)))
            for each in node.names:
                name = ".".join(filter(None, (node.module, each.name)))
                yield from _module_files(name, [package] if node.level else path)


def _module_files(name: str, path: list[str]) -> Iterator[str]:
    """Of each package on the way, and of the module. Nothing is imported."""
    for part in name.split("."):
        if not (spec := PathFinder.find_spec(part, path)):
            return
        if spec.origin:
            yield spec.origin
        path = list(spec.submodule_search_locations or ())
