"""How soon the tuner finds a bot's best values, without luck and on plain scores.

The games are real, and so are the luck judge and all that the tuner does with a record. They are
played in this process, with no referee. The bot is the net with a flaw, which is the stronger the
further its three options are from their best values. So those are known, and a match against the
flawless bot tells what any others cost. One that `hoards` overvalues each card that it keeps. One
that `lapses` errs at random, as a weak level does, which is noise that no judge can take out.
"""

import statistics

import click
import numpy as np

from shrine_ai import Game, GameRecord, Player, Rules
from shrine_ai._engine.net_file import shipped_nets
from shrine_ai._game.game import state_of
from shrine_ai._game.records import Luck
from shrine_ai._jit.compiler.entries import kernel
from shrine_ai._jit.decorators import routine
from shrine_ai._jit.memory import allocate, clone_record, copy_record, new_record
from shrine_ai._kernels.coach.luck import GAUGE
from shrine_ai._kernels.core.cards import size
from shrine_ai._kernels.core.chance import happen
from shrine_ai._kernels.core.items import chance_item
from shrine_ai._kernels.core.movegen import generate
from shrine_ai._kernels.core.moves import cards_of
from shrine_ai._kernels.core.play import play
from shrine_ai._kernels.core.rng import RNG, scramble
from shrine_ai._kernels.core.state import OVER, final_points, is_decision
from shrine_ai._kernels.core.views import deal_at_random
from shrine_ai._kernels.nets.policy import JUDGE, judge_moves, look_at
from shrine_ai._kernels.search.levels import choose_at_level
from shrine_ai._kernels.search.net.paired_chance import paired_outcome
from shrine_ai._match.plan import Plan
from shrine_ai._match.tuning.parameters import Parameter, Tuning
from shrine_ai._match.tuning.tally import TuningTally
from shrine_ai._seam import measuring

# Each option, its best value, and its share of the loss at the start.
OPTIONS = (
    (Parameter("Greed", 0, 100, 20, True), 70, 0.5),
    (Parameter("Depth", 1, 8, 7, True), 3, 0.3),
    (Parameter("Bluff", 0, 1, 0.8, False), 0.35, 0.2),
)
START_LOSS, NEAR = 0.15, 0.02
_BONUS = 0.055  # for a card; so scaled, either flaw costs about as much at one rate
RESULTS = {1.0: ("p1win", "shrine"), 0.5: ("draw", "turn-limit"), 0.0: ("p2win", "shrine")}


@routine
def choose_hoarding(judge, net, world, bonus):
    best, most = 0, -np.inf
    if generate(world, judge.found) > 1:
        look_at(judge, world)
        judge_moves(judge, net)
        for index in range(judge.found.count):
            worth = judge.worth[index] - bonus * size(cards_of(judge.found.moves[index]))
            if worth > most:
                best, most = index, worth
    return judge.found.moves[best]


@kernel
def play_game(start, world, judges, net, rng, lapses, rates, deal, items):
    """Leaves the deal in `start`. Returns player 1's points and the number of items."""
    rng.state = scramble(deal)
    deal_at_random(start, rng)
    copy_record(world, start)
    count = chances = 0
    while world.phase != OVER:
        if is_decision(world):
            judge, rate = judges[world.mover], rates[world.mover]
            if lapses:
                items[count] = choose_at_level(judge, net, world, rate, rng)
            else:
                items[count] = choose_hoarding(judge, net, world, _BONUS * np.sqrt(rate))
            play(world, items[count])
        else:
            card, chances = paired_outcome(world, scramble(~deal), chances)
            items[count] = chance_item(card)
            happen(world, card)
        count += 1
    return final_points(world, 0), count


