"""A real table in Chromium, for the scripts that play at it."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

SETTLED = '#dock:is([data-state="you"], [data-state="none"])'
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)


@contextmanager
def served_table(browser: Browser, flags: str, **page_options: Any) -> Iterator[Page]:
    """Runs `shrine-ai play FLAGS` on an empty folder of games, and opens its page."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "shrine_ai", "play", "--no-browser", "--port=0"]
        command += [*flags.split(), "--games-dir", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                page = browser.new_page(**page_options)
                page.set_default_timeout(300_000)
                assert server.stdout
                page.goto(re.findall(r"http\S+", server.stdout.readline())[0])
                page.wait_for_selector(SETTLED)
                yield page
                page.close()
            finally:
                server.terminate()


def state_of(page: Page) -> dict[str, Any]:
    """The game, once the player is to move or it is over."""
    page.wait_for_selector(SETTLED)
    state: dict[str, Any] = page.evaluate("async () => (await fetch('/api/game')).json()")
    return state
