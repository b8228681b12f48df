"""Self-play and learning, compiled."""