class Table:
    def __init__(self, flaw):
        self.lapses = flaw == "lapses"
        self.start, self.world = (clone_record(state_of(Game.from_seed(0))) for _ in range(2))
        self.nets = shipped_nets()
        self.judges, self.rng, self.gauge = allocate(JUDGE, 2), new_record(RNG), new_record(GAUGE)
        self.items = np.zeros(20_000, np.int64)

    def play(self, rates, deal, with_luck=False):
        memory = self.start, self.world, self.judges, self.nets.value, self.rng, self.lapses
        points, count = play_game(*memory, np.array(rates, float), deal, self.items)
        if not with_luck:
            return points, (0.0, 0.0, 0.0)
        self.gauge["rng"]["state"] = deal
        measuring.sum_luck(self.gauge, self.nets, self.start, self.items[:count], True)
        return points, tuple(self.gauge["luck"].tolist())

    def loss(self, rate, games):
        """Against the flawless bot, with its margin."""
        scores = [
            (self.play((rate, 0), deal)[0] + 1 - self.play((0, rate), deal)[0]) / 2
            for deal in range(games // 2)
        ]
        return 0.5 - np.mean(scores), 1.96 * np.std(scores) / len(scores) ** 0.5


def distance(options):
    """From 0 at the best values to 1 at the start."""
    return sum(
        share * ((float(options[each.name]) - best) / (each.start - best)) ** 2
        for each, best, share in OPTIONS
    )


def tune(table, start_rate, games, seed, with_luck):
    """The rate of the flaw at the values found, after each pair, and later after each 100 games."""
    tuning = Tuning(tuple(each for each, _, _ in OPTIONS), against=False)
    plan = Plan((Player("Bot"), Player("Bot")), Rules(), seed, tuning=tuning)
    tally, found = TuningTally(plan), {}
    tally.schedule(games, None)
    for number in range(games):
        options = [tally.settings(number)[engine] for engine in plan.seats(number)]
        rates = [min(start_rate * distance(each), 1) for each in options]
        points, luck = table.play(rates, plan.deal(number) >> 66, with_luck)
        players = tuple(Player("Bot", options=each) for each in options)
        stamp, luck = {"game": number}, Luck("", 1, luck)
        tally.add(GameRecord("", *RESULTS[points], plan.rules, players, match=stamp, luck=luck))
        if tally.games % (2 if tally.games < 1000 else 100) == 0 or tally.games == games:
            found[tally.games] = start_rate * distance(tally.summary()["options"])
    return found


@click.command(help=__doc__)
@click.option("--runs", default=10, show_default=True)
@click.option("--games", default=10_000, show_default=True, help="Of each run.")
@click.option("--gauge", default=40_000, show_default=True, help="Games to measure a loss.")
@click.option("--flaw", type=click.Choice(["hoards", "lapses"]), default="hoards")
def main(runs, games, gauge, flaw):
    table, rates = Table(flaw), []
    for wanted, guess in ((START_LOSS, 0.1), (NEAR, 0.01 if table.lapses else 0.02)):
        rates.append(guess * wanted / table.loss(guess, gauge)[0])
        loss, margin = table.loss(rates[-1], gauge)
        click.echo(f"A flaw of {rates[-1]:.4f} costs {loss:.1%} +/- {margin:.1%}")
    start_rate, near_rate = rates
    needed = {}
    for kind in ("luckless", "plain"):
        courses = [tune(table, start_rate, games, seed, kind == "luckless") for seed in range(runs)]
        ends = [each[max(each)] for each in courses]
        settled = sorted(
            2 + max((count for count, rate in each.items() if rate > near_rate), default=0)
            for each in courses
        )
        hits = sum(rate <= near_rate for rate in ends)
        needed[kind] = statistics.mean(settled)
        click.echo(
            f"{kind}: within {NEAR:.0%} after {games} games in {hits}"
            f" of {runs} runs; the worst is about {NEAR * max(ends) / near_rate:.2%} off. "
            f"Games until it stays within: mean {needed[kind]:.0f}, of {settled}"
        )
    click.echo(f"Without luck it takes {needed['luckless'] / needed['plain']:.2f} of the games")


if __name__ == "__main__":
    main()
