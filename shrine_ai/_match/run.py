"""A whole match, from its settings to its tally.

tally = run_match(
    [Entrant("shrine", Limit(movetime=5)), Entrant("./other", Limit(nodes=1000))],
    games=1000, jobs=2, out="games.jsonl",
)
tally.summary()["score"]
"""

import contextlib
import itertools
import os
import re
import secrets
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from shrine_ai._base.cluster import connect
from shrine_ai._base.errors import excerpt
from shrine_ai._base.files import is_same_file
from shrine_ai._game.records import FAULTS, GameRecord, Player
from shrine_ai._game.rules import Rules
from shrine_ai._match.adjudication import Adjudication
from shrine_ai._match.book import read_book
from shrine_ai._match.builds.digests import Digests, changed_files, still_watched
from shrine_ai._match.errors import MatchError
from shrine_ai._match.limits import Limit
from shrine_ai._match.local import MAX_LOCAL_JOBS, LocalVenue
from shrine_ai._match.match_file import MatchFile
from shrine_ai._match.plan import MAX_ENGINES, SCORE_KINDS, Plan, told_apart
from shrine_ai._match.pool import play_in_order
from shrine_ai._match.referee import Conditions
from shrine_ai._match.remote import ClusterVenue
from shrine_ai._match.statistics.sprt import Sprt
from shrine_ai._match.tally import Tally
from shrine_ai._match.traffic import open_log
from shrine_ai._match.tuning.parameters import TuningRequest
from shrine_ai._match.tuning.tally import TuningTally, new_tally
from shrine_ai._protocol.client.process import is_ours

DEFAULT_GAMES = 100
MAX_GAMES = 10**9
MAX_JOBS = 1024

_OUR_VERSION = re.compile(r"(?<=^Shrine AI )[0-9]\S*")  # in our engine's name


@dataclass(frozen=True)
class Entrant:
    command: str
    limit: Limit
    options: Mapping[str, object] = field(default_factory=dict)
    name: str | None = None  # by default, what the engine calls itself


def run_match(
    entrants: Sequence[Entrant],
    *,
    games: int | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    gauntlet: bool = False,
    sprt: Sprt | None = None,
    sprt_on: str = "plain",
    adjudication: Adjudication | None = None,
    openings: str | os.PathLike[str] | None = None,
    tune: TuningRequest | None = None,
    conditions: Conditions | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    log: str | os.PathLike[str] | None = None,
    on_start: Callable[[Tally, int | None], None] = lambda tally, total: None,
    on_game: Callable[[Tally, GameRecord], None] = lambda tally, record: None,
    on_notice: Callable[[str], None] = lambda notice: None,
) -> Tally:
    """Plays a match, or the rest of the one in `out`.

    `games` is for each pairing, and is rounded up to whole pairs. By default it is DEFAULT_GAMES,
    or with `sprt` as many as the test needs. `on_start` is told the games in all, if known.
    With `tune`, the first of two entrants is tuned for `games`, and then tested.
    Jobs are processes: a script that calls this needs an `if __name__ == "__main__"` guard.
    """
    players = tuple(map(_player, entrants))
    plan = Plan(players, rules or Rules(), seed or 0, gauntlet and len(players) > 2, sprt, sprt_on)
    _check(plan, games, jobs, scheduler)
    if tune:
        _refuse_rules(tune.names)
    files = {"records": out, "log": log, "openings": openings}
    for (one, path), (other, its_path) in itertools.combinations(files.items(), 2):
        if path is not None and its_path is not None and is_same_file(path, its_path):
            raise MatchError(f"the {one} and the {other} need separate files")
    if openings is not None:
        plan = replace(plan, book=read_book(openings, plan.rules))
    if adjudication:
        from shrine_ai._engine.net_file import net_id

        plan = replace(plan, adjudication=replace(adjudication, net=net_id()))
        if plan.rules.balance == "recycle":
            on_notice("The Joker always returns, so no game will be adjudicated")
    conditions = conditions or Conditions()
    pairs = ((games or DEFAULT_GAMES) + 1) // 2
    total = None if sprt and games is None else 2 * pairs * len(plan.pairings)

    with contextlib.ExitStack() as stack:
        venue: LocalVenue | ClusterVenue
        write_log = stack.enter_context(
            open_log(None if log is None else os.fspath(log), on_notice)
        )
        if scheduler is None:
            venue = LocalVenue(conditions, jobs or 1, write_log)
        else:
            client = stack.enter_context(connect(scheduler))
            venue = ClusterVenue(client, conditions, jobs, write_log, on_notice)
        names, digests, declared = zip(*venue.audition(plan), strict=True)
        tuning = tune.settled(declared[0], players[0].options) if tune else None
        plan = replace(plan, engines=_named(players, names), tuning=tuning, files=digests)
        file = None if out is None else stack.enter_context(MatchFile(out, on_notice))
        if seed is None:
            earlier = file and file.tally
            plan = replace(plan, seed=earlier.plan.seed if earlier else secrets.randbits(128))
        if file and file.tally:
            plan = _across_releases(plan, file.tally.plan, on_notice)
            file.check(plan)
            plan = _across_builds(plan, file.tally.files, conditions.allow_changes, on_notice)
        tally = file.resume(plan, on_notice) if file else new_tally(plan)
        if tune and isinstance(tally, TuningTally):
            total = tally.schedule(games, tune.test_games)
        on_start(tally, total)

        numbers = range(total or sys.maxsize)
        if tally.decision() or all(number in tally for number in numbers):
            return tally
        pool = stack.enter_context(venue.pool(plan, len(numbers), tally.settings))
        unplayed = (number for number in numbers if number not in tally)
        has_restarted = False
        for record in map(tally.marked, play_in_order(pool, unplayed, tally.is_ready)):
            if file:
                file.append(record)
            tally.add(record)
            on_game(tally, record)
            if not has_restarted and (conditions.restart or record.end in FAULTS):
                has_restarted = True
                _note_unchecked(plan, "an engine is started again", on_notice)
            if tally.decision():
                break
        return tally


