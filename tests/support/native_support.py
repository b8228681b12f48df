"""The built C library, as a binding with no compiler calls it; and what any build must do."""

import ctypes
import json
import subprocess
import sys
from pathlib import Path

from service_support import REPLY

from shrine_ai import __version__

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"


def unpacked(system):
    folder = ROOT / "build" / "native" / f"shrine-{__version__}-{system}"
    assert folder.exists(), "run `make native` first"
    return folder


def output_of(*command, typed="", **options):
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout


def expect_a_whole_game(output):
    *moves, state = output.splitlines()
    assert json.loads(state)["result"] in ("p1win", "p2win", "draw")
    assert sum(move.startswith("Hint: ") for move in moves) > 10


def expect_an_engine(*command, **options):
    """With the one signature, and passing the check."""
    pinned = (ROOT / "tests/bench/test_safe_build.py").read_text("utf-8")
    figures = json.loads(output_of(*command, "bench", **options))
    assert f"SIGNATURE = {figures['signature']} " in pinned
    patience = "--timeout", "300", "--start-timeout", "300"
    check = [sys.executable, "-m", "shrine_ai", "check", subprocess.list2cmdline(command)]
    output_of(*check, *patience, **options)
    return figures["build"]


class RefusedError(Exception):
    pass


class Library:
    """Its functions, without `shrine_`. Text is `str`, and every answer must pass the schema."""

    def __init__(self):
        self._code = ctypes.CDLL(str(unpacked("linux-x86_64") / "lib" / "libshrine.so"))
        self._buffer = ctypes.create_string_buffer(1 << 22)

    def call(self, name, *arguments, returns=ctypes.c_int32):
        function = self._code[f"shrine_{name}"]
        function.restype = returns
        return function(*(it.encode() if isinstance(it, str) else it for it in arguments))

    def new(self, name, *arguments):
        handle = self.call(f"{name}_new", *arguments, self._buffer, returns=ctypes.c_void_p)
        self._check(handle is not None)
        return ctypes.c_void_p(handle)

    def change(self, name, *arguments):
        self._check(self.call(name, *arguments, self._buffer) == 0)

    def text(self, name, *arguments):
        length = self.call(name, *arguments, self._buffer, len(self._buffer))
        self._check(length >= 0)
        assert len(self._buffer.value) == length
        return self._buffer.value.decode()

    def ask(self, name, *arguments):
        REPLY.validate(reply := json.loads(self.text(name, *arguments)))
        return reply

    def think(self, name, *arguments):
        search = self.new(name, *arguments)
        while self.call("search_step", search, ctypes.c_double(2)):
            pass
        reply = self.ask("search_result", search)
        self.call("search_free", search)
        return reply

    def _check(self, is_well):
        if not is_well:
            REPLY.validate(error := json.loads(self._buffer.value))
            raise RefusedError(error["code"], error["error"])
