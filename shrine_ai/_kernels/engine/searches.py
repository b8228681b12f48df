"""Beginning and ending a search, and gathering what it has found. `stepping` does the searching."""

from shrine_ai._jit.decorators import compact, routine
from shrine_ai._jit.memory import stack_record
from shrine_ai._kernels.core.moves import MOVE_LIST
from shrine_ai._kernels.engine.budget import NOT_GIVEN, budget_of, usable_clock
from shrine_ai._kernels.engine.memory import Engine, lay_out, searcher_of
from shrine_ai._kernels.engine.orders import Orders, is_endless, list_choices
from shrine_ai._kernels.engine.settings import BY_NET
from shrine_ai._kernels.game.game import Game, mover_of, table_of
from shrine_ai._kernels.game.templates import BAD_SEARCH, NO_ROOM, REFUSED, refuse
from shrine_ai._kernels.nets.net import Nets
from shrine_ai._kernels.search.interface import set_task
from shrine_ai._kernels.search.levels import nodes_at_level
from shrine_ai._kernels.search.net.findings import pool_rollouts, rank_rollouts
from shrine_ai._kernels.search.playout.findings import pool_playouts, rank_playouts
from shrine_ai._kernels.text.text import Text

NEEDS_A_VIEW = "the engine is given a player's view, and never a dealt game"

_FIRST_NEWS = 100
_NET_GLANCE, _PLAYOUT_GLANCE = 1, 16  # the nodes for an answer that is due at once

_new_move_list = stack_record(MOVE_LIST)


@compact
def deciding_player(game: Game) -> int:
    """The mover, 1 or 2; or when nobody is to move, the owner of the turn."""
    return mover_of(table_of(game)) or int(2 - table_of(game).turn % 2)


@compact
def begin_search(
    out: Text, engine: Engine, nets: Nets, orders: Orders, view: Game, now: float
) -> int:
    """Returns how many threads are to step it. With NO_ROOM, give a new engine for these orders."""
    settings, limits, choices = orders.settings, orders.limits, _new_move_list()
    if view.is_dealt:
        return refuse(out, BAD_SEARCH, NEEDS_A_VIEW)
    legal = list_choices(out, view, limits, choices)
    if legal == REFUSED:
        return REFUSED
    if not lay_out(engine, settings.threads, settings.hash_mb):
        return NO_ROOM

    engine.has_net = settings.evaluator == BY_NET
    glance = _NET_GLANCE if engine.has_net else _PLAYOUT_GLANCE
    clock = usable_clock(limits.clock, settings.move_overhead)
    nodes, time, engine.usual_time = budget_of(
        limits.nodes, limits.depth, limits.movetime, clock, limits.increment, limits.infinite
    )
    if time == 0 or (legal == 1 and not limits.infinite):
        nodes, time, engine.usual_time = min(nodes, glance), 0.0, NOT_GIVEN
    nodes = nodes_at_level(settings.level, nodes, engine.has_net)
    engine.started, engine.deadline, engine.next_news = now, now + time, now + _FIRST_NEWS
    engine.is_endless, engine.is_stopped = is_endless(limits), 0

    team = engine.team = min(nodes, settings.threads) if time else 1
    for thread in range(team):
        searcher, level, seed = searcher_of(engine, thread), settings.level, settings.seed
        set_task(searcher.task, view.knowledge, choices, nets.fitted, level, seed, thread, team)
        searcher.nodes_left = nodes // team + (0 if thread else nodes % team)
        searcher.chunk, searcher.doubt = glance, 1.0
    return int(team)


@compact
def stop_search(engine: Engine) -> None:
    """From any thread. Each ends at its next step."""
    engine.is_stopped = 1


@compact
def has_ended(engine: Engine) -> bool:
    """Whether the first thread has done all that it will."""
    return not searcher_of(engine, 0).nodes_left


@routine
def gather_findings(engine: Engine, nets: Nets, now: float) -> None:
    """At any time after the first thread's first step, between two of its steps."""
    findings, first = engine.findings, searcher_of(engine, 0)
    findings.threads = findings.nodes = 0
    for thread in range(engine.team):
        searcher = searcher_of(engine, thread)
        if engine.has_net:
            pool_rollouts(findings, searcher.task, searcher.space)
        else:
            pool_playouts(findings, searcher.task, searcher.tree)
    if engine.has_net:
        rank_rollouts(findings, first.task, first.space, nets)
    else:
        rank_playouts(findings, first.task)
    for index in range(findings.count):
        findings.nodes += findings.lines[index].nodes
    findings.milliseconds = max(now - engine.started, 0.0)
