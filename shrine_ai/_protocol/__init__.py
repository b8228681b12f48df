"""UGI, from the engine's side. `client` is the other side."""
