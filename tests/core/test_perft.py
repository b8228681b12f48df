"""Counts of the ways in which a game can go on. Each outcome of chance is a step, as a move is."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from positions import MOST_MOVES

from shrine_ai import Game, IllegalMoveError, Rules
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._kernels.core.moves import MAX_MOVES

CASES = list(map(json.loads, Path(__file__).with_name("perft.jsonl").read_text().splitlines()))
OUTCOMES = [f"+{name}" for name in CARD_NAMES if name != "?"]


def successors(game):
    for item in OUTCOMES if game.next == "chance" else game.legal_moves():
        with suppress(IllegalMoveError):
            after = game.copy()
            after.play(item)
            yield after


def perft(game, counts, depth=0):
    for after in successors(game) if depth < len(counts) else ():
        counts[depth] += 1
        perft(after, counts, depth + 1)
    return counts


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_perft(case):
    game = Game.from_position(case["position"], Rules.from_options(case["options"]))
    assert perft(game, [0] * len(case["counts"])) == case["counts"]


def test_the_position_with_the_most_moves_fills_the_list():
    moves = Game.from_position(MOST_MOVES, Rules(heal="sum")).legal_moves()
    assert len(set(moves)) == MAX_MOVES == 258
