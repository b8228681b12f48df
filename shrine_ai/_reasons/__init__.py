"""Why one move is better than another: plain causes, and differences that were counted."""
