"""No error of `serve` quotes a seed, wherever a request has it."""

import json

import pytest
from gui_support import finished_record
from hypothesis import Phase, given, settings
from seed_support import dealt_positions, spoilt
from service_support import CHOICE

from shrine_ai import Rules
from shrine_ai._service.requests import OPS
from shrine_ai._service.service import Service

GAME = {"position": CHOICE, "rules": {"Heal": "pair", "TurnLimit": 9}, "player": 1}
RECORD = json.loads(finished_record(1, Rules(turn_limit=1)).to_line())
RECORD["verdict"] = {"result": "p1win", "turn": 1}
SOUND = {
    "ping": {},
    "state": GAME | {"names": ["Ada", "Bob"]},
    "search": GAME | {"nodes": 1, "moves": ["pass"]},
    "compare": GAME | {"move": "pass", "better": "attack:7b,5b"},
    "odds": GAME,
    "why": GAME | {"cards": ["7b"]},
    "review": {"record": RECORD, "nodes": 1},
    "cancel": {"target": 0},
}


def replies(requests):
    written = []
    service = Service(written.append, threads=1, queue=1000, hash_mb=1)
    service.run((json.dumps(request).encode(), False) for request in requests)
    return list(map(json.loads, written))


@pytest.mark.parametrize("op", OPS)
@settings(max_examples=4, phases=[Phase.generate], deadline=None, derandomize=True)
@given(dealt_positions())
def test_a_dealt_position_in_any_key_or_value_is_not_quoted(op, dealt):
    text, digits = dealt
    sound = dict.fromkeys(OPS[op].__struct_fields__) | {"op": op, "id": 0} | SOUND[op]
    requests = [
        it | {"id": number} if isinstance(it, dict) and it.get("id") == 0 else it
        for number, it in enumerate([sound, *spoilt(sound, text)])
    ]
    answers = replies(requests)
    assert not [
        it for it in answers if digits in it.get("error", "") or it.get("code") == "internal"
    ]
    assert [it.get("error") for it in answers if it["id"] == 0] == [None]
    assert sum("error" in it for it in answers) > len(requests) / 2


def test_nor_is_one_that_is_used_twice_as_an_id():
    endless = GAME | {"op": "search", "infinite": True, "id": "fen seed 86421"}
    assert (
        replies([endless, endless])[0]["error"] == "that id belongs to a request that is under way"
    )
