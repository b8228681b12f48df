"""String literals in compiled code, where they are constant bytes. Each is ASCII, or `utf8`."""

from shrine_ai._jit.decorators import primitive


def utf8(text: str) -> str:
    """For a module's constant: a literal whose bytes are this text in UTF-8."""
    return text.encode().decode("latin-1")


@primitive
def length_of(literal: str) -> int:
    return len(literal)


@primitive
def byte_of(literal: str, index: int) -> int:
    """The index may be the length, where a 0 stands."""
    return ord((literal + "\0")[index])
