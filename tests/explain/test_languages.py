"""A language is one file, and falls back on English phrase by phrase."""

import json
import pickle
import re
from importlib.resources import files
from pathlib import Path

import pytest
from gui_support import EVERY_OPTION, decisions, told
from hostile_words import check_cards, check_language, check_name
from hypothesis import given
from hypothesis import strategies as st

from shrine_ai import Game, OptionError, Words

ENGLISH, PERSIAN = (
    json.loads((files("shrine_ai._explain") / f"{name}.json").read_bytes())
    for name in ("english", "persian")
)
GERMAN = {
    "version": 1,
    "voices": {"you": "du", "opponent": "der Gegner", "possessive": "von {name}"},
    "words": {"?": "eine Karte", "2b": "die Pik-Zwei"},
    "phrases": {"step.drew": "{player} {player:zog/zogst} {card}.", "step.pass": ""},
}
FILE = json.dumps(GERMAN, indent=1)
OPENING = "fen seed 0 moves draw pass draw"
IN_GERMAN = ["Du zogst die Pik-Zwei.", "You passed.", "Der Gegner zog eine Karte."]


def log(language, player=1, **names):
    words = Words(player, language=language, **names)
    return [step.text for step in words.steps(Game.from_position(OPENING))]


def with_phrases(phrases):
    return {"version": 1, "phrases": phrases}


def test_a_phrase_that_is_missing_is_all_in_english():
    assert log(GERMAN) == IN_GERMAN
    assert log(GERMAN, 2)[:2] == ["Der Gegner zog eine Karte.", "The opponent passed."]
    words, game = Words(1, language=GERMAN), Game.from_position(OPENING)
    assert pickle.loads(pickle.dumps(words)).steps(game) == words.steps(game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "de.json").write_text(FILE + "\n", encoding, newline="\r\n")
    assert log(tmp_path / "de.json") == log(str(tmp_path / "de.json")) == IN_GERMAN


def test_version_1_still_opens(tmp_path):
    text = (Path(__file__).parents[1] / "samples/language-v1.json").read_text("utf-8")
    (tmp_path / "old.json").write_text(text.replace("} passed.", "} waited."), "utf-8")
    assert log(tmp_path / "old.json") == [
        "You drew 2♠.",
        "You waited.",
        "The opponent drew a card.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "line 1 of the language: it must be a JSON object"),
        (FILE.replace('"du",', '"du"'), "line 5 of the language: a comma or a closing bracket"),
        (FILE.replace('""', '"",'), "a comma may not come before a closing bracket"),
        (FILE.replace('"du"', "“du”"), "line 4 of the language: text in straight double quotes"),
        (FILE.replace('"du",', '"du,'), "line 4 of the language: a closing quote is missing"),
        (FILE.replace('"you":', '"you"'), "a colon is missing"),
        (FILE[:-1], "a comma or a closing bracket is missing"),
        (FILE * 2, "more follows its closing brace"),
        (FILE.replace(": 1", ": 2"), 'this release reads "version": 1 alone'),
        (FILE.replace(": 1", ": 12"), 'this release reads "version": 1 alone'),
        (FILE.replace("phrases", "phrase"), 'it needs a "version" and "phrases"'),
        (FILE.replace("{card}", "{karte}"), "line 13 of the language: .* no part 'karte'"),
        (FILE.replace("{card}", "{card"), "a brace has no partner"),
        (FILE.replace("{card}", "card}"), "a brace has no partner"),
        (FILE.replace("zog/", "a/b/"), "a part has two forms at most"),
        (FILE.replace("du", r"\ud800"), "what follows a backslash is no character"),
        (FILE.replace("du", "dü").encode("cp1252"), "must be saved as UTF-8"),
        (FILE.replace("du", "u" * 101), "a word or a voice may have up to 100 bytes"),
        (FILE.replace("zogst", "z" * 1000), "a text may have up to 1000 bytes"),
        (FILE.replace("{card}", "{card}" * 15), "may name parts up to 16 times"),
        (json.dumps(GERMAN | {"words": dict.fromkeys(range(900), "x")}), "over 900 phrases"),
        (FILE + " " * 256_000, "up to 256000 bytes"),
    ],
    ids=lambda it: it[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "de.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(OptionError, match=f"de.json: .*{cause}"):
        Words(language=tmp_path / "de.json")
    assert log(None)[0] == "You drew 2♠."


def test_an_unknown_language_is_refused():
    with pytest.raises(OptionError, match=r"farsi: .*english or persian"):
        Words(language="farsi")


def test_names_stay_text_and_a_sentence_starts_with_a_capital():
    assert log(None, opponent='{card} "\\')[2] == '{card} "\\ drew a card.'
    assert log(None, None, names=("élan", "юла"))[1:] == ["Élan passed.", "Юла drew 4♠."]


def test_persian_has_its_own_verbs_and_digits():
    assert log("persian") == ["شما ۲ پیک کشیدید.", "شما نوبت را رد کردید.", "حریف یک کارت کشید."]
    reason = Words(1, language="persian").why_not(told("7b,3r", theirs="Qr"), "7b")[0]
    assert reason.parts == {"card": "Qr", "total": 12, "picked": 7}
    assert list(map(int, re.findall(r"(?![0-9])\d+", reason.text))) == [12, 7]


def test_persian_lacks_no_phrase():
    assert ENGLISH["phrases"].keys() == PERSIAN["phrases"].keys()


def test_a_whole_game_in_persian_has_no_latin_letter():
    words, texts = Words(1, language="persian"), []
    for game in decisions(3, EVERY_OPTION):
        texts += [offer.title + offer.effect for offer in words.offers(game)]
        texts += [str(words.prompt(game) or "")]
    texts += [step.text for step in words.steps(game)]
    assert len(texts) > 200
    assert [text for text in texts if re.search("[A-Za-z0-9{}]", text)] == []


@given(st.text(st.characters(exclude_characters="{}", codec="utf-8"), min_size=1), st.booleans())
def test_any_text_is_read_as_json_has_it(text, is_escaped):
    language = with_phrases({"step.pass": text})
    assert check_language(json.dumps(language, ensure_ascii=is_escaped).encode())
    assert log(language)[1] == text


@given(st.lists(st.tuples(st.integers(0, len(FILE)), st.integers(0, 3), st.binary(max_size=3))))
def test_a_damaged_language_is_refused_or_harmless(edits):
    data = FILE.encode()
    for at, cut, new in edits:
        data = data[:at] + new + data[at + cut :]
    check_language(data)


@given(st.binary() | st.text().map(str.encode))
def test_any_name_stays_text(data):
    check_name(data)


@given(st.lists(st.sampled_from([*b"Kr|jb|10\xe2\x99\xa0|2b|X|9|/|\xff".split(b"|")])), st.data())
def test_any_cards_are_refused_or_fitted(cards, data):
    check_cards(data.draw(st.sampled_from([b" ", b",", b" , ", b""])).join(cards))
