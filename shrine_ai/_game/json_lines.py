"""Reading JSON Lines as people keep them: a value may be indented over many lines, and the last
may have been cut off while it was being written."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO, Any

MAX_BYTES = 1 << 24  # of one value
MAX_LINES = 500_000  # of one value; a game to the default turn limit has a few thousand

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_NEXT_VALUE = re.compile(rb'\n(?:\{|[ \t]++\{"version")')
# What is left where the parser stops, if the cut fell inside a word, a number or an escape.
_CUT_TOKEN = re.compile(r"|t|tru?|f|fa|fals?|n|nul?|[-.]|[eE][-+]?|\\?u[0-9a-fA-F]{0,4}")


class JsonLineError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class CutValueError(JsonLineError):
    """The stream ends in what may be the start of a value."""

    def __init__(self, error: JsonLineError, first: int, start: bytes, length: int) -> None:
        super().__init__(error.line, str(error))
        self.first = first  # the line on which it begins
        self.start = start  # its text, without padding
        self.length = length  # in bytes, to the end of the stream


def scan_values(stream: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """Yields each value with the number of its first line, and reads no further than its last."""
    lines = enumerate(_lines(stream), 1)
    for first, line in lines:
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise JsonLineError(first, "the text is UTF-16; save it as UTF-8")
        if len(line) > MAX_BYTES or line.removeprefix(codecs.BOM_UTF8).strip():
            yield first, _read_value(first, line, lines)


def parse(text: bytes, first: int = 1) -> Any:
    """`first` is the number of the text's first line."""
    try:
        return json.loads(text.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = first + error.object.count(b"\n", 0, error.start)
        raise JsonLineError(line, "not UTF-8 text") from None
    except json.JSONDecodeError as error:
        cause = f"not JSON ({error.msg}: column {error.colno})"
        raise JsonLineError(first + error.lineno - 1, cause) from None
    except (ValueError, RecursionError):
        raise JsonLineError(first, "JSON that is too large or too deeply nested") from None


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Ended by LF, CRLF or CR. A lone CR becomes LF, so that each line keeps its length."""
    rest = b""
    while chunk := stream.readline(MAX_BYTES + 1):
        *lines, rest = (rest + chunk).splitlines(keepends=True)
        yield from (line[:-1] + b"\n" for line in lines)
        if rest.endswith(b"\n") or len(rest) > MAX_BYTES:
            yield rest
            rest = b""
    if rest:
        yield rest


def _read_value(first: int, line: bytes, lines: Iterator[tuple[int, bytes]]) -> Any:
    """Takes lines until the brackets close."""
    text, depth, number = bytearray(), 0, first
    while line:
        text += line
        if len(text) > MAX_BYTES or number - first >= MAX_LINES:
            _refuse_interrupted(bytes(text), first)
            limit = f"{MAX_BYTES} bytes" if len(text) > MAX_BYTES else f"{MAX_LINES} lines"
            raise JsonLineError(first, f"longer than {limit}")
        bare = _STRING.sub(b"", line) if b'"' in line else line
        closed = bare.count(b"}") + bare.count(b"]")
        depth += bare.count(b"{") + bare.count(b"[") - closed
        if closed and depth <= 0:
            return parse(bytes(text).strip(), first)
        number, line = next(lines, (number, b""))
    return _read_tail(bytes(text), first)


def _read_tail(text: bytes, first: int) -> Any:
    """Text whose brackets are still open when the stream ends."""
    _refuse_interrupted(text, first)
    try:
        return parse(text.strip(), first)
    except JsonLineError as error:
        # A power cut may pad the text with NULs. Any other damage could hide whole values.
        start = text.removeprefix(codecs.BOM_UTF8).rstrip(b"\0 \t\r\n").lstrip()
        if _is_start_of_json(start):
            raise CutValueError(error, first, start, len(text)) from None
        raise


def _refuse_interrupted(text: bytes, first: int) -> None:
    """A value that breaks off where another begins is at fault, and not the one that follows."""
    if following := _NEXT_VALUE.search(text):
        parse(text[: following.start()].strip(), first)
        raise JsonLineError(first, "not a JSON object")


def _is_start_of_json(text: bytes) -> bool:
    try:
        json.loads(text.decode(errors="replace"))  # the cut may fall inside a letter
    except json.JSONDecodeError as error:
        unterminated = error.msg.startswith("Unterminated string")
        return unterminated or bool(_CUT_TOKEN.fullmatch(error.doc, error.pos))
    except (ValueError, RecursionError):
        pass
    return False
