"""A laptop and a phone, each in a network namespace, with one cable between them.

Run it in a new namespace, with a folder for the games. It prints what both saw, as JSON.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from board_support import TABLE
from browser_support import PHONE, QUIET, SETTLED, tool

LAPTOP = "192.168.77.2"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


def status(address, path, method="GET", **headers):
    connection = HTTPConnection(address, 7474)
    try:
        connection.request(method, path, headers=headers)
    except ConnectionRefusedError:
        return None
    return connection.getresponse().status


def laptop(folder):
    with subprocess.Popen(["unshare", "--net", sys.executable, __file__], **PIPES) as other:
        other.stdout.readline()  # it has its namespace

        def ask_phone(*request):
            print(json.dumps(request), file=other.stdin, flush=True)
            return json.loads(other.stdout.readline())

        ip(
            "link set lo up",
            f"link add name wifi type veth peer name phone netns {other.pid}",
            f"address add {LAPTOP}/24 dev wifi",
            "link set wifi up",
        )
        seen = {}
        for name, flags in ("usual", []), ("phone", ["--phone"]):
            play = ["play", "--no-browser", "--seed=7", f"--games-dir={folder}", *flags]
            command = [sys.executable, "-m", "shrine_ai", *play]
            with subprocess.Popen(command, stderr=subprocess.PIPE, **PIPES) as table:
                try:
                    said = ""
                    while "The table is at" not in said:
                        said += table.stdout.readline() or sys.exit(table.stderr.read())
                    url = re.search(rf"http://{LAPTOP}\S+|$", said)[0]
                    own = status("127.0.0.1", "/api/game")
                    seen[name] = {"said": said, "url": url, "own": own} | ask_phone(url)
                finally:
                    table.terminate()
                seen[name]["log"] = "".join(table.communicate())
    print(json.dumps(seen))


def phone():
    print(flush=True)
    for line in sys.stdin:
        [url] = json.loads(line)
        ip("link set lo up", "address replace 192.168.77.9/24 dev phone", "link set phone up")
        posing = {"Host": "127.0.0.1:7474", "X-Forwarded-For": "127.0.0.1"}
        unasked = [
            *(status(LAPTOP, it) for it in ("/", "/api/game", "/static/js/main.js", "/nothing")),
            status(LAPTOP, "/api/game/new", "POST"),
            status(LAPTOP, "/api/game", **posing),
            status(LAPTOP, f"/?{urlsplit(url).query[:-1]}"),
        ]
        print(json.dumps({"without_secret": unasked} | (browse(url) if url else {})), flush=True)


def browse(url):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page, sent, errors = browser.new_page(reduced_motion="reduce", **PHONE), [], []
        page.set_default_timeout(120_000)
        page.add_init_script("localStorage['shrine-settings'] = '{\"hasteMs\": 0}'")
        page.on("request", lambda it: sent.append([it.url, it.headers.get("referer")]))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(url)
        page.wait_for_selector(SETTLED)
        seen = page.evaluate("({ is_secure: isSecureContext, cookies: document.cookie })")
        tool(page, "resign")
        page.click("#confirm-resign")
        page.wait_for_selector("#review-game")
        seen |= {"address": page.url, "seal": page.text_content("#seal")}

        page.goto(f"{page.url}#{urlencode({'position': f'{TABLE} moves draw'})}")
        page.tap('#palette [data-key="2b"]')
        page.wait_for_selector('#dock[data-revision$="+2b"]')
        tool(page, "copy")
        tool(page, "analyse")
        page.click("#pasted")
        page.keyboard.press("Control+V")
        return seen | {"pasted": page.input_value("#pasted"), "sent": sent, "errors": errors}


if __name__ == "__main__":
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[name]  # no proxy is in these networks
    laptop(sys.argv[1]) if sys.argv[1:] else phone()
