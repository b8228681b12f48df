"""Habits: which one a mistake is, and what each says to do instead."""

from pathlib import Path

import pytest

from shrine_ai import Game, Words, review
from shrine_ai._coach.habits import HABITS, habits

DOCS = Path(__file__).parents[2] / "docs"
TABLE = "hand2 2b,3b,4b,6r,8r shrine1 2r,3r,4r,5r,7r shrine2 Tb,Tr,Qb,Qr,9r"


@pytest.mark.parametrize(
    ("fields", "moves", "habit"),
    [
        ("hand1 Ar,Kr,5b,8b,6b,9r field2 Jb", "draw +Kb dagger:Ar/Kr@shrine", "spared_jack"),
        ("hand1 Ar,Kr,5b", "draw +8b dagger:Ar/Kr@shrine", "dagger_at_shrine"),
        ("hand1 9b,6b,5b field1 Jr", "draw +Kb attack:9b", "missed_steal"),
        ("hand1 Kb,8b,6b,7r", "draw +Kr token:Kb/6b", "court_token"),
        ("hand1 8b,6b,5b grave Jb", "draw", "draw"),
        ("hand1 8b,6b,5b field1 Jr grave Kb", "take", "take"),
        ("hand1 Kr,Kr,Jb,9r,8r,7r,6r", "draw +5r pass discard:Jb", "discarded_prize"),
    ],
)
def test_a_mistake_has_the_habit_of_the_rule_that_it_breaks(fields, moves, habit):
    game = Game.from_position(f"fen {fields} {TABLE} moves {moves}")
    assert review(game, nodes=10_000)["moves"][-1]["mistake"]["habit"] == habit


def test_habits_are_counted_in_words_with_the_costliest_first():
    mistakes = [{"habit": "discard", "loss": 0.2}] + [
        {"habit": "dagger_at_shrine", "loss": 0.1}
    ] * 3
    assert [(it["text"].split(". ")[0], it["loss"]) for it in habits(mistakes, Words(1))] == [
        ("You threw an Ace at the shrine too soon (3 times)", 0.3),
        ("You made a poor discard (once)", 0.2),
    ]


def test_every_habit_gives_advice_is_documented_and_links_to_a_rule_that_exists():
    rules, page = ((DOCS / name).read_text("utf-8") for name in ("playing-well.md", "review.md"))
    found = habits([{"habit": habit, "loss": 0.1} for habit in HABITS], Words(1))
    assert [it["habit"] for it in found] == HABITS
    for each in found:
        assert len(each["text"].split(". ")) == 2
        assert f"`{each['habit']}`" in page
        assert each["rule"] is None or f'"{each["rule"]}"' in rules
