"""`Evaluator=playout`: textbook ISMCTS with random playouts."""
