"""The figures of docs/playing-well.md: what following each rule of thumb gains.

The net plays itself. At the first open position of a game where a rule applies, a search compares
the net's favourite among the moves that follow the rule with its favourite among those that break
it. The gain is in points of winning chance, as the search estimates it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import click
import numpy as np

from shrine_ai import Engine, Game, Move, PositionError

OPEN = 0.1, 0.9  # the winning chances between which a game is still open
EXAMPLE_NODES = 20_000
JACKS_WORTH = "A Jack in the field, against none"


class Seen:
    """A table from the mover's side."""

    def __init__(self, game):
        table, seat = game.table(), game.mover - 1
        self.held, self.height = len(table.hands[seat]), len(table.shrines[seat])
        self.they_hold = len(table.hands[1 - seat])
        self.their_height = len(table.shrines[1 - seat])
        self.has_jack, self.they_have_jack = (
            any(card[0] == "J" for card in table.fields[each]) for each in (seat, 1 - seat)
        )
        self.grave_top = table.grave[-1][0] if table.grave else None
        self.action = table.action


def kind(name, target=None):
    return lambda move: move.kind == name and target in (None, move.target)


def holds(move, ranks):
    return any(card[0] in ranks for card in move.cards)


def plain(name):
    """Without an Ace or a Jack, which would be a mistake of another kind."""
    return lambda move: move.kind == name and not holds(move, "AJ")


@dataclass(frozen=True)
class Rule:
    heading: str
    example: str  # what follows `fen`
    follows: Callable[[Move], bool]
    breaks: Callable[[Move], bool]
    applies: Callable[[Seen], bool] = lambda seen: True


def position(hand, own="?,?,?,?,7r", theirs="?,?,?,?,9r", rest="moves draw +2r"):
    return f"hand1 {hand} hand2 ?,?,?,?,? shrine1 {own} shrine2 {theirs} {rest}"


RULES = [
    Rule(
        "Make your Jack a token",
        position("Jr,8b,6b,4r"),
        lambda move: str(move).startswith("token:J") and not holds(move, "A"),
        kind("pass"),
        lambda seen: seen.they_hold < 7,
    ),
    Rule(
        "With a Jack, steal",
        position("8r,5b,4b", rest="field1 Jr moves draw +2r"),
        kind("steal"),
        plain("attack"),
        lambda seen: seen.their_height > 1,
    ),
    Rule(
        "Throw your Ace at their Jack",
        position("Ar,Kb,8b,6b,4r", rest="field2 Jb moves draw +2r"),
        kind("dagger", "J"),
        kind("dagger", "shrine"),
        lambda seen: seen.their_height > 1,
    ),
    Rule(
        "Until a Jack comes, keep the Ace",
        position("Ar,8b,6b,4r"),
        kind("pass"),
        kind("dagger", "shrine"),
        lambda seen: seen.their_height > 2 and not seen.they_have_jack,
    ),
    Rule(
        "Parry for your Jack",
        position("Ar,8b,4r", rest="field1 Jr turn 2 moves draw +? dagger:Ab/3b@J"),
        kind("parry"),
        kind("allow"),
        lambda seen: seen.action and seen.action.target == "J",
    ),
    Rule(
        "Early on, a pass beats an attack",
        position("8r,6r,5b,4b"),
        kind("pass"),
        plain("attack"),
        lambda seen: seen.their_height > 2 and seen.held < 8 and not seen.has_jack,
    ),
    Rule(
        "Attack with a card that you would have to discard",
        position("Kr,Qr,9b,8r,6r,6r,4r"),
        lambda move: plain("attack")(move) and len(move.cards) == 1,
        kind("pass"),
        lambda seen: seen.held == 8 and not seen.has_jack,
    ),
    Rule(
        "Leave Kings and Queens in your hand",
        position("Kr,8b,6b,4r"),
        kind("pass"),
        plain("token"),
    ),
    Rule(
        "Keep the fizzle for your last card",
        position("Qr,8b,6b,4r,2r", rest="turn 2 moves draw +? attack:7b"),
        kind("allow"),
        kind("fizzle"),
        lambda seen: seen.height > 1 and seen.action and seen.action.kind == "attack",
    ),
    Rule(
        "Leave no Jack or Ace on the graveyard",
        position("Kr,Jb,Tr,8r,6r,4r,3r", rest="moves draw +2r pass"),
        plain("discard"),
        lambda move: move.kind == "discard" and holds(move, "AJ"),
    ),
    Rule(
        "Take a Jack",
        position("8b,6b,4r,3r", rest="grave Jb"),
        kind("take"),
        kind("draw"),
        lambda seen: seen.grave_top == "J" and not seen.has_jack,
    ),
    Rule(
        "Otherwise draw",
        position("8b,6b,4r,3r", rest="grave Kb"),
        kind("draw"),
        kind("take"),
        lambda seen: seen.grave_top not in ("A", "J"),
    ),
]


