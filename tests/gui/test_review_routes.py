"""The routes of reviews."""

import json
from dataclasses import replace

import pytest
from gui_support import finished_record

from shrine_ai import Rules

SHORT = Rules(turn_limit=6)


def test_a_windows_file_is_reviewed_like_a_clean_one(client):
    clean = finished_record(1, SHORT).to_line() + finished_record(2, SHORT).to_line()
    windows = "\ufeff\r\n" + clean.replace("\n", "\r\n\r\n")
    answers = [client.post("/api/review?game=2", data=text).text for text in (clean, windows)]
    assert answers[0].splitlines()[-1] == answers[1].splitlines()[-1]
    *progress, last = map(json.loads, answers[0].splitlines())
    assert progress[-1] == {"progress": 1}
    assert len(last["tables"]) == len(last["review"]["moves"]) + 1
    assert len(client.post("/api/records", data=windows).json["games"]) == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda record: {"position": record.position.replace("draw", "take", 1)}, "illegal"),
        (lambda record: {"position": record.game().position(1)}, "hides cards"),
        (lambda record: {"result": "p1win", "end": "shrine"}, "the moves give draw"),
        (lambda record: {"position": "startpos moves" + " draw pass" * 30_000}, "longer than"),
    ],
)
def test_a_damaged_record_is_refused_with_its_line(client, damage, cause):
    record = finished_record(1, SHORT)
    answer = client.post("/api/review", data="\n\n" + replace(record, **damage(record)).to_line())
    assert "line 3" in answer.json["error"]
    assert cause in answer.json["error"]
