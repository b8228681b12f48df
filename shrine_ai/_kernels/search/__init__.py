"""The two searches, `net` and `playout`, and the interface that they share."""
