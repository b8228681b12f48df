"""Spaces the levels of a net file evenly by their scores against `greedy`, and rewrites it.

Level 1 always lapses and level 10 never does. A curve through the scores of some rates between
them gives the rest. The matches have fixed seeds and nodes, so the result can be repeated.
"""

import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from shrine_ai._base.cores import usable_cores
from shrine_ai._engine.net_file import load_nets, save_nets
from shrine_ai._match.limits import Limit
from shrine_ai._match.run import Entrant, run_match
from tools.c_programs import YARDSTICK, build

RATES = (1.0, 0.6, 0.35, 0.2, 0.08, 0.0)


@click.command(help=__doc__)
@click.argument("net", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(2), default=1200, show_default=True)
def main(net: Path, games: int) -> None:
    nets, scores = load_nets(net), []
    with TemporaryDirectory() as name:
        trial = Path(name) / "trial.npz"
        nets.fitted["lapse_rates"][: len(RATES)] = RATES
        save_nets(nets, trial)
        yardstick = shlex.quote(build(YARDSTICK, Path(name)).as_posix())
        greedy = Entrant(yardstick, Limit(nodes=1), {"Player": "greedy"})
        for level, rate in enumerate(RATES, 1):
            ours = Entrant("shrine", Limit(nodes=1), {"EvalFile": str(trial), "Level": str(level)})
            tally = run_match([ours, greedy], games=games, seed=level, jobs=usable_cores())
            scores.append(tally.summary()["score"])  # plain: the judge of luck is a net too
            click.echo(f"a lapse in {rate:.0%} of choices: {scores[-1]:.1%}")
    rates = np.linspace(1, 0, 1001)
    curve = np.polynomial.Polynomial.fit(RATES, np.log(scores), 2)(rates)
    curve = np.exp(np.maximum.accumulate(curve))
    spaced = np.interp(np.linspace(curve[0], curve[-1], 10), curve, rates).round(3)
    nets.fitted["lapse_rates"] = [1, *spaced[1:-1], 0]
    save_nets(nets, net)
    click.echo(f"The lapse rates are now {nets.fitted['lapse_rates'].tolist()}")


if __name__ == "__main__":
    main()
