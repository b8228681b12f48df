"""`shrine-ai match`: engines play each other."""

from typing import Any

import click

from shrine_ai._cli.refereeing import entrants_of, flag, referee, referee_flags
from shrine_ai._match.plan import SCORE_KINDS
from shrine_ai._match.run import DEFAULT_GAMES
from shrine_ai._match.statistics.sprt import MODELS, Sprt


@click.command()
@click.argument("engines", nargs=-1, required=True, metavar="ENGINE ENGINE [ENGINE]...")
@flag(
    "--games",
    type=int,
    metavar="N",
    help=f"Games for each pairing.  [default: {DEFAULT_GAMES}, or until the SPRT decides]",
)
@flag("--gauntlet", is_flag=True, help="The first engine plays the others: no round robin.")
@flag("--sprt", type=(float, float), metavar="ELO0 ELO1", help="Stop when one is accepted.")
@flag("--sprt-model", type=click.Choice(MODELS), default=Sprt.model, help="The bounds' Elo.")
@flag("--sprt-on", type=click.Choice(SCORE_KINDS), default="plain", help="The score to test.")
@flag("--alpha", default=Sprt.alpha, help="The SPRT's chance of wrongly accepting ELO1.")
@flag("--beta", default=Sprt.beta, help="Its chance of wrongly accepting ELO0.")
@referee_flags
def command(engines: tuple[str, ...], **flags: Any) -> None:
    """Play a match between engines.

    Each ENGINE is a command line in quotes, run without a shell; `shrine` is this engine,
    `shrine:4` is it at level 4, and `shrine:random` plays at random. Each deal is played from both
    seats, and an engine is told only what its player sees.

    \b
      shrine-ai match shrine ./rival --games 1000 --nodes 2000 --jobs 2 --out games.jsonl
    """
    entrants, games = entrants_of(engines, flags), flags["games"]
    test = None
    if flags["sprt"]:
        elo0, elo1 = flags["sprt"]
        test = Sprt(elo0, elo1, flags["alpha"], flags["beta"], flags["sprt_model"])
    if games is not None and games > 0 and games % 2:
        click.echo(f"Each deal is played twice, so --games becomes {games + 1}", err=True)
    referee(entrants, flags, gauntlet=flags["gauntlet"], sprt=test, sprt_on=flags["sprt_on"])
