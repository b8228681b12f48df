"""Trained policies depend on the layout, so a sample pins each version of it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from shrine_ai import Game, Rules, rl
from shrine_ai._game.cards import CARD_NAMES

TESTS = Path(__file__).parents[1]
SAMPLE = json.loads((TESTS / "samples/rl-layout-v1.json").read_text())


def asked(game, actions):
    """Each observation and mask on the way to a move, and the move."""
    steps, left = [], list(actions)

    def policy(observation, mask):
        steps.append([observation.tobytes().hex(), np.flatnonzero(mask).tolist()])
        return left.pop(0)

    return steps, str(rl.choose_move(policy, game))


def parts_of(position, rules=Rules()):  # noqa: B008
    game = Game.from_position(position, rules)
    steps, _ = asked(game, rl.actions_for(game.legal_moves()[0], game))
    row = bytes.fromhex(steps[0][0])
    return {name: list(row[part]) for name, part in rl.OBSERVATION_PARTS.items()}


def cards(counts):
    return ",".join(CARD_NAMES[card] for card, count in enumerate(counts) for _ in range(count))


def test_the_names_and_places_are_those_of_the_sample():
    assert SAMPLE["version"] == rl.LAYOUT_VERSION
    assert SAMPLE["actions"] == list(rl.ACTION_NAMES)
    assert SAMPLE["parts"] == {k: [it.start, it.stop] for k, it in rl.OBSERVATION_PARTS.items()}
    assert SAMPLE["high"] == rl.OBSERVATION_HIGH.tobytes().hex()


def test_the_samples_decisions_look_the_same():
    for case in SAMPLE["decisions"]:
        game = Game.from_position(case["position"], Rules.from_options(case["options"]))
        assert asked(game, case["actions"]) == (case["steps"], case["move"])


def test_the_observation_shows_the_table():
    parts = parts_of(
        "fen hand1 ?,?,? hand2 Ab,6b,6b shrine1 ?,?,2b,3b,4b shrine2 ?,5r field1 Kb field2 Jr"
        " grave 9r,8r,7r turn 8 moves take allow take allow draw +2r pass"
        " draw +? dagger:Ar/3r@J",
        Rules(fizzle="three", balance="recycle", turn_limit=20),
    )
    assert len(cards(parts.pop("unseen")).split(",")) == 52 - 15
    assert len(cards(parts.pop("drawable")).split(",")) == 52 - 15
    assert rl.ACTION_NAMES[parts.pop("pending").index(1)] == "dagger@J"
    assert {
        name: cards(part) if len(part) in (8, 26) else part[0] if len(part) == 1 else part
        for name, part in parts.items()
        if any(part)
    } == {
        **{"own_hand": "Ab,7r,6b,6b,2r", "own_top": "5r", "own_field": "Jr", "shown": "7r"},
        **{"own_hand_size": 5, "own_shrine_size": 2, "own_face_down": 1},
        **{"other_hand": "8r", "other_top": "4b", "other_second": "3b", "other_deeper": "2b"},
        **{"other_field": "Kb", "other_hand_size": 3, "other_shrine_size": 5, "other_face_down": 2},
        **{"grave": "9r,3r", "grave_top": "3r", "table": "Ar", "phase": [0, 0, 1, 0, 0, 0, 0]},
        **{"deck_size": 33, "turns_left": 10, "joker": [1, 1], "rules": [0, 1, 0, 1]},
    }


def test_after_a_reshuffle_only_the_graveyards_cards_can_be_drawn():
    hidden = ("Ab", "Kb", "Qb")
    grave = [card for card in CARD_NAMES[:26] * 2 if card not in (*hidden, "2r")]
    parts = parts_of(
        "fen hand1 - hand2 ?,? shrine1 ?,?,2r shrine2 ?,?,2r"
        f" grave {','.join(grave)} moves draw +9b"
    )
    grave.remove("9b")
    assert sorted(cards(parts["drawable"]).split(",")) == sorted(grave)
    assert cards(np.subtract(parts["unseen"], parts["drawable"])) == "Ab,Ab,Kb,Kb,Qb,Qb"


@pytest.mark.parametrize("name", rl.OBSERVATION_PARTS)
def test_the_manual_lists_every_part(name):
    page = (TESTS.parent / "docs/rl.md").read_text("utf-8")
    assert f"`{name}`" in page or f"`{re.sub('^(own|other)_', '*_', name)}`" in page
