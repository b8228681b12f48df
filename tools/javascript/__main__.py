"""Writes js/src/generated, which `npm run build` makes into the package."""

import hashlib
import json
import shutil
import zlib
from base64 import b64encode
from typing import Any

from shrine_ai._kernels.belief.knowledge import KNOWLEDGE
from shrine_ai._kernels.belief.odds import ODDS
from shrine_ai._kernels.core.dealing import DEAL
from shrine_ai._kernels.core.events import WATCHED_STATE
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.core.setup import SETUP
from shrine_ai._kernels.core.state import RULES, STATE
from shrine_ai._kernels.core.tracing import EVENT
from shrine_ai._kernels.search.interface import FINDINGS, TASK
from tools import ROOT
from tools.javascript import bindings, net_blob, tables, wasm

_FOLDER = ROOT / "js" / "src" / "generated"
_RECORDS = {
    **{"CoreRules": RULES, "State": STATE, "WatchedState": WATCHED_STATE, "Setup": SETUP},
    **{"Deal": DEAL, "Knowledge": KNOWLEDGE, "MoveList": MOVE_LIST, "EventRow": EVENT},
    **{"Odds": ODDS, "Task": TASK, "Findings": FINDINGS},
}


def _stamped(content: bytes) -> tuple[bytes, dict[str, object]]:
    """A file ends with its digest, so that one from another release is known for what it is.

    To WebAssembly that end is a custom section, with the digest for its name.
    """
    digest = hashlib.sha256(content).hexdigest()[:16]
    whole = content + bytes([0, len(digest) + 1, len(digest)]) + digest.encode()
    return whole, {"size": len(whole), "stamp": digest}


def _exported(values: dict[str, Any]) -> str:
    return "\n".join(f"export const {name} = {json.dumps(it)};" for name, it in values.items())


def main() -> None:
    module, module_marks = _stamped(wasm.wasm_module())
    net, net_marks = _stamped(net_blob.packed_net())
    build = {
        "FILES": {"shrine.wasm": module_marks, "net.bin": net_marks},
        "STAMP": module_marks["stamp"],
        "NET_SIZES": net_blob.record_sizes(),
    }
    carried = {"WASM": zlib.compress(module, 9), "NET": net}
    sources = {
        "constants": tables.constants({}),
        "build": _exported(build),
        "carried": _exported({name: b64encode(it).decode() for name, it in carried.items()}),
        "english": tables.english(),
        "records": bindings.records(_RECORDS),
        "kernels": bindings.kernels(wasm.ENTRIES),
    }
    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir()
    (_FOLDER / "shrine.wasm").write_bytes(module)
    (_FOLDER / "net.bin").write_bytes(net)
    for name, text in sources.items():
        (_FOLDER / f"{name}.ts").write_text(f"// Made by tools/javascript.\n{text}\n", "utf-8")


if __name__ == "__main__":
    main()
