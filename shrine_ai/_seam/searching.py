"""The odds, the nets and the searches.

Set each thread's task, run it in slices, then pool the threads' findings and rank them.
"""

import numpy as np

from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.belief import odds
from shrine_ai._kernels.belief.hypothesis import BURIED, DECK
from shrine_ai._kernels.belief.knowledge import KNOWLEDGE
from shrine_ai._kernels.belief.odds import ODDS
from shrine_ai._kernels.nets.architectures import ARCHITECTURES, NEWEST
from shrine_ai._kernels.nets.fitted import FITTED, is_sound, unfitted
from shrine_ai._kernels.nets.net import NET, NET_NAMES, ROWS, Nets, Network, first_rows
from shrine_ai._kernels.nets.policy import JUDGE
from shrine_ai._kernels.search import interface, levels
from shrine_ai._kernels.search.interface import FINDINGS, MOST_DOUBT, TASK, Findings, Task
from shrine_ai._kernels.search.net import findings, likely_worlds, root, tree
from shrine_ai._kernels.search.net.candidates import CANDIDATE
from shrine_ai._kernels.search.net.workspace import WORKSPACE, new_workspace
from shrine_ai._kernels.search.playout import findings as playout_findings
from shrine_ai._kernels.search.playout import ismcts
from shrine_ai._kernels.search.playout.ismcts import new_tree
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.playing import ITEMS

NETS = Nets(NET, NET, NET, FITTED)
CANDIDATES = Buffer(CANDIDATE)

expect_cards = entry(odds.expect_cards, odds.ODDS, KNOWLEDGE)
infer_cards = entry(likely_worlds.infer_cards, odds.ODDS, KNOWLEDGE, NET)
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
