"""The dealer against an independent reading of protocol/DEALING.md, and against stored games."""

import hashlib
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from shrine_ai import Game, IllegalMoveError, PositionError, Rules
from shrine_ai._game.game import state_of

ROOT = Path(__file__).parents[2]
ORDER = [rank + colour for rank in "AKQJT98765432" for colour in "br"] + ["X"]


class PaperDealer:
    """Follows the text alone. A told game says which kind of chance is due."""

    def __init__(self, seed, rules):
        self.bytes = hashlib.shake_256(b"Shrine deal 1" + seed.to_bytes(16, "big")).digest(80_000)
        self.used = [0] * 5
        pack = ORDER[:-1] * 2
        hands = [sorted((self.pick(0, pack) for _ in range(5)), key=ORDER.index) for _ in range(2)]
        tops = [self.pick(0, pack) for _ in range(2)]
        pack += ["X"] * (rules.balance != "off")
        self.buried = [[self.pick(0, pack) for _ in range(4)] for _ in range(2)]
        self.joker_is_out = False
        self.game = Game.from_position(
            f"fen hand1 {','.join(hands[0])} hand2 {','.join(hands[1])}"
            f" shrine1 ?,?,?,?,{tops[0]} shrine2 ?,?,?,?,{tops[1]}",
            rules,
        )
        self.phases = set()

    def pick(self, stream, pool):
        start = 4 * (5 * self.used[stream] + stream)
        self.used[stream] += 1
        pool.sort(key=ORDER.index)
        return pool.pop(int.from_bytes(self.bytes[start : start + 4], "big") * len(pool) // 2**32)

    def deck(self, table):
        zones = (*table.hands, *table.shrines, *table.fields, table.grave, *self.buried)
        left = Counter(ORDER[:-1] * 2) - Counter(card for zone in zones for card in zone)
        return [*left.elements()] + ["X"] * (table.deck_size - left.total())

    def play(self, move):
        self.game.play(move)
        while self.game.next == "chance":
            table = self.game.table()
            self.phases.add(table.phase)
            if table.phase.endswith("turn_up"):
                seat = [shrine[-1] for shrine in table.shrines].index("?")
                card = self.pick(2 + seat, self.buried[seat])
            elif table.phase == "steal_card":
                card = self.pick(4, list(table.hands[table.turn % 2]))
            elif table.phase == "search_deck":
                rank = "AKQJ"[state_of(self.game)["sought"]]
                pool = [card for card in self.deck(table) if card[0] == rank]
                card = self.pick(4, pool) if pool else "none"
            else:
                card = self.pick(1, self.deck(table))
            self.game.play("+" + card)


def test_the_dealer_follows_its_specification():
    phases, outcomes = set(), set()
    for index in range(36):
        rng = random.Random(index)
        seed = [0, 2**128 - 1][index] if index < 2 else rng.getrandbits(128)
        rules = Rules(balance=("off", "once", "recycle")[index % 3])
        game, paper = Game.from_seed(seed, rules), PaperDealer(seed, rules)
        while game.mover:
            move = rng.choice(game.legal_moves())
            game.play(move)
            paper.play(move)
        assert game.position() == paper.game.position()
        phases |= paper.phases
        outcomes |= set(game.history())
    assert len(phases) == 9, "every kind of chance must come up"
    assert "+none" in outcomes


def test_stored_seeds_give_the_same_games():
    for line in (ROOT / "protocol/deals.jsonl").read_text().splitlines():
        sample = json.loads(line)
        game = Game.from_position(sample["dealt"], Rules.from_options(sample["options"]))
        assert game.position() == sample["told"]


def test_the_worked_example_in_the_specification():
    text = (ROOT / "protocol/DEALING.md").read_text("utf-8")
    dealt, told = re.findall(r"^    position (.*)", text, re.MULTILINE)
    assert Game.from_position(dealt).position() == told
    assert PaperDealer(0, Rules()).bytes[:24].hex(" ", 4) in text


def test_startpos_is_seed_zero():
    assert Game.from_position("startpos").position() == Game.from_seed(0).position()


def test_the_deck_does_not_depend_on_the_moves():
    def first_draws(rng):
        game, cards = Game.from_seed(3), []
        while len(cards) < 8:
            moves = [move for move in game.legal_moves() if "heal" not in str(move)]
            game.play(move := rng.choice(moves))
            cards += game.history()[-1:] * (move.kind == "draw")
        return tuple(cards)

    assert len({first_draws(random.Random(seed)) for seed in range(10)}) == 1


@pytest.mark.parametrize("seed", [-1, 2**128, 1.5, "7", None, pytest.param(10**5000, id="huge")])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(PositionError, match="a seed is a whole number"):
        Game.from_seed(seed)


def test_a_dealt_game_takes_no_outcomes():
    with pytest.raises(IllegalMoveError, match="resolves chance itself"):
        Game.from_position("startpos moves draw +9r")
