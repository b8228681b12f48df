"""Importing this module registers Shrine with OpenSpiel: `pyspiel.load_game("shrine")`."""

try:
    import pyspiel  # noqa: F401
except ImportError as error:
    raise ImportError("this needs OpenSpiel: pip install 'shrine-ai[openspiel]'") from error

import shrine_ai._openspiel.game  # noqa: F401

__all__: list[str] = []
