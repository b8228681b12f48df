"""Many games at once, for reinforcement learning."""

import numpy as np

from shrine_ai._jit.signatures import Buffer
from shrine_ai._kernels.batch import actions, decisions, opponent, rows
from shrine_ai._kernels.batch.actions import ACTION_NAMES, ACTIONS, DRAFT, MASK, Draft
from shrine_ai._kernels.batch.observation import (
    LAYOUT_VERSION,
    OBSERVATION,
    OBSERVATION_HIGH,
    OBSERVATION_PARTS,
)
from shrine_ai._kernels.batch.rows import OUTPUT_TYPES, ROW, Row
from shrine_ai._kernels.core.state import STATE
from shrine_ai._kernels.nets.net import NET
from shrine_ai._kernels.nets.policy import JUDGE
from shrine_ai._seam.loading.entry import entry
from shrine_ai._seam.playing import ITEMS

ACTION_IDS = Buffer(np.dtype("i8"))
ROWS, LOGS = Buffer(rows.ROW), Buffer(np.dtype("u1"), 3)
OUTPUTS = tuple(map(Buffer, rows.OUTPUT_TYPES))

start_rows = entry(rows.start_rows, ROWS, int, OUTPUTS)
step_rows = entry(rows.step_rows, ROWS, LOGS, ACTION_IDS, OUTPUTS)
step_against = entry(opponent.step_against, ROWS, LOGS, ACTION_IDS, OUTPUTS, (JUDGE, NET, float))
replay_row = entry(decisions.replay_row, rows.ROW, ACTION_IDS, ITEMS)
show_decision = entry(decisions.show_decision, OBSERVATION, actions.MASK, STATE, int, actions.DRAFT)
offer = entry(actions.offer, actions.DRAFT)
choose = entry(actions.choose, actions.DRAFT, int)
next_action = entry(actions.next_action, actions.DRAFT, int)
