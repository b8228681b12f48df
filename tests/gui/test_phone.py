"""The parts of `play --phone`. test_two_networks.py has the whole."""

import hashlib

import ifaddr
import pytest
from click.testing import CliRunner

from shrine_ai import ShrineError
from shrine_ai._cli import cli
from shrine_ai._gui.web.guards import admit_phones
from shrine_ai._gui.web.phone import local_addresses

LAPTOP = "192.168.77.2"
FROM_A_PHONE = {
    "base_url": f"http://{LAPTOP}:7474",
    "environ_base": {"REMOTE_ADDR": "192.168.77.9"},
}


def having(monkeypatch, *addresses):
    adapter = ifaddr.Adapter("any", "any", [ifaddr.IP(it, 24, "any") for it in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])


def test_the_likeliest_local_address_comes_first_and_no_public_one_at_all(monkeypatch):
    others = "127.0.0.1", "203.0.113.5", "169.254.3.3", ("fe80::1", 0, 2)
    having(monkeypatch, "172.17.0.1", "10.8.0.6", "192.168.122.1", LAPTOP, *others)
    assert local_addresses() == [LAPTOP, "10.8.0.6", "192.168.122.1", "172.17.0.1"]
    having(monkeypatch, *others)
    with pytest.raises(ShrineError, match="no address"):
        local_addresses()


def test_the_terminal_has_no_page_for_a_phone():
    result = CliRunner().invoke(cli, ["play", "--phone", "--terminal"])
    assert (result.exit_code, "cannot go with --terminal" in result.output) == (2, True)


def test_no_route_answers_another_machine_without_the_secret(app, client):
    paths = {rule.rule.replace("<", "").replace(">", "") for rule in app.url_map.iter_rules()}
    for is_open in False, True:
        if is_open:
            admit_phones(app, [LAPTOP])
        for path in paths:
            for method, query in ("GET", ""), ("POST", "?secret="), ("OPTIONS", "?secret=é"):
                assert client.open(path + query, method=method, **FROM_A_PHONE).status_code == 403


def test_the_secret_lets_a_phone_in_until_the_next_start_but_no_other_site(app, client):
    def status(**headers):
        return client.get("/api/game", headers=headers, **FROM_A_PHONE).status_code

    query = admit_phones(app, [LAPTOP])
    assert client.get(f"/{query}", **FROM_A_PHONE).location == "/"
    assert (status(), status(Origin="http://192.168.77.9")) == (200, 403)
    assert admit_phones(app, [LAPTOP]) != query
    assert status() == client.get(f"/{query}", **FROM_A_PHONE).status_code == 403


def test_the_page_s_own_hash_is_sha256(visit):
    texts = ["", "é♠", *("7" * length for length in (1, 39, 55, 56, 63, 64, 200))]
    script = "async (texts) => texts.map((await import('/static/js/sha256.js')).sha256)"
    expected = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert visit().evaluate(script, texts) == expected
