"""Games and opponents for the table's tests."""

import random
import shlex
import subprocess
import sys
from itertools import count
from pathlib import Path

from shrine_ai import Game, Rules
from shrine_ai._game.records import GameRecord, Player, read_records

SAMPLE = Path(__file__).parents[1] / "samples" / "saved-game-v1.jsonl"
PLAYERS = (Player("Human", human=True), Player("Stub"))
STANDARD = Rules()
EVERY_OPTION = Rules("sum", "three", "recycle")


class Stub:
    """Gives orders to stub_engine.py, and reads what it heard."""

    def __init__(self, folder, *flags):
        self.folder = folder
        words = [sys.executable, str(Path(__file__).with_name("stub_engine.py")), str(folder)]
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        self.command = join([*words, *flags])

    def order(self, *orders):
        (self.folder / "orders").write_text("\n".join(orders))

    def expect(self, winrate):
        (self.folder / "winrate").write_text(str(winrate))

    def heard(self):
        return (self.folder / "heard").read_text().splitlines()

    def reset(self):
        self.order()
        (self.folder / "winrate").unlink(missing_ok=True)
        (self.folder / "heard").write_text("")


def case(name):
    """An unfinished game that stands at a decision worth testing."""
    [record] = read_records(SAMPLE.parent / "words" / f"{name}.jsonl")
    return record


def act(client, state, route, **body):
    return client.post(f"/api/game/{route}", json={"revision": state["revision"], **body})


def varied_move(moves, rng):
    """Each kind is as likely as another, but hands are allowed to grow, so that rare moves come."""
    for meek in moves:
        if meek.kind in ("draw", "pass", "allow") and rng.random() < 0.6:
            return meek
    kind = rng.choice(sorted({(move.kind, move.use or "") for move in moves}))
    return rng.choice([move for move in moves if (move.kind, move.use or "") == kind])


def decisions(seed, rules=STANDARD):
    """Yields one game at each decision of a random playout, and once more at its end."""
    game, rng = Game.from_seed(seed, rules), random.Random(seed)
    while game.mover:
        yield game
        game.play(varied_move(sorted(game.legal_moves(), key=str), rng))
    yield game


def finished_record(seed, rules=STANDARD, players=PLAYERS):
    *_, game = decisions(seed, rules)
    return GameRecord.from_game(game, players, seed=seed)


def kind_of(move, table):
    """Tells apart all that a player does differently."""
    target = move.target and ("shrine" if move.target == "shrine" else "token")
    extra = "with cards" if move.use == "attack" and len(move.cards) > 3 else None
    phase = table.phase if move.kind in ("fizzle", "allow", "discard") else None
    return " ".join(filter(None, (move.kind, move.use, target, extra, phase)))


def find_choices(kinds, rules):
    """For each kind, an unfinished record in which the human can choose it, and that move."""
    found = {}
    for seed in count():
        for game in decisions(seed, rules):
            table, moves = game.table(), game.legal_moves()
            for move in moves if len(moves) > 1 else ():
                if (kind := kind_of(move, table)) in kinds and kind not in found:
                    players = PLAYERS if game.mover == 1 else PLAYERS[::-1]
                    found[kind] = GameRecord.from_game(game, players, seed=seed), move
            if len(found) == len(kinds):
                return found
        assert seed < 500, f"never came up: {set(kinds) - set(found)}"


def told(hand, own="9r", theirs="9r", extra="", moves="draw +2b", rules=STANDARD):
    """Player 1's view of a made-up table. A shrine of one card gets three more below it."""
    own, theirs = (top if "," in top else f"?,?,?,{top}" for top in (own, theirs))
    fields = f"hand1 {hand} hand2 ?,?,?,?,? shrine1 {own} shrine2 {theirs} {extra}"
    return Game.from_position(f"fen {fields} moves {moves}", rules)
