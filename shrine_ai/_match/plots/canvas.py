"""What every plot needs: a figure, names that its font can draw, and a file."""

import io
import os
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from typing import Any

from shrine_ai._base.errors import excerpt
from shrine_ai._base.files import is_same_file, replace_file
from shrine_ai._match.errors import MatchError

FORMATS = (".png", ".svg", ".pdf")
_WIDTH = 8  # inches


def check_plot(path: str, in_use: Iterable[str]) -> None:
    """Refuses, before any long work, a plot that could not be drawn at its end."""
    if any(is_same_file(path, other) for other in in_use):
        raise MatchError("the plot would overwrite the match's file")
    if _suffix(path) not in FORMATS:
        raise MatchError(f"a plot's name must end in one of {', '.join(FORMATS)}")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise MatchError(f"cannot write {path}: there is no such folder")
    if not find_spec("matplotlib"):
        raise MatchError("a plot needs matplotlib: pip install 'shrine-ai[plot]'")


def new_figure(height: float) -> Any:
    from matplotlib.figure import Figure

    return Figure(figsize=(_WIDTH, height), layout="constrained")


def save_plot(figure: Any, path: str) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=_suffix(path)[1:])
    try:
        replace_file(path, picture.getvalue())
    except OSError as error:
        raise MatchError(f"cannot write {path}: {error.strerror}") from None


def drawable(name: str, stand_in: str, on_notice: Callable[[str], None]) -> str:
    """The name, or if the font lacks some of its letters, the stand-in and the rest."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    font, short = get_font(findfont(FontProperties())), excerpt(name, 40)
    kept = "".join(letter for letter in short if font.get_char_index(ord(letter)))
    if kept == short:
        return short
    on_notice(f"The plot's font cannot draw {short}, so it is called {stand_in} there")
    rest = " ".join(kept.split())
    return stand_in + f" ({rest})" * any(map(str.isalpha, rest))


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()
