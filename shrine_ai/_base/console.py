"""Writing to a terminal."""

import sys

import click


def say(text: str = "", end: str = "\n") -> None:
    """Prints text, with letters for the suits where the terminal's encoding has no signs."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.replace("♥", "r").replace("♠", "b").replace("±", "+-")
        text = text.encode(encoding, "replace").decode(encoding)
    click.echo(text + end, nl=False)


def chance(winrate: float, margin: float) -> str:
    return f"{100 * winrate:5.1f}% ± {100 * margin:.1f}"
