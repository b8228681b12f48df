"""The rating list: whether its margins hold in simulated leagues, and how its time grows.

A simulated game has a chance from its engines' true Elo. Luck then moves that chance at random but
not on average, and explains four fifths of the result's variance, as our judge's does.
"""

import json
import random
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from shrine_ai import GameRecord, Player, Rules, read_records
from shrine_ai._game.records import Luck
from shrine_ai._match.plan import Plan
from shrine_ai._match.ratings.league import League, read_league
from shrine_ai._match.statistics.estimates import score_of

SAMPLE = Path(__file__).parents[1] / "tests" / "samples" / "match-v2.jsonl"
# Engines, the spread of their Elo, the opponents that each seeks, and the games of a match.
LEAGUES = {
    "a round robin of 6": (6, 100, 5, 100),
    "a chain of 8 versions": (8, 60, 1, 200),
    "20 far apart, in short matches": (20, 250, 4, 20),
}


def league_games(rng, engines, spread, opponents, games):
    """The true Elo of each name, and each game with its plan."""
    truth = {f"bot{number}": rng.gauss(0, spread) for number in range(engines)}
    players, played = [Player(name, command=name, limit="nodes 1") for name in truth], []
    for index, player in enumerate(players):
        for other in players[index + 1 : index + 1 + opponents]:
            plan = Plan((player, other), Rules(), rng.getrandbits(128))
            played += [(simulated_game(rng, plan, it, truth), plan) for it in range(games)]
    return truth, played


def simulated_game(rng, plan, number, truth):
    first, second = (plan.engines[seat] for seat in plan.seats(number))
    chance = score_of(truth[first.name] - truth[second.name] + 28)  # for moving first
    lucky = rng.betavariate(chance / 4, (1 - chance) / 4)
    result = "p1win" if rng.random() < lucky else "p2win"
    luck = Luck("simulated", 1, tuple(lucky - chance + rng.gauss(0, 0.03) for _ in range(3)))
    stamp = plan.stamp(number)
    return GameRecord("", result, "shrine", plan.rules, (first, second), match=stamp, luck=luck)


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.option("--leagues", default=100, show_default=True, help="Of each kind.")
def margins(leagues):
    """Counts the ratings that lie within their margins of the truth."""
    rng = random.Random(1)
    for kind, shape in LEAGUES.items():
        covered = []
        for _ in range(leagues):
            (truth, played), league = league_games(rng, *shape), League()
            for record, plan in played:
                league.add(record, plan, kind)
            covered += [
                abs(each["elo"] - (truth[each["name"]] - truth["bot0"])) <= each["margin"]
                for each in league.summary("bot0")["ratings"]
                if each["name"] != "bot0"
            ]
        click.echo(f"{kind}: {sum(covered) / len(covered):.1%} of {len(covered)} (target: 93%)")


@main.command()
@click.option("--games", default=10_000, show_default=True, help="And ten times as many.")
def speed(games):
    """Times the rating of 50 engines from files, whose games are as long as a real one."""
    real, seconds = next(read_records(SAMPLE)), []
    for total in (games, 10 * games):
        with TemporaryDirectory() as folder:
            _, played = league_games(random.Random(1), 50, 100, 2, 2 * round(total / 97 / 2))
            for record, plan in played:
                with open(f"{folder}/{plan.seed}.jsonl", "a") as file:
                    file.write(replace(record, position=real.position, times=real.times).to_line())
            start = time.process_time()
            json.dumps(read_league([folder]).summary())
            seconds.append(time.process_time() - start)
        click.echo(f"{len(played)} games: {seconds[-1]:.2f} s")
    click.echo(f"{seconds[1] / seconds[0]:.1f} times the time (target: 12)")


if __name__ == "__main__":
    main()
