"""Do mistakes get a plain cause, is it true, do the figures hold, and what do they cost?

The levels, `greedy` and a random player each play themselves, and a review finds their mistakes of
6 points or more. A cause is checked against the rules. A counted reason is tried again on fresh
worlds, which are played on through `Game`, with a search choosing both sides' moves. It holds if
the difference has the same sign there.
"""

import random
import shlex
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from cause_claims import actions_with, is_true, ranks
from in_turn import best_seconds

from shrine_ai import Engine, Game, compare_moves, review
from shrine_ai._coach.analysis import HINT_MOVETIME, analyse
from shrine_ai._match.limits import Limit
from shrine_ai._match.run import Entrant, run_match
from tools.c_programs import YARDSTICK, build

LEAST_LOSS = 0.06
MOST_A_GAME = 15  # mistakes, so that no one game weighs much
REVIEW_NODES = 20_000


def played(seed, choose):
    game = Game.from_seed(seed)
    while game.mover:
        game.play(choose(game))
    return game


def level_game(seed):
    engine = Engine(level=1 + seed % 9, seed=seed)
    return played(seed, lambda game: engine.search(game, nodes=1).move)


def random_game(seed):
    rng = random.Random(seed)
    return played(seed, lambda game: rng.choice(game.legal_moves()))


def greedy_games(seeds):
    with TemporaryDirectory() as folder:
        program = shlex.quote(build(YARDSTICK, Path(folder)).as_posix())
        pair = [Entrant(program, Limit(nodes=1), {"Player": "greedy"}, name) for name in "ab"]
        for seed in seeds:
            records = []
            run_match(
                pair, games=40, seed=seed, on_game=lambda _, it, kept=records: kept.append(it)
            )
            yield from records[::2]  # the other game of a deal is the same


def mistakes(games):
    """Each as the mover's view, the move and the better one."""
    for game in games:
        moves = review(game, nodes=REVIEW_NODES)["moves"]
        found = [it for it in moves if it["mistake"] and it["mistake"]["loss"] >= LEAST_LOSS]
        for move in random.Random(0).sample(found, min(len(found), MOST_A_GAME)):
            mistake = move["mistake"]
            yield Game.from_position(mistake["position"]), move["move"], mistake["better"]


def standing(table, seat, steals, rules):
    hand, field, other = ranks(table.hands[seat]), ranks(table.fields[seat]), 1 - seat
    zones = table.hands[seat], table.fields[seat], table.shrines[seat], table.shrines[other]
    return {
        "has_won": not table.shrines[other],
        "shrine_cards": len(table.shrines[seat]),
        "has_jack": "J" in field,
        "steals": steals,
        "tokens": len(field) - ("J" in field),
        "has_ace_token": "A" in field,
        "holds_jack": "J" in hand,
        "holds_ace": "A" in hand,
        "aces": hand.count("A"),
        "hand_cards": len(hand),
        "can_attack": table.phase != "over" and "attack" in actions_with(*zones, (), rules),
        "can_fizzle": len(hand) >= 3,
    }


def play_on(world, move, reason, engine, nodes):
    """What the reason counts, in one world."""
    game, seat, steals = world.copy(), reason.parts["player"] - 1, 0
    end = world.table().turn + reason.parts["turns"]
    game.play(move)
    while game.mover and game.table().turn < end:
        steals += game.table().phase == "steal_discard" and game.mover == seat + 1
        moves = game.legal_moves()
        game.play(moves[0] if len(moves) == 1 else engine.search(game, nodes=nodes).move)
    return standing(game.table(), seat, steals, game.rules)[reason.code.removeprefix("count.")]


def holds(view, moves, reason, worlds, nodes):
    engine, samples = Engine(seed=3, hash_mb=1), [view.sample(seed) for seed in range(worlds)]
    this, other = (
        np.mean([play_on(world, move, reason, engine, nodes) for world in samples])
        for move in moves
    )
    return other > this if reason.parts["player"] == view.mover else this > other


@click.group(help=__doc__)
def main():
    pass


@main.command(help="The shares of mistakes with a true plain cause, and of figures that hold.")
@click.option("--mistakes", "wanted", type=click.IntRange(1), default=40, help="Of each player.")
@click.option("--tried", type=click.IntRange(0), default=3, help="Of those, to try again.")
@click.option("--worlds", type=click.IntRange(1), default=64)
@click.option("--nodes", type=click.IntRange(2), default=24, help="For each move played on.")
@click.option("--seed", type=click.IntRange(0), default=10_000, help="Of the first game.")
@click.option("--show", is_flag=True, help="Print every reason.")
def truth(wanted, tried, worlds, nodes, seed, show):
    players = {
        "levels 1 to 9": map(level_game, count(seed)),
        "greedy": greedy_games(count(seed, 1000)),
        "random": map(random_game, count(seed)),
    }
    for name, games in players.items():
        causes, held = [], []
        chosen = random.Random(seed).sample(range(wanted), min(tried, wanted))
        for index, (view, *moves) in enumerate(islice(mistakes(games), wanted)):
            found = compare_moves(view, *moves)
            first, last = found.reasons[0], found.reasons[-1]
            if first.code.startswith("cause."):
                causes.append(is_true(view, *moves, first))
            if show or not (first.code.startswith("cause.") and causes[-1]):
                told = filter(None, (*found.reasons, found.answer))
                click.echo("\n  ".join(["{}, and not {}".format(*moves), *map(str, told)]))
            if index in chosen and "turns" in last.parts:
                held.append(holds(view, moves, last, worlds, nodes))
        click.echo(
            f"{name}: {len(causes)} of {wanted} have a plain cause, and {sum(causes)} are true;"
            f" {sum(held)} of {len(held)} counted reasons hold"
        )


@main.command(help="The time of a hint and of a review with reasons, against the same without.")
@click.option("--games", type=click.IntRange(1), default=3)
@click.option("--seed", type=click.IntRange(0), default=1000, help="Of the first game.")
def cost(games, seed):
    engine, finished = Engine(), list(map(level_game, range(seed, seed + games)))
    told = [game.until(count) for game in finished for count in range(0, game.item_count, 7)]
    views = [game.view(game.mover) for game in told if len(game.legal_moves()) > 1][:30]

    def hint(view):
        return analyse(view, engine, movetime=HINT_MOVETIME)

    def explained_hint(view):
        best, second, *_ = hint(view)
        compare_moves(view, second.move, best.move).to_json()

    explained_hint(views[0])
    bare, explained = best_seconds((hint, explained_hint), views, 2)
    click.echo(f"a hint with reasons and both lines: {explained / bare:.2f} times")

    def reasons_alone(game):
        for move in reports[id(game)]["moves"]:
            if mark := move["mistake"] or move["good"]:
                other = mark.get("better") or mark["rival"]
                compare_moves(Game.from_position(mark["position"]), move["move"], other)

    def whole_review(game):
        reports[id(game)] = review(game)

    reports = {}
    whole, reasons = best_seconds((whole_review, reasons_alone), finished, 1)
    click.echo(
        f"a review, against the same less its reasons: {whole / (whole - reasons):.2f} times"
    )


if __name__ == "__main__":
    main()
