"""Languages, and the readers that the kernels speak to."""

import json
import os
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from shrine_ai._base.errors import OptionError
from shrine_ai._seam import wording
from shrine_ai._seam.memory import Block
from shrine_ai._seam.texts import run
from shrine_ai._seam.wording import MOST_LANGUAGE_BYTES, READER

BUILT_IN = ("english", "persian")

Source = str | os.PathLike[str] | Mapping[str, Any]


class Language(str):
    """The text of a language's file, which has been checked."""


def load_language(source: Source) -> Language:
    """A built-in one, a file, or what a file holds."""
    if isinstance(source, Language):
        return source
    if isinstance(source, Mapping):
        return _checked(json.dumps(dict(source), ensure_ascii=False, indent=2))
    if source in BUILT_IN:
        return _built_in(source)
    path = os.fspath(source)
    try:
        with open(path, "rb") as file:
            data = file.read(MOST_LANGUAGE_BYTES + 1)
        if len(data) > MOST_LANGUAGE_BYTES:
            raise OptionError(f"a language may have up to {MOST_LANGUAGE_BYTES} bytes")
        return _checked(data.decode(json.detect_encoding(data)))
    except OSError as error:
        cause = f"{error.strerror}; a language is a file, {' or '.join(BUILT_IN)}"
        raise OptionError(f"{path}: {cause}") from None
    except UnicodeDecodeError:
        raise OptionError(f"{path}: a language must be saved as UTF-8") from None
    except OptionError as error:
        raise OptionError(f"{path}: {error}") from None


@lru_cache(64)
def new_reader(language: str | None, viewer: int, names: tuple[str | None, ...]) -> Block:
    """`names` are the opponent's, player 1's and player 2's. Only for reading."""
    reader = _speaking(language).copy(4 * sum(len(name or "") for name in names))
    run(wording.set_player, reader, viewer)
    for player, name in enumerate(names):
        if name is not None:
            run(wording.set_name, reader, player, name)
    return reader


def _checked(text: str) -> Language:
    _speaking(text)
    return Language(text)


@lru_cache(32)
def _speaking(language: str | None) -> Block:
    text = _built_in("english") if language is None else language
    room = len(text.encode(errors="replace"))
    reader = Block(READER, room) if language is None else _speaking(None).copy(room)
    run(wording.add_language, reader, text)
    return reader


@cache
def _built_in(name: str) -> Language:
    return Language((files(__package__) / f"{name}.json").read_text("utf-8"))
