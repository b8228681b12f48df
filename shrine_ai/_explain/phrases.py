"""Phrases: a stable code with its parts, and the English that they make."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any

from shrine_ai._base.public import public
from shrine_ai._explain.vocabulary import ENGLISH, listed, show

_PIECES = {code: list(Formatter().parse(text)) for code, text in ENGLISH["phrases"].items()}
PARTS = {
    code: tuple(dict.fromkeys(name for _, name, _, _ in pieces if name))
    for code, pieces in _PIECES.items()
}
VOICES: dict[str, str] = ENGLISH["voices"]

Names = tuple[str | None, str | None]  # by seat; None for the player who is spoken to


@public
@dataclass(frozen=True)
class Phrase:
    """`code` and `parts` say the same as `text`, in no language."""

    code: str
    parts: Mapping[str, Any]
    text: str

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        parts = {key: it.to_json() if type(it) is Phrase else it for key, it in self.parts.items()}
        return {"code": self.code, "parts": parts, "text": self.text}


def phrase_from(told: dict[str, Any]) -> Phrase:
    """From the JSON of the kernels."""
    parts = told["parts"]
    for name, part in parts.items():
        if isinstance(part, list | dict):
            parts[name] = tuple(part) if isinstance(part, list) else phrase_from(part)
    return Phrase(told["code"], parts, told["text"])


def phrases_from(told: Iterable[dict[str, Any]]) -> tuple[Phrase, ...]:
    return tuple(map(phrase_from, told))


Say = Callable[..., Phrase]  # `Words.say`


def phrase(names: Names, code: str, **facts: Any) -> Phrase:
    """The phrase keeps those of `facts` that it speaks of."""
    text = ""
    for literal, name, form, _ in _PIECES[code]:
        text += literal
        if name:
            part, form = facts[name], form or ""
            is_player = name in ("player", "opponent")
            word = _player(names[part - 1], form) if is_player else _thing(part, form)
            text += word[:1].upper() + word[1:] if not text or literal.endswith(". ") else word
    return Phrase(code, {name: facts[name] for name in PARTS[code]}, text)


def joined(phrases: Iterable[Phrase]) -> str:
    return " ".join(each.text for each in phrases)


def _player(name: str | None, form: str) -> str:
    if "/" in form:
        return form.split("/")[name is None]
    if name is None:
        return VOICES["your" if form else "you"]
    return VOICES["possessive"].format(name=name) if form else name


def _thing(part: Any, form: str) -> str:
    is_list = isinstance(part, tuple)
    if "/" in form:
        return form.split("/")[(len(part) if is_list else part) != 1]
    return listed(part, f" {form} " if form else " ") if is_list else show(part)
