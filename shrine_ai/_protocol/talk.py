"""Python as a host of the protocol's kernels: it brings lines, a clock, memory and threads."""

import mmap
import threading
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from typing import Any

import numpy as np

from shrine_ai._engine.net import Net, nets_of
from shrine_ai._engine.searchers import Searchers, load_search, now
from shrine_ai._protocol.opening import Send, reason_of, saying_if_compiling
from shrine_ai._protocol.options import EVAL_FILE, read_own
from shrine_ai._seam import searching, talking
from shrine_ai._seam.declaring import HASH_MB, THREADS
from shrine_ai._seam.loading.entry import load
from shrine_ai._seam.memory import Block
from shrine_ai._seam.searching import NEWS, WAITING
from shrine_ai._seam.talking import LAST, QUEUED, REPLY_ROOM, TALK
from shrine_ai._seam.texts import TEXT, run, text_block


class Talk:
    """One thread hears the lines, and the caller's obeys them, searches included."""

    _SPEAKER = talking.ENGINE_WITH_FILES

    def __init__(self, handshake: str, send: Send) -> None:
        self._handshake, self._send = handshake, send
        # Mapped, since NumPy would ask for huge pages, and so touch what is hardly ever used.
        self._reply = mmap.mmap(-1, TEXT.itemsize + REPLY_ROOM)
        self._out = np.frombuffer(self._reply, TEXT, 1)[0]
        self._out["room"] = REPLY_ROOM
        self._talk = np.frombuffer(mmap.mmap(-1, TALK.itemsize), TALK)[0]
        talking.open_talk(self._talk, THREADS.most, HASH_MB.most, self._SPEAKER)
        self._settings = self._talk["orders"]["settings"]
        self._nets = nets_of(Net.shipped())
        self._searchers = self._new_searchers()
        self._lock = threading.RLock()  # of the talk, and of its reply
        self._stop = threading.Event()  # of the search under way

    def preload(self) -> None:
        """What another thread may do ahead of `isready`."""
        load_search(self._settings)

    def run(self, lines: Iterable[bytes]) -> None:
        waiting: SimpleQueue[Block | None] = SimpleQueue()
        threading.Thread(target=self._hear, args=(lines, waiting), daemon=True).start()
        while line := waiting.get():
            try:
                self._obey(line)
            except Exception as error:  # such as MemoryError: a match must be able to go on
                self._say(talking.give_up, text_block(reason_of(error)))

    def _hear(self, lines: Iterable[bytes], waiting: SimpleQueue[Block | None]) -> None:
        try:
            for line in map(text_block, lines):
                with self._lock:
                    fate = self._say(talking.hear, line)
                    self._heed()
                if fate == QUEUED:
                    waiting.put(line)
                elif fate == LAST:
                    break
        finally:
            with self._lock:
                talking.hang_up(self._talk)
                self._heed()
            waiting.put(None)

    def _obey(self, line: Block) -> None:
        with self._lock:
            left, reply = self._call(talking.obey, line)
            if left == talking.OWN_OPTION:
                return self._set_own(reply)
            if left in (talking.READY, talking.SEARCH):
                with saying_if_compiling(self._send):
                    self._warm_up()
                    if left == talking.READY:  # a move alone need not wait for the queries
                        load(talking.answer)
            self._print(reply)
            self._stop = threading.Event()
        if left == talking.GREET:
            self._send(self._handshake)
        elif left == talking.ANSWER:
            with saying_if_compiling(self._send):
                self._say(talking.answer, self._nets)
        elif left == talking.RESIZE:
            self._searchers = self._new_searchers()
        elif left == talking.SEARCH:
            self._search()

    def _warm_up(self) -> None:
        self.preload()

    def _set_own(self, told: str) -> None:
        """The net's file is read only when it is named, since it may change or go."""
        _, path = read_own(told, [EVAL_FILE])
        self._nets = nets_of(Net.load(str(path)) if path else Net.shipped())

    def _new_searchers(self) -> Searchers:
        return Searchers(int(self._settings["threads"]), int(self._settings["hash_mb"]))

    def _search(self) -> None:
        searchers, nets, engine = self._searchers, self._nets, self._searchers.memory
        run(searching.begin_search, engine, nets, self._talk["orders"], self._shown["game"], now())
        self._heed()
        for status in searchers.steps(nets):
            if status == NEWS:
                searchers.gather(nets)
                self._say(talking.put_info, engine)
            elif status == WAITING:
                self._stop.wait()
        searchers.gather(nets)
        self._say(talking.end_go, engine)

    @property
    def _shown(self) -> Any:
        """The game that a search is given, with its room."""
        return self._talk["games"][self._talk["shown"]]

    def _heed(self) -> None:
        with self._lock:
            if talking.heed(self._talk, self._searchers.memory):
                self._stop.set()

    def _say(self, entry: Callable[..., Any], *arguments: Any) -> int:
        with self._lock:
            result, reply = self._call(entry, *arguments)
            self._print(reply)
            return result

    def _call(self, entry: Callable[..., Any], *arguments: Any) -> tuple[int, str]:
        self._out["size"] = 0
        result = entry(self._out, self._talk, *arguments)
        reply = self._reply[TEXT.itemsize : TEXT.itemsize + self._out["size"]]
        return result, reply.decode(errors="replace")

    def _print(self, lines: str) -> None:
        if lines:
            self._send(lines.removesuffix("\n"))
