"""`shrine-ai match`: engines play each other."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from shrine_ai._base.errors import quote
from shrine_ai._cli.engine_options import SECONDS, start_timeout_option
from shrine_ai._cli.options import rule_options
from shrine_ai._cli.report import json_option, print_summary
from shrine_ai._match.adjudication import Adjudication
from shrine_ai._match.limits import Limit
from shrine_ai._match.plan import SCORE_KINDS
from shrine_ai._match.progress import Progress
from shrine_ai._match.referee import Conditions
from shrine_ai._match.run import DEFAULT_GAMES, Entrant, run_match
from shrine_ai._match.signals import exit_on_termination
from shrine_ai._match.statistics.sprt import MODELS, Sprt

F = TypeVar("F", bound=Callable[..., Any])

_DEFAULT_LIMIT = Limit(movetime=100)
_FILE = click.Path(dir_okay=False)


def _flag(*names: str, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, show_default=True, **settings)


def _per_engine(flag: str, value: str, text: str) -> Callable[[F], F]:
    return click.option(f"--{flag}", f"{flag}s", nargs=2, multiple=True, metavar=value, help=text)


@click.command()
@click.argument("engines", nargs=-1, required=True, metavar="ENGINE ENGINE [ENGINE]...")
@_flag(
    "--games",
    type=int,
    metavar="N",
    help=f"Games for each pairing.  [default: {DEFAULT_GAMES}, or until the SPRT decides]",
)
@_flag("--nodes", metavar="N", help="Nodes for each move.")
@_flag(
    "--movetime", metavar="MS", help=f"Time for each move.  [default: {_DEFAULT_LIMIT.movetime}]"
)
@_flag("--tc", metavar="S+S", help="A clock and its increment, in seconds: 10+0.1.")
@_flag(
    "--margin",
    default=Conditions.margin,
    metavar="MS",
    help="How far an engine may overstep --movetime or --tc.",
)
@_flag("--timeout", type=SECONDS, default=Conditions.timeout, help="For an answer under --nodes.")
@start_timeout_option
@_per_engine("name", "K NAME", "Name engine K, counting from 1.")
@_per_engine("option", "K NAME=VALUE", "Set an option of engine K, or of `all`.")
@_per_engine("limit", "K LIMIT", "Give engine K its own nodes=N, movetime=MS or tc=S+S.")
@rule_options
@_flag("--seed", type=int, metavar="N", help="Fix the deals.  [default: random]")
@_flag("--gauntlet", is_flag=True, help="The first engine plays the others: no round robin.")
@_flag("--restart", is_flag=True, help="Start the engines afresh for each game.")
@_flag("--sprt", type=(float, float), metavar="ELO0 ELO1", help="Stop when one is accepted.")
@_flag("--sprt-model", type=click.Choice(MODELS), default=Sprt.model, help="The bounds' Elo.")
@_flag("--sprt-on", type=click.Choice(SCORE_KINDS), default="plain", help="The score to test.")
@_flag("--alpha", default=Sprt.alpha, help="The SPRT's chance of wrongly accepting ELO1.")
@_flag("--beta", default=Sprt.beta, help="Its chance of wrongly accepting ELO0.")
@_flag("--adjudicate", is_flag=True, help="End a game once the referee's judge is sure of it.")
@_flag("--sure", default=Adjudication.sure, help="The winning chance at which the judge is sure.")
@_flag("--sure-turns", default=Adjudication.turns, help="For how many turns in a row it must be.")
@_flag("--audit", default=Adjudication.audit, help="The share of pairs played out as a check.")
@_flag("--openings", type=_FILE, help="Start from these positions, a line each.")
@_flag("--jobs", type=int, metavar="N", help="Games at once.  [default: 1, or a whole cluster]")
@_flag("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@_flag("--out", type=_FILE, help="Record the games here, or resume the match that it holds.")
@_flag("--allow-changes", is_flag=True, help="Resume although an engine's files have changed.")
@_flag("--log", type=_FILE, help="Append all that the engines are told and say.")
@json_option
def command(engines: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Play a match between engines.

    Each ENGINE is a command line in quotes, run without a shell; `shrine` is this engine,
    `shrine:4` is it at level 4, and `shrine:random` plays at random. Each deal is played from both
    seats, and an engine is told only what its player sees.

    \b
      shrine-ai match shrine ./rival --games 1000 --nodes 2000 --jobs 2 --out games.jsonl
    """
    entrants, games = _entrants(engines, flags), flags["games"]
    conditions = Conditions(
        flags["timeout"], flags["margin"], flags["restart"], flags["start_timeout"]
    )
    test = None
    if flags["sprt"]:
        elo0, elo1 = flags["sprt"]
        test = Sprt(elo0, elo1, flags["alpha"], flags["beta"], flags["sprt_model"])
    if games is not None and games > 0 and games % 2:
        click.echo(f"Each deal is played twice, so --games becomes {games + 1}", err=True)
    same = ("games", "rules", "seed", "gauntlet", "jobs", "scheduler", "out", "log", "openings")
    progress = Progress()
    try:
        with exit_on_termination(), progress:
            tally = run_match(
                entrants,
                sprt=test,
                sprt_on=flags["sprt_on"],
                adjudication=_adjudication(flags),
                conditions=conditions,
                allow_changes=flags["allow_changes"],
                on_start=progress.start,
                on_game=progress.advance,
                on_notice=lambda notice: click.echo(notice, err=True),
                **{name: flags[name] for name in same},
            )
    except KeyboardInterrupt:
        advice = " Run the same command to resume." if flags["out"] else ""
        click.echo(f"\nInterrupted.{advice}", err=True)
        if progress.tally and progress.tally.games:
            # The seed of a match that is to go on would give away its coming deals.
            print_summary(progress.tally, as_json, hide_seed=bool(flags["out"]))
        raise SystemExit(130) from None
    print_summary(tally, as_json)


