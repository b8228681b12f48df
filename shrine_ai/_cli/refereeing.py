"""What `match` and `tune` share: the referee's flags, and running it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from shrine_ai._base.errors import quote
from shrine_ai._cli.engine_options import SECONDS, start_timeout_option
from shrine_ai._cli.options import rule_options
from shrine_ai._cli.report import json_option, notify, print_summary
from shrine_ai._match.adjudication import Adjudication
from shrine_ai._match.limits import Limit
from shrine_ai._match.progress import Progress
from shrine_ai._match.referee import Conditions
from shrine_ai._match.run import Entrant, run_match
from shrine_ai._match.signals import exit_on_termination
from shrine_ai._match.tally import Tally

F = TypeVar("F", bound=Callable[..., Any])

_DEFAULT_LIMIT = Limit(movetime=100)
_FILE = click.Path(dir_okay=False)


def flag(*names: str, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, show_default=True, **settings)


def _per_engine(name: str, value: str, text: str) -> Callable[[F], F]:
    return click.option(f"--{name}", f"{name}s", nargs=2, multiple=True, metavar=value, help=text)


_FLAGS: list[Callable[[Any], Any]] = [
    flag("--nodes", metavar="N", help="Nodes for each move."),
    flag(
        "--movetime",
        metavar="MS",
        help=f"Time for each move.  [default: {_DEFAULT_LIMIT.movetime}]",
    ),
    flag("--tc", metavar="S+S", help="A clock and its increment, in seconds: 10+0.1."),
    flag(
        "--margin",
        default=Conditions.margin,
        metavar="MS",
        help="How far an engine may overstep --movetime or --tc.",
    ),
    flag(
        "--timeout", type=SECONDS, default=Conditions.timeout, help="For an answer under --nodes."
    ),
    start_timeout_option,
    _per_engine("name", "K NAME", "Name engine K, counting from 1."),
    _per_engine("option", "K NAME=VALUE", "Set an option of engine K, or of `all`."),
    _per_engine("limit", "K LIMIT", "Give engine K its own nodes=N, movetime=MS or tc=S+S."),
    rule_options,
    flag("--seed", type=int, metavar="N", help="Fix the deals.  [default: random]"),
    flag("--restart", is_flag=True, help="Start the engines afresh for each game."),
    flag("--adjudicate", is_flag=True, help="End a game once the referee's judge is sure of it."),
    flag(
        "--sure", default=Adjudication.sure, help="The winning chance at which the judge is sure."
    ),
    flag(
        "--sure-turns", default=Adjudication.turns, help="For how many turns in a row it must be."
    ),
    flag("--audit", default=Adjudication.audit, help="The share of pairs played out as a check."),
    flag("--openings", type=_FILE, help="Start from these positions, a line each."),
    flag("--jobs", type=int, metavar="N", help="Games at once.  [default: 1, or a whole cluster]"),
    flag("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    flag("--out", type=_FILE, help="Record the games here, or go on from those that it holds."),
    flag("--allow-changes", is_flag=True, help="Go on although an engine's files have changed."),
    flag("--log", type=_FILE, help="Append all that the engines are told and say."),
    json_option,
]


def referee_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    for add in reversed(_FLAGS):
        command = add(command)
    return command


def referee(entrants: list[Entrant], flags: dict[str, Any], **settings: Any) -> Tally:
    """Plays with progress on stderr, and prints the summary. `settings` go to `run_match`."""
    conditions = Conditions(**{each.name: flags[each.name] for each in fields(Conditions)})
    same = ("games", "rules", "seed", "jobs", "scheduler", "out", "log", "openings")
    progress = Progress()
    try:
        with exit_on_termination(), progress:
            tally = run_match(
                entrants,
                adjudication=_adjudication(flags),
                conditions=conditions,
                on_start=progress.start,
                on_game=progress.advance,
                on_notice=notify,
                **{name: flags[name] for name in same},
                **settings,
            )
    except KeyboardInterrupt:
        advice = " Run the same command to resume." if flags["out"] else ""
        click.echo(f"\nInterrupted.{advice}", err=True)
        if progress.tally and progress.tally.games:
            # The seed of a match that is to go on would give away its coming deals.
            print_summary(progress.tally, flags["as_json"], hide_seed=bool(flags["out"]))
        raise SystemExit(130) from None
    print_summary(tally, flags["as_json"])
    return tally


def _adjudication(flags: dict[str, Any]) -> Adjudication | None:
    if flags["adjudicate"]:
        return Adjudication(flags["sure"], flags["sure_turns"], flags["audit"])
    source_of = click.get_current_context().get_parameter_source
    if any(source_of(name) != ParameterSource.DEFAULT for name in ("sure", "sure_turns", "audit")):
        raise click.UsageError("--sure, --sure-turns and --audit need --adjudicate")
    return None


def entrants_of(engines: tuple[str, ...], flags: dict[str, Any]) -> list[Entrant]:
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


def _assign(pairs: Iterable[tuple[str, str]], name: str, count: int) -> Iterator[tuple[int, str]]:
    """Yields an engine's index and its value. Those for `all` come first, to be overridden."""
    indices = {str(index + 1): [index] for index in range(count)} | {"all": list(range(count))}
    for which, value in sorted(pairs, key=lambda pair: pair[0] != "all"):
        if which not in indices:
            raise click.UsageError(
                f"{name} starts with an engine's number from 1 to {count}, or `all`, "
                f"not {quote(which)}"
            )
        for index in indices[which]:
            yield index, value
