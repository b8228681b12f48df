"""No error of the table's routes quotes a seed, wherever a request has it."""

import json
import re
from urllib.parse import quote

from board_support import TABLE
from gui_support import finished_record
from hypothesis import HealthCheck, Phase, given, settings
from seed_support import dealt_positions, spoilt

from shrine_ai import Rules
from shrine_ai._game import json_fields
from shrine_ai._gui.web import requests

RULES = {"Heal": "pair", "TurnLimit": 9}
NOTES = {"version": 3, "named": [], "later": ["pass p1 action"], "undo": [[0, 1, [], None]]}
VIEW = "fen hand1 5b,4b hand2 ? shrine1 3b shrine2 9r moves draw +8r"
# What a key holds while another is spoilt, so that the request gets as far as it can.
SOUND = {
    "position": VIEW,
    "rules": RULES,
    "notes": NOTES,
    "to": {"position": TABLE, "rules": RULES},
    "item": "pass",
    "move": "pass",
    "better": "pass",
    "cards": "5b",
    "accept": False,
}
QUERY_KEYS = ("id", "revision", "game", "item", "seat", "level", "cards", "move", "better")
RECORD = json.loads(finished_record(1, Rules(turn_limit=1)).to_line())


def routes(app, text):
    """Each method and path, with the text for whatever a path may name."""
    for rule in app.url_map.iter_rules():
        choices = re.search(r"<any\((.*)\):\w+>", rule.rule)
        for choice in choices[1].split(", ") if choices else [""]:
            path = re.sub(r"<int:\w+>", "1", re.sub("<any.*?>", choice, rule.rule))
            for method in rule.methods & {"GET", "POST"}:
                yield method, re.sub("<.*?>", quote(text), path)


@settings(
    max_examples=2,
    phases=[Phase.generate],
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
@given(dealt=dealt_positions())
def test_a_dealt_position_in_any_key_or_value_is_not_quoted(app, client, host, monkeypatch, dealt):
    (text, digits), schemas, errors = dealt, [], []

    def noting(fields, schema, refusal):
        schemas.append(schema)
        return json_fields.checked(fields, schema, refusal)

    def send(method, path, **parts):
        answer = client.open(path, method=method, **parts)
        assert answer.status_code != 500, (path, parts)
        if answer.status_code >= 400:
            assert digits not in answer.text, (path, parts)
            errors.append(answer.text)

    monkeypatch.setattr(requests, "checked", noting)
    for method, path in routes(app, text):
        schemas.clear()
        send(method, path, json={})
        if schemas:  # the route reads these keys
            known = SOUND | {"revision": host.revision}
            sound = {key: known.get(key) for key in schemas[0].__struct_fields__}
            for body in spoilt(sound, text):
                send(method, path, json=body)
            send(method, path, data=text, content_type="application/json")
            continue
        query = {"revision": host.revision, "move": "pass", "better": "pass"}
        for key in (*QUERY_KEYS, text):
            send(
                method,
                path,
                query_string=query | {key: text},
                json=RECORD if "game/" in path else 0,
            )
    for record in spoilt(RECORD, text):
        send("POST", "/api/opened", json=record)
    for header in "Host", "Origin", "Content-Type":
        send("POST", "/api/board", headers={header: " ".join(text.split())}, data="{}")
    assert len(set(errors)) > 50
