"""A conversation with the real `shrine-ai serve`."""

import json
import queue
import subprocess
import sys
import threading
from pathlib import Path

from jsonschema import Draft202012Validator

PROTOCOL = Path(__file__).parents[2] / "protocol"
PATIENCE = 600  # seconds; only a hang takes so long
CHOICE = "fen seed 0 moves draw"


def closed(part):
    """The published schema leaves room for later keys. Today's replies may have no others."""
    return {"additionalProperties": False} | part if {"type", "properties"} <= set(part) else part


SCHEMA = json.loads((PROTOCOL / "service.schema.json").read_text("utf-8"), object_hook=closed)
REQUEST, REPLY = (
    Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]})
    for name in ("request", "reply")
)


class Talk:
    """The real service, behind pipes. Every reply is checked against the schema."""

    def __init__(self, *flags):
        command = [sys.executable, "-m", "shrine_ai", "serve", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")

    def write(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def send(self, **request):
        self.write(json.dumps(request).encode())

    def receive(self):
        (line,) = self._lines.get(timeout=PATIENCE).decode().splitlines()
        REPLY.validate(reply := json.loads(line))
        return reply

    def replies(self, number):
        return {reply["id"]: reply for reply in (self.receive() for _ in range(number))}

    def ask(self, op, position=CHOICE, **request):
        """Player 1 asks, unless another is named."""
        who = {} if op == "review" else {"player": 1}
        self.send(id="q", op=op, position=position, **who | request)
        return self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.stdin.close()
        self.process.wait()
