"""Phrases: a stable code with its parts, and the text that they make."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from shrine_ai._base.public import public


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


def joined(phrases: Iterable[Phrase]) -> str:
    return " ".join(each.text for each in phrases)
