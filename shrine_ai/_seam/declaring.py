"""What is declared below the seam, and can be read without NumPy, as the handshake must."""

from shrine_ai._kernels.game.rule_options import MAX_TURN_LIMIT, RULE_OPTIONS, RuleOption
