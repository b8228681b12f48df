"""Imports run one way, and the handshake needs none of the slow ones."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import shrine_ai

PACKAGE = Path(__file__).parents[1] / "shrine_ai"
# From the bottom up. Layers that share a line do not import each other.
LAYERS = """
    _base
    _jit
    _kernels
    _seam
    _game
    _engine _explain
    _board
    _coach
    _protocol
    _match _service
    _gui _train _openspiel _rl _bench
    _cli
"""
KERNEL_LAYERS = """
    text
    core
    belief
    nets
    search game
    words batch learning engine
    coach ugi
    library
"""
LEVELS, KERNEL_LEVELS = (
    {name: level for level, line in enumerate(layers.split("\n")) for name in line.split()}
    for layers in (LAYERS, KERNEL_LAYERS)
)


USERS_OF_THE_SEAM = [
    *(
        it
        for it in PACKAGE.rglob("*.py")
        if not {"_jit", "_kernels"} & set(it.parts) and not it.match("_seam/*ing.py")
    ),
    *PACKAGE.parent.glob("c/*"),
    *PACKAGE.parent.glob("tools/**/*.py"),
]


def imported_names(path):
    """Each of the package's names that a file imports, as its parts after `shrine_ai`."""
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
                yield (*shrine_ai._HOMES.get(parts[0], parts[0]).split("."), *parts[1:])


IMPORTS = {
    (path.relative_to(PACKAGE).with_suffix("").parts, name)
    for path in PACKAGE.rglob("*.py")
    if path.parent != PACKAGE or not path.name.startswith("_")
    for name in imported_names(path)
}


def test_a_layer_imports_only_those_below_it():
    crossings = {(file, name[0]) for file, name in IMPORTS if file[0] != name[0] and file[1:]}
    assert (("_game", "game"), "_seam") in crossings
    assert {(file, layer) for file, layer in crossings if LEVELS[layer] >= LEVELS[file[0]]} == set()


def test_a_folder_of_kernels_imports_only_those_below_it():
    crossings = {
        (file[1], name[1])
        for file, name in IMPORTS
        if file[0] == name[0] == "_kernels" and file[1] != name[1]
    }
    assert ("search", "core") in crossings
    assert {pair for pair in crossings if KERNEL_LEVELS[pair[1]] >= KERNEL_LEVELS[pair[0]]} == set()


def test_the_layers_above_the_seam_see_only_the_seam():
    seers = {file[0] for file, name in IMPORTS if name[0] in ("_jit", "_kernels")}
    assert seers == {"_jit", "_kernels", "_seam"}


def test_the_seam_hands_on_only_what_is_used_above_it():
    above = "".join(path.read_text("utf-8") for path in USERS_OF_THE_SEAM)
    unused = set()
    for page in PACKAGE.glob("_seam/*ing.py"):
        tree = ast.parse(page.read_text("utf-8"))
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
        handed_on = {alias.name for node in imports for alias in node.names} - used
        unused |= {(page.stem, it) for it in handed_on if not re.search(rf"\b{it}\b", above)}
    assert unused == set()


def test_no_modules_import_each_other_in_a_circle():
    modules, graph = {file for file, _ in IMPORTS}, defaultdict(set)
    for file, name in IMPORTS:
        graph[file] |= {name, name[:-1]} & modules
    assert ("_game", "game") in TopologicalSorter(graph).static_order()  # which raises on a circle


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
    assert "_block" in used["_game"] & defined["_game"]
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
    assert "shrine_ai._seam.playing" in loaded
    assert not {"numba", "llvmlite"} & set(loaded)


def test_all_compiled_code_lies_below_the_seam():
    pattern = re.compile(r"^@(inline|routine|compact|primitive|kernel)\b", re.MULTILINE)
    marked = [path for path in PACKAGE.rglob("*.py") if pattern.search(path.read_text("utf-8"))]
    layers = {path.relative_to(PACKAGE).parts[0] for path in marked}
    assert layers == {"_jit", "_kernels"}


def test_the_handshake_imports_nothing_slow():
    code = "import sys, shrine_ai.__main__, shrine_ai._protocol.stdio; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "shrine_ai._protocol.opening" in loaded
    assert not {"numba", "numpy", "click", "msgspec"} & set(loaded)
