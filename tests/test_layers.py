"""Imports run one way, and the handshake needs none of the slow ones."""

import ast
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "shrine_ai"
LEVELS = {"_core": 0, "_search": 1, "_api": 2, "_protocol": 3, "_match": 4}
LEVELS |= {"_train": 5, "_table": 5, "_openspiel": 5, "_cli": 6}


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
            if package == "shrine_ai":  # the package's own names are the API's
                yield parts[0] if parts and parts[0] in LEVELS else "_api"


def test_a_layer_imports_only_those_below_it():
    edges = {
        (path.relative_to(PACKAGE), layer)
        for path in PACKAGE.glob("_*/**/*.py")
        for layer in imported_layers(path)
        if layer != path.relative_to(PACKAGE).parts[0]
    }
    assert (Path("_api/game.py"), "_core") in edges
    assert {
        (path, layer) for path, layer in edges if LEVELS[layer] >= LEVELS[path.parts[0]]
    } == set()


def test_the_handshake_imports_nothing_slow():
    code = "import sys, shrine_ai.__main__, shrine_ai._protocol.stdio; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "shrine_ai._protocol.session" in loaded
    assert not {"numba", "numpy", "click"} & set(loaded)
