"""Requests with a dealt position where it does not belong."""

from hypothesis import strategies as st

# A short seed too, which no mask of long numbers would catch.
SEEDS = st.sampled_from([86421, 271828182845904523536028747135266249775])
FORMS = st.sampled_from(
    ["fen seed {} moves draw", "fen seed {}", "position fen seed {}", "Seed {}", '"fen seed {}"']
)
BLANKS = st.sampled_from([" ", "  ", "\t", "\n", "\u00a0", "+", ",", "="])


@st.composite
def dealt_positions(draw):
    """The text, and the digits that must not come back."""
    seed = draw(SEEDS)
    return draw(FORMS).format(seed).replace(" ", draw(BLANKS)), str(seed)[:5]


def spoilt(value, text):
    """Each copy of a JSON value that has the text in one place: as a key, or in or as a value."""
    yield from (text, [text], {text: 1})
    if isinstance(value, str):
        yield f"{value} {text}"
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from ([*value[:index], it, *value[index + 1 :]] for it in spoilt(inner, text))
    elif isinstance(value, dict):
        yield value | {text: 1}
        for key, inner in value.items():
            yield from (value | {key: it} for it in spoilt(inner, text))
