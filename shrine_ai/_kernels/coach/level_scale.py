"""What the levels lose. `python -m tools.fit_level_scale` writes this file."""

LOSS_AT_THE_TOP = 0.000251  # for each choice
LOSS_A_LEVEL = 0.001118  # more, for each level below it
SCATTER = 0.225  # the 95% margin of the loss's root, at a stake of 1
