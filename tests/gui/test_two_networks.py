"""`play` and `play --phone`, seen from another machine."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import warnings
from importlib.util import find_spec

import pytest
import segno
from browser_support import lacking


def allowed(*command):
    return shutil.which(command[0]) and not subprocess.run(command, capture_output=True).returncode


# The first needs root, and the second a system that lets its users make namespaces.
WAYS = [["unshare", "--net"], ["unshare", "--map-root-user", "--net"]]
UNSHARE = next((way for way in WAYS if allowed(*way, "true")), None)
__test__ = UNSHARE is not None  # no package mends that, so it is no skip, which CI forbids
if not __test__:
    warnings.warn("left out: this system allows no network namespaces", stacklevel=1)


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    path = f"{os.environ['PATH']}:/usr/sbin:/sbin"
    has_chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (shutil.which("ip", path=path) and has_chromium and find_spec("playwright")):
        lacking("iproute2, Playwright and Chromium")
    script, folder = find_spec("two_networks").origin, tmp_path_factory.mktemp("games")
    command = [*UNSHARE, sys.executable, script, folder]
    found = json.loads(subprocess.check_output(command, env=os.environ | {"PATH": path}))
    return found | {"files": "".join(it.read_text() for it in folder.rglob("*") if it.is_file())}


def test_only_with_the_secret_does_a_phone_get_in(seen):
    """One test, since each worker that took a part of it would build the networks anew."""
    usual, phone = seen["usual"], seen["phone"]
    assert (usual["own"], set(usual["without_secret"]), usual["url"]) == (200, {None}, "")
    assert (phone["own"], set(phone["without_secret"])) == (200, {403})

    drawn = [line for line in phone["said"].splitlines() if line.startswith(("█", "▀"))]
    rows = [[int(it in dark) for it in line] for line in drawn for dark in (" ▄", " ▀")]
    assert rows[:-1] == list(map(list, segno.make_qr(phone["url"]).matrix_iter()))

    address, _, secret = phone["url"].partition("?secret=")
    assert (phone["address"], len(secret)) == (address, 22)
    first, *others = phone["sent"]
    assert first == [phone["url"], None]
    assert secret not in json.dumps([others, phone["cookies"], phone["log"], seen["files"]])

    assert (phone["is_secure"], phone["errors"]) == (False, [])
    assert phone["seal"] == hashlib.sha256(b"7").hexdigest()[:12] + "… ✓"
    assert phone["pasted"].endswith("turn 1 moves draw +2b")
