"""The whole interface of the compiled code. `_jit/signatures.py` says how to read a signature.

Each name here is called like the function that it stands for, whose docstring says what it does.
"""

import numpy as np

from shrine_ai._batch import actions, decisions, opponent, rows
from shrine_ai._batch.observation import OBSERVATION
from shrine_ai._belief import knowledge, odds, takeover
from shrine_ai._belief.knowledge import KNOWLEDGE
from shrine_ai._core import (
    dealing,
    items,
    movegen,
    moves,
    setup,
    state,
    stepping,
    tracing,
    unseen_moves,
)
from shrine_ai._core.dealing import DEAL
from shrine_ai._core.events import WATCHED_STATE
from shrine_ai._core.moves import MOVE_LIST
from shrine_ai._core.rng import RNG
from shrine_ai._core.state import STATE
from shrine_ai._futures import futures
from shrine_ai._gauges import games, luck
from shrine_ai._jit.signatures import Buffer
from shrine_ai._learning import arena, belief_games, learner, selfplay
from shrine_ai._learning.arena import ARENA
from shrine_ai._nets import policy
from shrine_ai._nets.fitted import FITTED
from shrine_ai._nets.net import NET, Nets
from shrine_ai._nets.policy import JUDGE
from shrine_ai._seam.entry import SIGNATURES as SIGNATURES
from shrine_ai._seam.entry import entry
from shrine_ai._search import interface, levels
from shrine_ai._search.interface import FINDINGS, TASK
from shrine_ai._search.net import findings, likely_worlds, root, tree
from shrine_ai._search.net.candidates import CANDIDATE
from shrine_ai._search.net.workspace import WORKSPACE
from shrine_ai._search.playout import findings as playout_findings
from shrine_ai._search.playout import ismcts

ITEMS = WORDS = ACTIONS = Buffer(np.dtype("i8"))
NETS = Nets(NET, NET, NET, FITTED)
CANDIDATES = Buffer(CANDIDATE)
ROWS, LOGS = Buffer(rows.ROW), Buffer(np.dtype("u1"), 3)
OUTPUTS = tuple(map(Buffer, rows.OUTPUT_TYPES))
SAMPLES = Buffer(learner.SAMPLE, 3)

# Dealt games
open_deal = entry(dealing.open_deal, DEAL, WORDS)
play_dealt = entry(dealing.play_dealt, DEAL, WORDS, ITEMS, ITEMS)
take_over = entry(takeover.take_over, DEAL, KNOWLEDGE, WORDS, ITEMS)

# Told games and views
set_table = entry(setup.set_table, STATE, setup.SETUP)
start_knowing = entry(knowledge.start_knowing, KNOWLEDGE)
follow = entry(knowledge.follow, KNOWLEDGE, ITEMS)
hide_items = entry(items.hide_items, ITEMS, int)
sample_world = entry(knowledge.sample_world, KNOWLEDGE, STATE, RNG)

# Any game
generate = entry(movegen.generate, STATE, MOVE_LIST)
generate_unseen = entry(unseen_moves.generate_unseen, STATE, int, unseen_moves.LONG_MOVE_LIST)
check_move = entry(knowledge.check_move, STATE, int)
may_be_stopped = entry(policy.may_be_stopped, STATE, int)
trace_items = entry(tracing.trace_items, WATCHED_STATE, STATE, ITEMS, int, Buffer(tracing.EVENT))
step_world = entry(stepping.step_world, STATE, int, int, MOVE_LIST)

# Small facts for hosts in other languages. Python runs these functions as they are written.
encode = entry(moves.encode, int, int, int)
kind_of = entry(moves.kind_of, int)
argument_of = entry(moves.argument_of, int)
cards_of = entry(moves.cards_of, int)
cost_of = entry(moves.cost_of, int)
is_dagger = entry(moves.is_dagger, int)
is_chance = entry(items.is_chance, int)
is_triad = entry(state.is_triad, int)
shrine_limit = entry(state.shrine_limit, int)

# The odds
expect_cards = entry(odds.expect_cards, odds.ODDS, KNOWLEDGE)
infer_cards = entry(likely_worlds.infer_cards, odds.ODDS, KNOWLEDGE, NET)

# Searching: set each thread's task, run it in slices, then pool the threads' findings and rank them
nodes_at_level = entry(levels.nodes_at_level, int, int, int)
set_task = entry(interface.set_task, TASK, KNOWLEDGE, ITEMS, FITTED, int, int, int, int)
search = entry(
    root.search, TASK, WORKSPACE, NETS, Buffer(tree.NODE), CANDIDATES, int, returns=float
)
pool_rollouts = entry(findings.pool_rollouts, FINDINGS, TASK, WORKSPACE, CANDIDATES)
rank_rollouts = entry(findings.rank_rollouts, FINDINGS, TASK, WORKSPACE, NETS)
grow = entry(ismcts.grow, TASK, ismcts.TREE, Buffer(ismcts.NODE), Buffer(np.dtype("i4")), int)
pool_playouts = entry(playout_findings.pool_playouts, FINDINGS, TASK, ismcts.TREE)
rank_playouts = entry(playout_findings.rank_playouts, FINDINGS, TASK)

# The reasons for a move
play_futures = entry(
    futures.play_futures, futures.FUTURES_SPACE, KNOWLEDGE, NETS, ITEMS, Buffer(futures.FUTURE, 2)
)

# Measuring
sum_luck = entry(luck.sum_luck, luck.GAUGE, NETS, STATE, ITEMS, int)
appraise_world = entry(luck.appraise_world, luck.GAUGE, NETS, STATE, returns=float)
play_random_games = entry(games.play_random_games, STATE, RNG, int)
play_net_games = entry(games.play_net_games, STATE, Buffer(JUDGE), NET, RNG, int)

# Reinforcement learning
start_rows = entry(rows.start_rows, ROWS, int, OUTPUTS)
step_rows = entry(rows.step_rows, ROWS, LOGS, ACTIONS, OUTPUTS)
step_against = entry(opponent.step_against, ROWS, LOGS, ACTIONS, OUTPUTS, (JUDGE, NET, float))
replay_row = entry(decisions.replay_row, rows.ROW, ACTIONS, ITEMS)
show_decision = entry(decisions.show_decision, OBSERVATION, actions.MASK, STATE, int, actions.DRAFT)
offer = entry(actions.offer, actions.DRAFT)
choose = entry(actions.choose, actions.DRAFT, int)
next_action = entry(actions.next_action, actions.DRAFT, int)

# Training
play_games = entry(selfplay.play_games, ARENA, NETS, int, SAMPLES, SAMPLES, SAMPLES)
play_belief_games = entry(
    belief_games.play_belief_games, belief_games.BELIEF_GAMES, NETS, NET, SAMPLES
)
play_match = entry(arena.play_match, ARENA, NET, NET, int, returns=float)
learn = entry(learner.learn, learner.LEARNER, SAMPLES, float, returns=float)