def _adjudication(flags: dict[str, Any]) -> Adjudication | None:
    if flags["adjudicate"]:
        return Adjudication(flags["sure"], flags["sure_turns"], flags["audit"])
    source_of = click.get_current_context().get_parameter_source
    if any(source_of(name) != ParameterSource.DEFAULT for name in ("sure", "sure_turns", "audit")):
        raise click.UsageError("--sure, --sure-turns and --audit need --adjudicate")
    return None


def _entrants(engines: tuple[str, ...], flags: dict[str, Any]) -> list[Entrant]:
    given = [name for name in ("nodes", "movetime", "tc") if flags[name] is not None]
    if len(given) > 1:
        raise click.UsageError("give only one of --nodes, --movetime and --tc")
    limit = Limit.parse(f"{given[0]} {flags[given[0]]}") if given else _DEFAULT_LIMIT
    entrants = [Entrant(engine, limit) for engine in engines]
    for index, name in _assign(flags["names"], "--name", len(engines)):
        entrants[index] = replace(entrants[index], name=name)
    for index, text in _assign(flags["limits"], "--limit", len(engines)):
        entrants[index] = replace(entrants[index], limit=Limit.parse(text))
    for index, text in _assign(flags["options"], "--option", len(engines)):
        name, equals, value = text.partition("=")
        if not equals:
            raise click.UsageError(f"--option takes NAME=VALUE, not {quote(text)}")
        options = {**entrants[index].options, name.strip(): value.strip()}
        entrants[index] = replace(entrants[index], options=options)
    return entrants


def _assign(pairs: Iterable[tuple[str, str]], flag: str, count: int) -> Iterator[tuple[int, str]]:
    """Yields an engine's index and its value. Those for `all` come first, to be overridden."""
    indices = {str(index + 1): [index] for index in range(count)} | {"all": list(range(count))}
    for which, value in sorted(pairs, key=lambda pair: pair[0] != "all"):
        if which not in indices:
            raise click.UsageError(
                f"{flag} starts with an engine's number from 1 to {count}, or `all`, "
                f"not {quote(which)}"
            )
        for index in indices[which]:
            yield index, value
