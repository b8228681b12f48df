"""The pictures of `--plot`. Matplotlib is imported only when one is asked for."""
