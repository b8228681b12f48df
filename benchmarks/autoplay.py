"""What the moves that the table makes for a player cost them, by a longer search of their view.

    python benchmarks/autoplay.py [--games N] [--first-seed N]

The games are between levels 2, 4, 7 and 10, and both seats are judged.
"""

from collections import Counter, defaultdict

import click

from shrine_ai import Engine, Game
from shrine_ai._gui.autoplay import Autoplay

LEVELS = (2, 4, 7, 10)
NODES = 400
MISTAKE = 0.06  # the least loss that a review calls one
_MOST_TURNS = 100


def routine_kind(game: Game) -> str | None:
    table = game.table()
    if len(game.legal_moves()) == 1:
        return None
    if table.phase == "start":
        return "draw"
    return "allow" if table.action and table.action.kind in ("take", "steal") else None


@click.command()
@click.option("--games", default=40, show_default=True)
@click.option("--first-seed", default=1000, show_default=True)
def main(games: int, first_seed: int) -> None:
    judge, autoplay = Engine(seed=1), Autoplay(Engine(), draw=True, allow=True)
    players = [Engine(level=level, hash_mb=1) for level in LEVELS]
    met, losses = Counter[str](), defaultdict[str, list[float]](list)
    for seed in range(first_seed, first_seed + games):
        game = Game.from_seed(seed)
        while game.mover and game.table().turn < _MOST_TURNS:
            if kind := routine_kind(game):
                met[kind] += 1
                if move := autoplay.move(game.shown_to()):
                    rates = {it.move: it.winrate for it in judge.search(game, nodes=NODES).lines}
                    losses[kind].append(max(rates.values()) - rates[move])
            game.play(players[seed % len(players)].search(game, nodes=8).move)
    for kind, found in losses.items():
        print(
            f"{kind}: made {len(found)} of {met[kind]}, with {sum(it >= MISTAKE for it in found)}"
            f" mistakes; the worst cost {100 * max(found):.1f} points"
        )


if __name__ == "__main__":
    main()
