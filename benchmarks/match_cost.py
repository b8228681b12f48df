"""What luckless scores and adjudication save: python benchmarks/match_cost.py [--scale N]

Each pairing plays a plain match, and the same deals with --adjudicate. The cost of a margin is the
processor time, the engines' and the referee's, times the margin squared. The engines repeat their
moves, so the two matches differ only by the verdicts, and the gap between their scores is the bias.
"""

import os
import random
import shlex
import statistics
import tempfile
import time
from pathlib import Path

import click

from shrine_ai import Engine, Rules
from shrine_ai._cli.options import rule_options
from shrine_ai._game.records import read_records
from shrine_ai._match.adjudication import POINTS, Adjudication
from shrine_ai._match.limits import Limit
from shrine_ai._match.plan import Plan, game_number
from shrine_ai._match.referee import warm_up
from shrine_ai._match.rejudging import Rejudge
from shrine_ai._match.run import Entrant, run_match
from shrine_ai._match.statistics.estimates import Z95
from shrine_ai._match.statistics.luckless import LucklessPairs
from tools.c_programs import YARDSTICK, build

RESAMPLES = 200


def play(entrants, out, **settings):
    """The summary, the records, and the processor seconds of every process."""
    before = sum(os.times()[:4])
    summary = run_match(entrants, out=out, **settings).summary()
    return summary, list(read_records(out)), sum(os.times()[:4]) - before


def judging_seconds(records):
    """A referee without luck would not spend these, so the plain match is not charged for them."""
    judge, plan, sample = Rejudge(), Plan.of(records[0]), records[:100]
    started = time.process_time()
    for record in sample:
        judge(record, plan.deal(game_number(record)))
    return (time.process_time() - started) * len(records) / len(sample)


def pairs_of(records):
    """The first engine's score and luck in each pair."""
    return [
        (
            (POINTS[even.result] + 1 - POINTS[odd.result]) / 2,
            [(a - b) / 2 for a, b in zip(even.luck.values, odd.luck.values[::-1], strict=True)],
        )
        for even, odd in zip(records[::2], records[1::2], strict=True)
    ]


def variance_ratio(plain, other, chosen):
    """Of the chosen pairs: the other match's luckless scores over the plain match's plain ones."""
    luckless = LucklessPairs()
    for index in chosen:
        luckless.add(index, *other[index])
    spread = len(chosen) * statistics.pvariance([plain[index][0] for index in chosen])
    return luckless.scores().squares / spread if spread else float("nan")


def cost_line(label, plain, other, time_ratio):
    rng, every = random.Random(1), range(len(plain))
    ratio = variance_ratio(plain, other, every)
    again = [
        variance_ratio(plain, other, rng.choices(every, k=len(plain))) for _ in range(RESAMPLES)
    ]
    low, *_, high = (time_ratio * each for each in statistics.quantiles(again, n=40))
    return (
        f"  {label}: {ratio:.3f} of the games x {time_ratio:.3f} of the time for each = "
        f"{ratio * time_ratio:.3f} of the cost ({low:.3f} to {high:.3f})"
    )


def measure(title, entrants, folder, adjudication, **settings):
    plain, whole, seconds = play(entrants, folder / f"{title}.jsonl", **settings)
    cut, short, cut_seconds = play(
        entrants, folder / f"{title}, cut.jsonl", adjudication=adjudication, **settings
    )
    bare = seconds - judging_seconds(whole)
    before, after = pairs_of(whole), pairs_of(short)
    gaps = [one[0] - other[0] for one, other in zip(after, before, strict=True)]
    margin = Z95 * statistics.stdev(gaps) / len(gaps) ** 0.5
    wrong = sum(one.result != other.result for one, other in zip(short, whole, strict=True))
    click.echo(
        f"{title}: {plain['games']} games, {bare:.0f} s plain, {cut_seconds:.0f} s with both"
    )
    for label, summary, kind in (
        ("plain", plain, ("score", "score_margin")),
        ("luckless", plain, ("luckless_score", "luckless_margin")),
        ("with both", cut, ("luckless_score", "luckless_margin")),
    ):
        click.echo(f"  score, {label}: {summary[kind[0]]:.2%} +/- {summary[kind[1]] or 0:.2%}")
    click.echo(cost_line("luckless", before, before, seconds / bare))
    click.echo(cost_line("with both", before, after, cut_seconds / bare))
    click.echo(
        f"  {wrong} of {cut['adjudication']['adjudicated']} verdicts were wrong: "
        f"a bias of {statistics.mean(gaps):+.2%} +/- {margin:.2%}"
    )


@click.command(help=__doc__)
@click.option("--scale", type=click.FloatRange(0.02), default=1, help="Multiply the games.")
@click.option("--sure", default=Adjudication.sure, show_default=True)
@click.option("--sure-turns", default=Adjudication.turns, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=2**100)
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
@rule_options
def main(scale, sure, sure_turns, **settings):
    Engine().warm_up()  # so that no match pays for compiling
    warm_up(Plan((), Rules(), 0))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fifty, twenty = (Entrant("shrine", Limit(nodes=nodes)) for nodes in (50, 20))
        yardstick = shlex.quote(str(build(YARDSTICK, folder)))
        greedy = Entrant(yardstick, Limit(nodes=1), {"Player": "greedy"})
        for title, entrants, games in (
            ("50 nodes v 20", [fifty, twenty], 340),
            ("20 nodes v greedy", [twenty, greedy], 500),
        ):
            adjudication = Adjudication(sure, sure_turns)
            measure(title, entrants, folder, adjudication, games=round(games * scale), **settings)


if __name__ == "__main__":
    main()
