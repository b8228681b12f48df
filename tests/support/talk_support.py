"""The protocol's kernels and the orders' parser, driven as a host that reads no records would.

`check_talk` and `check_orders` take any bytes, so a fuzzer can feed them too.
"""

import re
from collections import deque
from functools import cache

from shrine_ai import Game, Net, ShrineError
from shrine_ai._engine.net import nets_of
from shrine_ai._engine.searchers import Searchers, step_by
from shrine_ai._game.game import block_of
from shrine_ai._seam import searching, talking
from shrine_ai._seam.memory import Block, new_record
from shrine_ai._seam.texts import TEXT, ask_json, run, text_block, written

MOST_STEPS = 3  # of a search, after which it is told to stop
REPLY = re.compile(
    r"(id|option|response|bestmove|info (nodes|string error:))( .+)?|ugiok|readyok"
    r"|(Player \d|Turn \d+\.|Commands:|For example:|To play| ).*|"
)


@cache
def _engine(threads, hash_mb):
    return Searchers(threads, hash_mb).memory


@cache
def _out():
    return Block(TEXT, talking.REPLY_ROOM)


class Host:
    """One thread, and a clock that a step moves on by a millisecond."""

    def __init__(self):
        self.talk, self.nets = new_record(talking.TALK), nets_of(Net.shipped())
        self.engine, self.printed = _engine(1, 32), []
        talking.open_talk(self.talk, 1, 32, talking.ENGINE_ONLY)

    def replies(self, *lines):
        """To lines that all arrive at once."""
        self.printed = []
        texts = deque(text for text in map(text_block, lines) if self._hear(text) == talking.QUEUED)
        while texts:
            left = self._say(talking.obey, texts.popleft())
            if left == talking.GREET:
                self._say(talking.greet, text_block("Test"))
            elif left == talking.ANSWER:
                self._say(talking.answer, self.nets)
            elif left == talking.RESIZE:
                self._say(talking.give_up, text_block("no memory"))
            elif left == talking.SEARCH:
                self._search()
        return self.printed

    def _hear(self, text):
        return self._say(talking.hear, text)

    def _search(self):
        assert self._say(talking.begin_go, self.engine, self.nets, 0.0) == 1
        for now in range(MOST_STEPS + 1):
            if now == MOST_STEPS:
                self._hear(text_block("stop"))
            talking.heed(self.talk, self.engine)
            status = step_by(self.engine["has_net"])(self.engine, self.nets, 0, now, 1.0, 1e9)
        assert status == searching.ENDED
        searching.gather_findings(self.engine, self.nets, now)
        self._say(talking.end_go, self.engine)

    def _say(self, entry, *arguments):
        _out().memory[:8] = bytes(8)
        result, text = entry(_out(), self.talk, *arguments), written(_out())
        assert text.endswith("\n") or not text
        self.printed += text.split("\n")[:-1]
        return result


def check_talk(data):
    """Every reply is one of the protocol's, nobody is left waiting, and the engine lives on."""
    host, lines = Host(), data.split(b"\n")
    replies = host.replies("position startpos moves draw", *lines)
    assert [line for line in replies if not (line.isprintable() and REPLY.fullmatch(line))] == []
    if data.isascii():
        asked = [(line.decode().lower().split() or [""])[0] for line in lines]
        answered = [line.partition(" ")[0] for line in replies]
        for command, reply in ("go", "bestmove"), ("query", "response"), ("isready", "readyok"):
            assert asked.count(command) == answered.count(reply)
    assert host.replies("position startpos", "query moves") == ["response draw"]


def check_orders(data):
    """They are refused in a short line, or give a legal move."""
    orders, nets = new_record(searching.ORDERS), nets_of(Net.shipped())
    view = Game.from_position("startpos moves draw").view(1)
    refusal = ""
    try:
        room = run(searching.parse_orders, orders, text_block(data))
        assert room == searching.room_for(*orders["settings"][["threads", "hash_mb"]].tolist())
        orders["settings"]["threads"] = orders["settings"]["hash_mb"] = 1
        run(searching.begin_search, _engine(1, 1), nets, orders, block_of(view), 0.0)
    except ShrineError as error:
        refusal = str(error)
    if refusal:
        assert refusal.isprintable()
        assert len(refusal) < 400
        return None
    step_by(_engine(1, 1)["has_net"])(_engine(1, 1), nets, 0, 0.0, 0.0, 1e9)
    searching.gather_findings(_engine(1, 1), nets, 1.0)
    assert ask_json(searching.put_findings, _engine(1, 1))["move"] in map(str, view.legal_moves())
    return orders
