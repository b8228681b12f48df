"""Firefox as it is installed, driven through WebDriver BiDi, which it speaks by itself."""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count

_PATIENCE = 90  # seconds
_PREFERENCES = {"ui.prefersReducedMotion": 0, "network.proxy.type": 0}


class Tab:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def text(self, selector):
        return self.evaluate(f"{_query(selector)}.textContent")["value"]

    def wait_for(self, selector):
        deadline = time.monotonic() + _PATIENCE
        while (node := self.evaluate(_query(selector)))["type"] != "node":
            assert time.monotonic() < deadline, f"{selector} never came: {self.errors}"
            time.sleep(0.02)
        return node

    def click(self, selector):
        """With the pointer, so that a covered button would not answer."""
        node = self.wait_for(selector)
        self.evaluate(f"{_query(selector)}.scrollIntoView({{block: 'nearest'}})")
        origin = {"type": "element", "element": {"sharedId": node["sharedId"]}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._act(
            "pointer", move, *({"type": f"pointer{it}", "button": 0} for it in ("Down", "Up"))
        )

    def press(self, key):
        self._act("key", *({"type": f"key{it}", "value": key} for it in ("Down", "Up")))

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def evaluate(self, expression):
        target = {"context": self._context}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(_PATIENCE))).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


def _query(selector):
    return f"document.querySelector({json.dumps(selector)})"


@contextmanager
def firefox_tab(program, profile):
    from websockets.sync.client import connect

    lines = (f"user_pref({json.dumps(name)}, {value});" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program, *flags], **quiet) as process:
        try:
            note, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + _PATIENCE
            while not (note.exists() and note.read_text().rstrip().endswith("}")):
                assert process.poll() is None, "Firefox ended as it started"
                assert time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            port = json.loads(note.read_text())["ws_port"]
            address = f"ws://127.0.0.1:{port}/session"
            with connect(address, proxy=None, open_timeout=_PATIENCE) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
