"""Phrases: a stable code with its parts, and the English that they make."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any

from shrine_ai._explain.english import ENGLISH
from shrine_ai._explain.vocabulary import RANK_NAMES, Voices, listed, show

_PIECES = {code: list(Formatter().parse(text)) for code, text in ENGLISH.items()}
PARTS = {
    code: tuple(dict.fromkeys(name for _, name, _, _ in pieces if name))
    for code, pieces in _PIECES.items()
}


@dataclass(frozen=True)
class Phrase:
    """`code` and `parts` say the same as `text`, in no language."""

    code: str
    parts: Mapping[str, Any]
    text: str

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "parts": dict(self.parts), "text": self.text}


Say = Callable[..., Phrase]  # `phrase`, with its voices given


def phrase(voices: Voices, code: str, **facts: Any) -> Phrase:
    """The phrase keeps those of `facts` that it speaks of."""
    text = ""
    for literal, name, form, _ in _PIECES[code]:
        text += literal
        if name:
            word = _word(name, facts[name], form or "", voices)
            text += word[:1].upper() + word[1:] if not text or literal.endswith(". ") else word
    return Phrase(code, {name: facts[name] for name in PARTS[code]}, text)


def joined(phrases: Iterable[Phrase]) -> str:
    return " ".join(each.text for each in phrases)


def _word(name: str, part: Any, form: str, voices: Voices) -> str:
    match name:
        case "player" | "opponent":
            voice = voices[part - 1]
            if "/" in form:
                return form.split("/")[voice.possessive == "your"]
            return voice.possessive if form else voice.name
        case "cards" | "cost":
            if "/" in form:
                return form.split("/")[len(part) > 1]
            return listed(part, " + " if form else " ")
        case "card" | "aim":
            return show(part)
        case "target":
            return RANK_NAMES.get(part, "shrine")
        case "action" if part == "resurrect":
            return "resurrection"
    return str(part)
