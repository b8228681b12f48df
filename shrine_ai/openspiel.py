"""Importing this module registers Shrine with OpenSpiel: `pyspiel.load_game("shrine")`."""

try:
    import pyspiel
except ImportError as error:
    raise ImportError("this needs OpenSpiel: pip install 'shrine-ai[openspiel]'") from error

from shrine_ai._openspiel.game import GAME_TYPE, ShrineGame

__all__: list[str] = []

pyspiel.register_game(GAME_TYPE, ShrineGame)