def _refuse_rules(options: Iterable[str]) -> None:
    rule_names = {name.lower() for name in Rules().options()}
    for name in options:
        if name.lower() in rule_names:
            raise MatchError(f"{name} is a rule of the whole match, not one engine's option")


def _player(entrant: Entrant) -> Player:
    _refuse_rules(entrant.options)
    options = {name: str(value) for name, value in entrant.options.items()}
    return Player(entrant.name or "", False, entrant.command, options, str(entrant.limit))


def _check(plan: Plan, games: int | None, jobs: int | None, scheduler: str | None) -> None:
    if not 2 <= len(plan.engines) <= MAX_ENGINES:
        raise MatchError(f"a match needs at least two engines, and at most {MAX_ENGINES}")
    if plan.sprt and len(plan.engines) > 2:
        raise MatchError("the SPRT compares exactly two engines")
    if plan.sprt_on not in (SCORE_KINDS if plan.sprt else SCORE_KINDS[:1]):
        raise MatchError("--sprt-on is plain or luckless, and needs --sprt")
    if not 0 <= plan.seed < 1 << 128:
        raise MatchError("the seed must be from 0 to 2^128 - 1")
    most_jobs = MAX_LOCAL_JOBS if scheduler is None else MAX_JOBS
    for name, value, most in (("games", games, MAX_GAMES), ("jobs", jobs, most_jobs)):
        if value is not None and not 1 <= value <= most:
            raise MatchError(f"the number of {name} must be from 1 to {most}")


def _named(players: tuple[Player, ...], own_names: Sequence[str]) -> tuple[Player, ...]:
    return told_apart(
        replace(player, name=player.name or own or player.command or "")
        for player, own in zip(players, own_names, strict=True)
    )


def _across_releases(plan: Plan, earlier: Plan, on_notice: Callable[[str], None]) -> Plan:
    """The plan as the file has it, if only our own version or our judge has changed since."""
    adapted, notices = plan, []
    if plan.engines != earlier.engines and _versionless(plan) == _versionless(earlier):
        adapted = replace(adapted, engines=earlier.engines)
        notices.append("Another version of `shrine` played this match's earlier games")
    ours, theirs = plan.adjudication, earlier.adjudication
    if ours and theirs and ours.net != theirs.net:
        adapted = replace(adapted, adjudication=replace(ours, net=theirs.net))
        notices.append("Another net gave this match's verdicts, so the rest is played out")
    if adapted == earlier:
        for notice in notices:
            on_notice(notice)
    return adapted


def _across_builds(
    plan: Plan, earlier: Sequence[Digests], allow_changes: bool, on_notice: Callable[[str], None]
) -> Plan:
    """Refuses to count one build's games as another's."""
    if not earlier:
        on_notice("The earlier games do not say which builds played them, so that is not checked")
        return plan
    changes = ", ".join(
        f"engine {number}'s {excerpt(name)}"
        for number, (before, now) in enumerate(zip(earlier, plan.files, strict=True), 1)
        for name in changed_files(before, now)
    )
    if changes and not allow_changes:
        raise MatchError(
            f"{changes} changed since this match's earlier games; its file is unchanged. Give "
            "another --out for a new match, or --allow-changes to count both builds as one"
        )
    if changes:
        on_notice(f"{changes} changed since this match's earlier games, which still count")
    _note_unchecked(plan, "the match resumes", on_notice)
    return replace(plan, files=tuple(map(still_watched, plan.engines, earlier, plan.files)))


def _note_unchecked(plan: Plan, occasion: str, on_notice: Callable[[str], None]) -> None:
    """Nothing shows a file that another's program has read and closed, or that it runs afar."""
    seen = [
        f"engine {number}'s {excerpt(', '.join(map(os.path.basename, filter(files.get, files))))}"
        for number, (engine, files) in enumerate(zip(plan.engines, plan.files, strict=True), 1)
        if not is_ours(engine.command or "")
    ]
    if seen:
        on_notice(f"As {occasion}, files are not checked for changes, except {'; '.join(seen)}")


def _versionless(plan: Plan) -> list[Player]:
    return [
        replace(engine, name=_OUR_VERSION.sub("", engine.name))
        if is_ours(engine.command or "")
        else engine
        for engine in plan.engines
    ]
