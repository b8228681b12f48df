"""`setoption name NAME value VALUE`. A name runs up to `value`, and a value to the line's end."""

from shrine_ai._jit.decorators import compact
from shrine_ai._kernels.engine.settings import SEED, SETTING_NAMES, read_setting, values_of
from shrine_ai._kernels.game.rules import RULE_NAMES, read_rule
from shrine_ai._kernels.game.templates import BAD_OPTION, REFUSED, refuse, refuse_word
from shrine_ai._kernels.text.reading import is_word, word_among
from shrine_ai._kernels.text.text import Text
from shrine_ai._kernels.text.writing import put, put_name, put_span
from shrine_ai._kernels.ugi.lines import next_typed_word
from shrine_ai._kernels.ugi.talk import BOT, DONE, ENGINE_ONLY, OWN_OPTION, RESIZE, Talk


@compact
def set_option(out: Text, talk: Talk, line: Text) -> int:
    """With OWN_OPTION, `out` holds a name that is not ours and, on a second line, any value."""
    has_name = next_typed_word(line) and is_word(line, "name")
    name, name_end = _take_words(line, "value")
    has_value = line.start < line.end
    value, value_end = _take_words(line, "")
    if not has_name or name == name_end:
        return refuse(out, BAD_OPTION, "write `setoption name NAME value VALUE`")

    line.start, line.end = name, name_end
    rule, setting = word_among(line, RULE_NAMES), word_among(line, SETTING_NAMES)
    if rule < 0 and (setting < 0 or (talk.speaker == BOT and setting != SEED)):
        if talk.speaker == ENGINE_ONLY:
            return refuse_word(out, line, BAD_OPTION, "unknown option <word>; `ugi` lists them")
        put_span(out, line, name, name_end)
        put(out, "\n" if has_value else "")
        put_span(out, line, value, value_end)
        return OWN_OPTION
    if not has_value:
        refuse(out, BAD_OPTION, "write `setoption name ")
        put_name(out, RULE_NAMES if rule >= 0 else SETTING_NAMES, max(rule, setting))
        put(out, " value VALUE`")
        return REFUSED

    line.start, line.at, line.end = value, value, value_end
    if rule >= 0:
        talk.position.size = 0
        return read_rule(out, line, talk.rules, rule)
    settings, earlier = talk.orders.settings, talk.earlier
    if read_setting(out, line, settings, setting, values_of(talk.most)[setting]) == REFUSED:
        return REFUSED
    is_same = settings.threads == earlier.threads and settings.hash_mb == earlier.hash_mb
    return DONE if is_same else RESIZE


@compact
def _take_words(line: Text, until: str) -> tuple[int, int]:
    """The start and the end of all those before that word, or before the end of the line."""
    next_typed_word(line)
    start = end = line.start
    while line.start < line.end and not is_word(line, until):
        end = line.end
        next_typed_word(line)
    return start, end
