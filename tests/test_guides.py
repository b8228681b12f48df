"""The programs of the guides run, and so do the settings for Cute Games."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from shrine_ai import Game, Rules
from shrine_ai._protocol.client.engine_client import EngineClient

ROOT = Path(__file__).parents[1]
SHRINE_AI = [sys.executable, "-m", "shrine_ai"]


def run(*command, typed=""):
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def bot(name):
    return f'"{sys.executable}" "{ROOT / "docs/examples" / name}"'


@pytest.mark.parametrize(
    ("page", "program"),
    [("gui", "gui.mjs"), ("bot", "random_bot.py"), ("bot", "ismcts_bot.py")],
)
def test_a_guide_prints_its_program(page, program):
    text = (ROOT / f"docs/{page}-guide.md").read_text("utf-8")
    blocks = re.findall(r"```\w+\n(.*?)```", text, re.DOTALL)
    assert (ROOT / "docs/examples" / program).read_text("utf-8") in blocks


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_gui_plays_a_whole_game():
    shown = run("node", ROOT / "docs/examples/gui.mjs", "0", *SHRINE_AI, typed="x\n" + "1\n" * 1500)
    for part in ("Type a number", "You drew 2♠.", "2b: deck -> hand1", "?: deck -> hand2"):
        assert part in shown
    assert re.search(r"\nResult: (p1win|p2win|draw)\n$", shown)


def test_the_random_bot_passes_every_check():
    assert re.search(
        r"Required: (\d+) of \1 passed\nOptional: (\d+) of \2 passed",
        run(*SHRINE_AI, "check", bot("random_bot.py")),
    )


def test_the_ismcts_bot_plays_a_match_against_a_level(tmp_path):
    out = tmp_path / "games.jsonl"
    limits = "--games", "2", "--seed", "1", "--nodes", "10", "--turn-limit", "10", "--out", out
    run(*SHRINE_AI, "match", bot("ismcts_bot.py"), "shrine:1", *limits)
    ends = [json.loads(line)["end"] for line in out.read_text().splitlines()]
    assert len(ends) == 2
    assert set(ends) <= {"shrine", "turn-limit"}


def test_the_engine_plays_as_cute_games_would_have_it():
    """Not Cute Games itself: its commands, and its demand that an answer be exactly two words."""
    settings = json.loads((ROOT / "protocol/cutegames/settings.json").read_text())
    opening = (ROOT / settings["openings"]["path"]).read_text().splitlines()[1]
    assert settings["protocol"]["askturn"] is True
    position, moves = f"fen {opening}", []

    def ask(engine, command, word="response"):
        engine.process.send(f"position {position}\n{command}")
        lines = map(str.split, engine.process.lines(600))
        (answer,) = next(words for words in lines if words[0] == word)[1:]
        return answer

    with ExitStack() as stack:
        first, second = engines = [stack.enter_context(EngineClient("shrine")) for _ in "12"]
        for engine, own in zip(engines, settings["engines"], strict=True):
            for name, value in (settings["options"] | own.get("options", {})).items():
                engine.process.send("setoption name " + name + " value " + value)
            assert engine.wait_until_ready() == ""
            engine.new_game()
        while True:
            mover = first if ask(first, "query p1turn") == "true" else second
            if ask(mover, "query gameover") == "true":
                break
            moves.append(ask(mover, "go nodes 1", "bestmove"))
            position = f"fen {opening} moves {' '.join(moves)}"
        result = Game.from_position(position, Rules.from_options(settings["options"])).result
        assert [ask(engine, "query result") for engine in engines] == [result, result]
