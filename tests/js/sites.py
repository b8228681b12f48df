"""Hosts for files, and a script that proves the package to work."""

import re
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from shrine_ai import Engine, Game

ROOT = Path(__file__).parents[2]
BIN = ROOT / "js" / "node_modules" / ".bin"
IMPORT = 'import { init, Engine, Game } from "shrine-ai";'
FIRST_MOVE = """
async function firstMove(options) {
  await init(options);
  const engine = new Engine({ hashMb: 4 });
  const { move } = await engine.search(Game.fromPosition("fen seed 7 moves draw"), { nodes: 300 });
  engine.close();
  return move;
}
"""
SHOW = """firstMove(globalThis.options).catch((it) => `${it.code}: ${it.message}`)
  .then((text) => document.body.appendChild(document.createElement("output")).append(text));
"""


def right_move():
    game = Game.from_position("fen seed 7 moves draw")
    return str(Engine(hash_mb=4).search(game, nodes=300).move)


def run(folder, *command, text=""):
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def write_app(folder):
    """A page that shows the first move, for a bundler."""
    (folder / "index.html").write_text('<body><script type="module" src="./app.js"></script>')
    (folder / "app.js").write_text(IMPORT + FIRST_MOVE + SHOW)


def shown(page, url):
    page.goto(url)
    return page.text_content("output")


class Files(SimpleHTTPRequestHandler):
    """As a CDN serves them, with a content security policy if one is given."""

    def __init__(self, *given, policy, **options):
        self.policy = policy
        super().__init__(*given, **options)

    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        if self.policy:
            self.send_header("Content-Security-Policy", self.policy)
        super().end_headers()


@contextmanager
def serving(folder, policy=None):
    handler = partial(Files, directory=folder, policy=policy)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def started(folder, *command):
    """A server that prints its address."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if "127.0.0.1" in line)
            yield re.search(r"http\S+", re.sub(r"\x1b\[\d+m", "", line))[0]
        finally:
            server.terminate()
