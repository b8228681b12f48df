"""Writes js/src/generated, which `npm run build` makes into the package."""

import hashlib
import json
import shutil
import zlib
from base64 import b64encode

from tools import ROOT
from tools.javascript import bindings, net_blob, wasm
from tools.javascript.constants import constants, exported, names
from tools.javascript.replies import replies

_FOLDER = ROOT / "js" / "src" / "generated"
_LANGUAGES = ROOT / "shrine_ai" / "_explain"


def _stamped(content: bytes) -> tuple[bytes, dict[str, object]]:
    """A file ends with its digest, so that one from another release is known for what it is.

    To WebAssembly that end is a custom section, with the digest for its name.
    """
    digest = hashlib.sha256(content).hexdigest()[:16]
    whole = content + bytes([0, len(digest) + 1, len(digest)]) + digest.encode()
    return whole, {"size": len(whole), "stamp": digest}


def _languages() -> dict[str, str]:
    files = {it.stem: json.loads(it.read_bytes()) for it in sorted(_LANGUAGES.rglob("*.json"))}
    return {name: json.dumps(it, ensure_ascii=False) for name, it in files.items()}


def main() -> None:
    module, module_marks = _stamped(wasm.wasm_module())
    net, net_marks = _stamped(net_blob.packed_net())
    build = {
        "FILES": {"shrine.wasm": module_marks, "net.bin": net_marks},
        "STAMP": module_marks["stamp"],
        "NET_SPANS": net_blob.record_spans(),
    }
    packed = {"WASM": zlib.compress(module, 9), "NET": net}
    carried = {name: b64encode(it).decode() for name, it in packed.items()}
    sources = {
        "constants": exported(constants() | build),
        "carried": exported(carried | {"LANGUAGES": _languages()}),
        "names": f"{names()}\n{replies()}",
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
