"""Each part of the lesson can be solved, and explains every wrong move."""

import pytest

from shrine_ai._gui.lessons import LESSONS


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_every_move_is_praised_or_explained(client, number):
    moves = [offer["move"] for offer in client.get(f"/api/lessons/{number}").json["moves"]]
    answers = [client.post(f"/api/lessons/{number}/move", json={"move": it}).json for it in moves]
    assert {answer["right"] for answer in answers} == {True, False}
    for answer in answers:
        assert answer["text"]
        assert not answer["right"] or answer["table"]["phase"] in ("start", "over")


def test_the_right_moves_do_what_the_lesson_says():
    def solved(title, move):
        [lesson] = [lesson for lesson in LESSONS if lesson.title == title]
        return lesson.attempt(move)[0]

    assert len(solved("Attack", "attack:5b,4b").table().shrines[1]) == 4
    assert solved("Heal", "heal:8b,8r").table().shrines[0] == ("?", "8b", "Tr")
    assert solved("Steal", "steal").table().hands == (("Ab", "8r", "5b", "4b"), ("?",) * 3)
    assert len(solved("Seven cards", "discard:2r").table().hands[0]) == 7
    assert solved("Seven cards", "discard:Jb") is None
    assert solved("Dagger", "dagger:Ar/4r@shrine").result == "p1win"
    assert solved("Dagger", "dagger:Ar/4r@Q") is None
    assert solved("Fizzle", "fizzle:Tb,8r,3r").table().shrines[0] == ("9b",)
    assert solved("The Triad", "token:Qb/5b").table().triads[0]


def test_bad_requests_name_their_cause(client):
    assert "parts 1 to" in client.get("/api/lessons/99").json["error"]
    assert "illegal" in client.post("/api/lessons/1/move", json={"move": "take"}).json["error"]
