"""Calling the entry points that write text. Each takes that text first, as `out`."""

import json
import threading
from collections.abc import Callable
from typing import Any

from shrine_ai._base.errors import error_of
from shrine_ai._kernels.game.templates import NO_ROOM as NO_ROOM
from shrine_ai._kernels.game.templates import REFUSED as REFUSED
from shrine_ai._kernels.text.text import TEXT as TEXT
from shrine_ai._seam.loading.entry import Block

_USUAL_ROOM = 1 << 16
_HEAD = TEXT.itemsize
_per_thread = threading.local()  # since kernels run without the GIL


def text_block(text: str | bytes) -> Block:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return Block(TEXT, len(data), len(data).to_bytes(8, "little").ljust(_HEAD, b"\0") + data)


def run(entry: Callable[..., Any], *arguments: Any) -> int:
    """Its result. A refusal is raised, and any other text is dropped. A `str` goes as a text."""
    return _call(entry, _usual_out(), arguments)


def ask(entry: Callable[..., Any], *arguments: Any) -> str:
    """What it writes. It may be called twice, so it must change nothing."""
    out = _usual_out()
    _call(entry, out, arguments)
    if _size(out) > out.room:
        out = Block(TEXT, _size(out))
        _call(entry, out, arguments)
    return written(out)


def ask_json(entry: Callable[..., Any], *arguments: Any) -> Any:
    return json.loads(ask(entry, *arguments))


def written(text: Block) -> str:
    return text.memory[_HEAD : _HEAD + _size(text)].decode(errors="replace")


def _call(entry: Callable[..., Any], out: Block, arguments: tuple[Any, ...]) -> int:
    out.memory[:8] = bytes(8)
    result: int = entry(out, *[text_block(it) if isinstance(it, str) else it for it in arguments])
    if result == REFUSED:
        raise error_of(*written(out).split(" ", 1))
    return result


def _size(text: Block) -> int:
    return int.from_bytes(text.memory[:8], "little")


def _usual_out() -> Block:
    if not hasattr(_per_thread, "out"):
        _per_thread.out = Block(TEXT, _USUAL_ROOM)
    out: Block = _per_thread.out
    return out
