"""Plays and searches games while checking every table. test_safe_build.py runs it."""

import itertools
import json
import random

from positions import MOST_MOVES

from shrine_ai import Engine, Game, Rules
from shrine_ai._bench.bench import run_bench
from shrine_ai._game.game import state_of
from shrine_ai._game.rules import CHOICES
from shrine_ai._jit.machine_code import host_target
from shrine_ai._kernels.core.cards import (
    ACES,
    COURT,
    FULL_PACK,
    THE_JOKER,
    UNSEEN,
    one,
    rank_counts,
    size,
)
from shrine_ai._kernels.core.state import OVER, START
from shrine_ai._seam import playing
from shrine_ai._seam.memory import Block


def check(world):
    layers = world["layers"][: world["layer_count"]].tolist()
    assert all(layers)
    assert sum(layers) == world["grave"]
    assert size(int(world["deck"])) == world["deck_size"]
    cards = int(world["deck"] + world["table"] + world["grave"])
    for seat, side in enumerate(world["players"].tolist()):
        hand, shown, field, buried, shrine, held, height, face_down = side
        pile = list(shrine.to_bytes(height, "big"))
        assert pile[:face_down] == [UNSEEN] * size(buried)
        assert size(hand) == held <= (7 if seat == world["turn"] % 2 else 10)
        assert size(hand - shown) == held - size(shown)
        assert not rank_counts(field) & ~0x1111
        assert height <= 7
        assert height > face_down or world["phase"] == OVER
        if world["phase"] == START:
            assert size(field & COURT) == 3 or (height <= 5 and not field & ACES)
        cards += hand + field + buried + sum(map(one, pile[face_down:]))
    assert cards == FULL_PACK + THE_JOKER * bool(world["joker"])


def play_games():
    checked, engine = 0, Engine(evaluator="playout", hash_mb=1)
    for seed, options in enumerate(4 * list(itertools.product(*CHOICES.values()))):
        game, choices = Game.from_seed(seed, Rules(*options, turn_limit=120)), random.Random(seed)
        tastes = {}
        while game.mover:
            moves = game.legal_moves()
            weights = [tastes.setdefault(move.kind, choices.random() ** 3) for move in moves]
            if checked % 10 == 0:
                engine.search(game, nodes=3)
            game.play(choices.choices(moves, weights)[0])
            check(state_of(game))
            checked += 1
    engine.search(Game.from_position(MOST_MOVES, Rules(heal="sum")), nodes=20_000)  # fills the tree
    return checked


def overrun_is_caught():
    history = Block(playing.HISTORY, 8)
    history.record["count"], history.record["room"] = 1, 0
    try:
        playing.hide_history(history, 1)
    except IndexError:
        return True
    return False


if __name__ == "__main__":
    build = {"uses_pdep": host_target().uses_pdep, "checks_bounds": overrun_is_caught()}
    print(json.dumps({**build, "checked": play_games(), "signature": run_bench().signature}))
