"""`Evaluator=net`: moves are compared by short rollouts of the nets in sampled worlds."""
