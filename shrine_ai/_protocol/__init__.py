"""The engine protocol, from the engine's side and from a client's."""
