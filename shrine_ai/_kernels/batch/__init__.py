"""Many games at once for reinforcement learning, compiled: their action ids and observations."""
