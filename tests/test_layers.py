"""Imports run one way, and the handshake needs none of the slow ones."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import shrine_ai

PACKAGE = Path(__file__).parents[1] / "shrine_ai"
# From the bottom up. Layers that share a line do not import each other.
LAYERS = """
    _base
    _jit
    _core
    _belief
    _nets
    _search
    _batch _learning _gauges _futures
    _seam
    _game
    _engine _explain
    _board _reasons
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


_ITSELF = ("self", "cls", "twin")  # the last is a copy that an object makes of itself


def private_members(path):
    """The private names that a file defines, and those that it uses of others' objects."""
    defined, used = set(), set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.FunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            defined.add(node.target.id)
        elif isinstance(node, ast.Attribute):
            is_own = isinstance(node.value, ast.Name) and node.value.id in _ITSELF
            (defined if is_own else used).add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("shrine_ai"):
            used |= {alias.name for alias in node.names if node.module != "shrine_ai"}
    return defined, {name for name in used if re.match("_[a-z]", name)}


def test_no_folder_uses_anothers_private_members():
    defined, used = defaultdict(set), defaultdict(set)
    for path in PACKAGE.glob("_*/**/*.py"):
        layer, (own, others) = path.relative_to(PACKAGE).parts[0], private_members(path)
        defined[layer] |= own
        used[layer] |= others
    assert "_keeper" in used["_game"] & defined["_game"]
    ours = set().union(*defined.values())  # other libraries' are their own business
    guarded = defined["_game"] | defined["_engine"]
    reaches = {
        (layer, name)
        for layer, names in used.items()
        for name in names & ours
        if name not in defined[layer] or (name in guarded and layer not in ("_game", "_engine"))
    }
    assert reaches == set()


def test_only_the_game_cuts_position_text():
    pattern = re.compile(r"""(partition|split)\(["'] (moves|shrine1)""")
    cutters = [path for path in PACKAGE.rglob("*.py") if pattern.search(path.read_text("utf-8"))]
    assert [path for path in cutters if path.parent.name != "_game"] == []


def test_every_folder_is_a_layer_that_says_what_it_holds():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LEVELS)
    for path in PACKAGE.rglob("__init__.py"):
        assert ast.get_docstring(ast.parse(path.read_text("utf-8"))), path


def test_only_the_compiler_knows_numba():
    pattern = re.compile(r"^\s*(from|import) numba", re.MULTILINE)
    users = [path for path in PACKAGE.rglob("*.py") if pattern.search(path.read_text("utf-8"))]
    assert {path.parent.relative_to(PACKAGE).as_posix() for path in users} == {"_jit/compiler"}


def test_no_module_that_a_program_imports_loads_a_compiler():
    code = "import sys; from shrine_ai import *; import shrine_ai.rl; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "shrine_ai._seam.kernels" in loaded
    assert not {"numba", "llvmlite"} & set(loaded)


def test_all_compiled_code_lies_below_the_seam():
    pattern = re.compile(r"^@(inline|routine|primitive|kernel)\b", re.MULTILINE)
    marked = [path for path in PACKAGE.rglob("*.py") if pattern.search(path.read_text("utf-8"))]
    layers = {path.relative_to(PACKAGE).parts[0] for path in marked}
    assert "_core" in layers
    assert {layer for layer in layers if LEVELS[layer] >= LEVELS["_seam"]} == set()


def test_the_handshake_imports_nothing_slow():
    code = "import sys, shrine_ai.__main__, shrine_ai._protocol.stdio; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "shrine_ai._protocol.interpreter" in loaded
    assert not {"numba", "numpy", "click", "msgspec"} & set(loaded)
