"""Fixed work that measures speed, and gives the search's signature."""
