import queue
import subprocess
import sys
import threading

import pytest

PATIENCE = 600  # seconds; only a hang takes so long, even with a cold cache on a busy machine


class Conversation:
    """The real engine, behind pipes."""

    def __init__(self):
        pipe = subprocess.PIPE
        command = [sys.executable, "-m", "shrine_ai"]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line.decode().rstrip("\n"))
        self._lines.put(None)

    def send(self, *commands):
        """Sends all the commands in one write."""
        lines = (each if isinstance(each, bytes) else each.encode() for each in commands)
        self.process.stdin.write(b"".join(line + b"\n" for line in lines))
        self.process.stdin.flush()

    def until(self, start):
        """The lines up to the first that starts with `start`; with None, up to the end."""
        lines = []
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            if not line.startswith("info string compiling"):
                lines.append(line)
                if start and line.startswith(start):
                    return lines
        assert start is None, self.process.stderr.read()
        return lines

    def replies(self, *commands):
        """All that the commands print. `ugi` waits its turn, so its reply marks the end."""
        self.send(*commands, "ugi")
        lines = self.until("id name")[:-1]
        self.until("ugiok")
        return lines

    def finish(self):
        """Ends the input, checks that the engine leaves cleanly, and returns its last lines."""
        self.process.stdin.close()
        lines = self.until(None)
        assert (self.process.wait(PATIENCE), self.process.stderr.read()) == (0, b"")
        return lines

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.process.stderr.close()


@pytest.fixture
def new_engine():
    with Conversation() as conversation:
        yield conversation


@pytest.fixture(scope="session")
def shared_engine():
    with Conversation() as conversation:
        conversation.send("ugi")
        declared = [line.split() for line in conversation.until("ugiok") if " default " in line]
        yield conversation, [f"setoption name {words[2]} value {words[6]}" for words in declared]
        assert conversation.finish() == []


@pytest.fixture
def engine(shared_engine):
    """One process for many tests, each of which finds it ready, with default options."""
    conversation, defaults = shared_engine
    assert conversation.replies(*defaults, "uginewgame", "isready") == ["readyok"]
    yield conversation
    conversation.send("stop", "help")
    conversation.until("To play a game")
