"""Do mistakes get reasons, do those hold, and what do they cost?

Levels 2 to 8 play themselves, and a review finds their mistakes of 6 points or more. Each counted
reason is then tried again on fresh worlds, which are played on through `Game`, with a search
choosing both sides' moves. It holds if the difference has the same sign there.
"""

import random
from itertools import count

import click
import numpy as np
from in_turn import best_seconds

from shrine_ai import Engine, Game, compare_moves, review
from shrine_ai._coach.analysis import HINT_MOVETIME, analyse
from shrine_ai._coach.differences import FACTS
from shrine_ai._game.cards import CARD_NAMES
from shrine_ai._kernels.coach.futures import HORIZONS, STANDING

LEVELS = range(2, 9)
LEAST_LOSS = 0.06
REVIEW_NODES = 30_000
COUNTED = {f"reason.{fact.name}": fact for fact in FACTS}


def played(seed):
    """A game of one level, and the mover's view before each of its moves."""
    game, views = Game.from_seed(seed), []
    engine = Engine(level=LEVELS[seed % len(LEVELS)], seed=seed)
    while game.mover:
        views.append(game.position(game.mover))
        game.play(engine.search(game, nodes=1).move)
    return game, views


def mistakes(first_seed):
    """Each as the mover's view, the move and the better one."""
    for seed in count(first_seed):
        game, views = played(seed)
        for view, move in zip(views, review(game, nodes=REVIEW_NODES)["moves"], strict=True):
            if (mistake := move["mistake"]) and mistake["loss"] >= LEAST_LOSS:
                yield Game.from_position(view), move["move"], mistake["better"]


def can_attack(table, seat):
    """Asks a new game on the same table, in which that player is to act on their cards alone."""
    if table.phase == "over":
        return False
    zones = {"hand1": table.hands[seat], "shrine1": table.shrines[seat]}
    zones |= {"field1": table.fields[seat], "shrine2": table.shrines[1 - seat][-1:]}
    zones |= {"hand2": (), "grave": table.grave[-1:]}
    seen = [card for cards in zones.values() for card in cards]
    drawn = next(card for card in CARD_NAMES if card not in seen)
    fields = " ".join(f"{name} {','.join(cards) or '-'}" for name, cards in zones.items())
    moves = Game.from_position(f"fen {fields} moves draw +{drawn}").legal_moves()
    return any("attack" in (move.kind, move.use) and drawn not in move.cards for move in moves)


def standing(table, seat, steals):
    hand, field = ("".join(card[0] for card in it[seat]) for it in (table.hands, table.fields))
    counts = {
        "has_won": not table.shrines[1 - seat],
        "shrine_cards": len(table.shrines[seat]),
        "has_jack": "J" in field,
        "tokens": len(field),
        "steals": steals,
        "jacks_held": hand.count("J"),
        "aces_held": hand.count("A"),
        "hand_cards": len(hand),
        "can_fizzle": len(hand) >= 3,
        "can_attack": can_attack(table, seat),
    }
    return tuple(counts[name] for name in STANDING.names)


def play_on(world, move, turns, engine, nodes):
    """Each player's standing at each horizon up to `turns`."""
    game, start, steals, rows = world.copy(), world.table().turn, [0, 0], []
    game.play(move)
    for horizon in (each for each in HORIZONS if each <= turns):
        while game.mover and game.table().turn < start + horizon:
            steals[game.mover - 1] += game.table().phase == "steal_discard"
            moves = game.legal_moves()
            game.play(moves[0] if len(moves) == 1 else engine.search(game, nodes=nodes).move)
        rows.append([standing(game.table(), seat, steals[seat]) for seat in range(2)])
    return rows


def fresh_figures(view, moves, reasons, worlds, nodes):
    """For each reason, the mean after the move and after the better one."""
    engine, turns = Engine(seed=3, hash_mb=1), max(it.parts["turns"] for it in reasons)
    samples = [view.sample(seed) for seed in range(worlds)]
    rows = [[play_on(world, move, turns, engine, nodes) for world in samples] for move in moves]
    standings = np.array(rows, STANDING)
    for reason in reasons:
        horizon, seat = HORIZONS.index(reason.parts["turns"]), reason.parts["player"] - 1
        yield COUNTED[reason.code].measure(standings)[:, :, horizon, seat].mean(axis=1)


@click.group(help=__doc__)
def main():
    pass


@main.command(help="The shares of mistakes that get a reason, and of reasons that hold.")
@click.option("--mistakes", "wanted", type=click.IntRange(1), default=40)
@click.option("--tried", type=click.IntRange(0), default=8, help="Mistakes to try again.")
@click.option("--worlds", type=click.IntRange(1), default=64)
@click.option("--nodes", type=click.IntRange(2), default=24, help="For each move played on.")
@click.option("--seed", type=click.IntRange(0), default=1000, help="Of the first game.")
@click.option("--show", is_flag=True, help="Print every reason.")
def truth(wanted, tried, worlds, nodes, seed, show):
    explained, held = 0, []
    chosen = random.Random(seed).sample(range(wanted), min(tried, wanted))
    for index, (view, move, better) in zip(range(wanted), mistakes(seed), strict=False):
        reasons = compare_moves(view, move, better).reasons
        explained += reasons[0].code != "reason.none_found"
        if show:
            click.echo("\n  ".join([f"{move}, and not {better}", *map(str, reasons)]))
        counted = [it for it in reasons if it.code in COUNTED and index in chosen]
        figures = fresh_figures(view, (move, better), counted, worlds, nodes) if counted else ()
        for reason, (this, other) in zip(counted, figures, strict=True):
            held.append((this - other) * (reason.parts["this"] - reason.parts["better"]) > 0)
            if not held[-1]:
                click.echo(f"does not hold ({this:.2f} against {other:.2f}): {reason}")
    click.echo(f"mistakes with a reason: {explained} of {wanted}")
    click.echo(f"counted reasons that hold: {sum(held)} of {len(held)}")


@main.command(help="The time of a hint and of a review with reasons, against the same without.")
@click.option("--games", type=click.IntRange(1), default=3)
@click.option("--seed", type=click.IntRange(0), default=1000, help="Of the first game.")
def cost(games, seed):
    engine, finished = Engine(), [played(each) for each in range(seed, seed + games)]
    views = [Game.from_position(view) for _, views in finished for view in views[::9]]
    views = [view for view in views if len(view.legal_moves()) > 1][:30]

    def hint(view):
        return analyse(view, engine, movetime=HINT_MOVETIME)

    def explained_hint(view):
        best, second, *_ = hint(view)
        compare_moves(view, second.move, best.move).to_json()

    explained_hint(views[0])
    bare, explained = best_seconds((hint, explained_hint), views, 2)
    click.echo(f"a hint with reasons and both lines: {explained / bare:.2f} times")

    def reasons_alone(game_and_views):
        game, views = game_and_views
        for view, move in zip(views, reports[id(game)]["moves"], strict=True):
            if mistake := move["mistake"]:
                compare_moves(Game.from_position(view), move["move"], mistake["better"])

    def whole_review(game_and_views):
        reports[id(game_and_views[0])] = review(game_and_views[0])

    reports = {}
    whole, reasons = best_seconds((whole_review, reasons_alone), finished, 1)
    click.echo(
        f"a review, against the same less its reasons: {whole / (whole - reasons):.2f} times"
    )


if __name__ == "__main__":
    main()