class Gain(NamedTuple):
    following: Move
    breaking: Move
    points: float


def gain_by(rule, game, engine, ranked, nodes):
    """None if the rule does not apply. `ranked` are the net's lines."""
    sides = (rule.follows, rule.breaks)
    moves = [next((line.move for line in ranked if side(line.move)), None) for side in sides]
    if None in moves or not rule.applies(Seen(game)):
        return None
    chances = {it.move: it.winrate for it in engine.search(game, nodes=nodes, moves=moves).lines}
    return Gain(*moves, 100 * (chances[moves[0]] - chances[moves[1]]))


def jacks_worth(game, engine, nodes):
    """The same table with a red Jack in the mover's field. None if there is a Jack about."""
    seen, table = Seen(game), game.view(game.mover).table()
    if table.phase != "start" or any(table.fields) or seen.grave_top == "J":
        return None
    with_jack = str(table).replace(f"field{game.mover} -", f"field{game.mover} Jr")
    try:
        games = [Game.from_position(f"fen {fields}") for fields in (with_jack, table)]
    except PositionError:  # both red Jacks are in sight
        return None
    more, less = (engine.search(each, nodes=nodes, infinite=True).winrate for each in games)
    return 100 * (more - less)


def measure(games, nodes, first_seed):
    engine, gains = Engine(), {it: [] for it in (JACKS_WORTH, *(rule.heading for rule in RULES))}
    for seed in range(first_seed, first_seed + games):
        game, waiting = Game.from_seed(seed), list(RULES)
        jacks_turn = 1 + seed % 20
        while game.mover:
            ranked = engine.search(game, nodes=1).lines
            if OPEN[0] < ranked[0].winrate < OPEN[1]:
                for rule in waiting.copy() if len(ranked) > 1 else ():
                    if gain := gain_by(rule, game, engine, ranked, nodes):
                        gains[rule.heading].append(gain.points)
                        waiting.remove(rule)
                is_due = game.table().turn == jacks_turn
                if is_due and (worth := jacks_worth(game, engine, nodes)) is not None:
                    gains[JACKS_WORTH].append(worth)
            game.play(ranked[0].move)
    return gains


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=300)
@click.option("--nodes", type=click.IntRange(1), default=400)
@click.option("--seed", type=click.IntRange(0), default=1000, help="Of the first game.")
def main(games, nodes, seed):
    click.echo(f"{'':50}positions   gain  margin  right")
    for heading, gains in measure(games, nodes, seed).items():
        if len(gains) > 1:
            margin = 1.96 * np.std(gains, ddof=1) / len(gains) ** 0.5
            right = np.mean(np.array(gains) > 0)
            click.echo(f"{heading:50}{len(gains):9}{np.mean(gains):7.1f}{margin:8.1f}{right:7.0%}")
    click.echo("\nThe examples:")
    engine = Engine()
    for rule in RULES:
        game = Game.from_position(f"fen {rule.example}")
        gain = gain_by(rule, game, engine, engine.search(game, nodes=1).lines, EXAMPLE_NODES)
        click.echo(f"{gain.points:5.1f}  {gain.following} over {gain.breaking}: fen {rule.example}")


if __name__ == "__main__":
    main()
