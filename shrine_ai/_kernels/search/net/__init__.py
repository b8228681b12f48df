"""`Evaluator=net`: moves are compared by rollouts of the nets in sampled worlds. Read `method`."""
