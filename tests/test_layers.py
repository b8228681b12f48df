"""Imports run one way, and the handshake needs none of the slow ones."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import shrine_ai
from shrine_ai._jit.cache import _COMPILED_LAYERS

PACKAGE = Path(__file__).parents[1] / "shrine_ai"
# From the bottom up. Layers that share a line do not import each other.
LAYERS = """
    _base
    _jit
    _core
    _belief
    _nets
    _search
    _game
    _engine _explain
    _board
    _review
    _protocol
    _match _service
    _gui _train _openspiel _rl _bench
    _cli
"""
LEVELS = {name: level for level, line in enumerate(LAYERS.split("\n")) for name in line.split()}


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        for package, *parts in (name.split(".") for name in names):
            if package == "shrine_ai" and parts != ["__version__"]:
                yield shrine_ai._HOMES.get(parts[0], parts[0]).partition(".")[0]


def test_a_layer_imports_only_those_below_it():
    imports = {
        (path.relative_to(PACKAGE), layer)
        for path in PACKAGE.glob("_*/**/*.py")
        for layer in imported_layers(path)
        if layer != path.relative_to(PACKAGE).parts[0]
    }
    assert (Path("_game/game.py"), "_core") in imports
    assert {
        (path, layer) for path, layer in imports if LEVELS[layer] >= LEVELS[path.parts[0]]
    } == set()


def test_every_folder_is_a_layer_that_says_what_it_holds():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LEVELS)
    for path in PACKAGE.rglob("__init__.py"):
        assert ast.get_docstring(ast.parse(path.read_text("utf-8"))), path


def test_only_the_bottom_layer_knows_numba():
    pattern = re.compile(r"^\s*(from|import) (numba|llvmlite)", re.MULTILINE)
    users = [path for path in PACKAGE.rglob("*.py") if pattern.search(path.read_text("utf-8"))]
    assert {path.relative_to(PACKAGE).parts[0] for path in users} == {"_jit"}


def test_the_handshake_imports_nothing_slow():
    code = "import sys, shrine_ai.__main__, shrine_ai._protocol.stdio; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "shrine_ai._protocol.interpreter" in loaded
    assert not {"numba", "numpy", "click", "msgspec"} & set(loaded)

    assert not {"numba", "numpy", "click"} & set(loaded)


def test_the_compile_cache_watches_every_layer_whose_compiled_helpers_others_use():
    texts = {path: path.read_text("utf-8") for path in PACKAGE.glob("_*/**/*.py")}
    helpers = {
        (".".join(path.relative_to(PACKAGE).with_suffix("").parts), name)
        for path, text in texts.items()
        for name in re.findall(r"@(?:inline|routine)\ndef (\w+)", text)
    }
    shared = {
        node.module.split(".")[1]
        for path, text in texts.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.ImportFrom)
        and any((node.module.partition(".")[2], it.name) in helpers for it in node.names)
        and node.module.split(".")[1] != path.relative_to(PACKAGE).parts[0]
    }
    assert "_core" in shared
    assert shared <= set(_COMPILED_LAYERS)
