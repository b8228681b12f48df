"""The package works when it is imported from a zip file, as freezers pack it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from shrine_ai import Engine, Game
from shrine_ai._base.package_files import files_under, package_file

APP = """
import shrine_ai
from shrine_ai import Engine, Game, ugi
from shrine_ai._base.package_files import folder_on_disk
from shrine_ai._match.check.cases import load_cases
from shrine_ai._match.ratings.levels import level_scale

assert "app.zip" in shrine_ai.__file__
assert load_cases() and level_scale()
assert (folder_on_disk("_gui/web") / "templates" / "index.html").is_file()
game = Game.from_position("fen seed 7 moves draw")
with ugi.Client("shrine:random", timeout=200) as client:
    assert client.search(game, nodes=1).move in game.legal_moves()
print(Engine().search(game, nodes=50).winrate)
"""


def test_it_plays_and_finds_its_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "app.zip", "w") as archive:
        for name, file in files_under(package_file("")):
            archive.write(file, f"shrine_ai/{name}")
        cases = Path(__file__).parents[2] / "protocol" / "cases.jsonl"
        archive.write(cases, "shrine_ai/_match/check/cases.jsonl")
    (scratch := tmp_path / "scratch").mkdir()
    expected = Engine().search(Game.from_position("fen seed 7 moves draw"), nodes=50).winrate
    variables = os.environ | {"PYTHONPATH": str(tmp_path / "app.zip"), "TMPDIR": str(scratch)}
    done = subprocess.run([sys.executable, "-P", "-c", APP], env=variables, capture_output=True)
    assert (done.stderr.decode(), done.stdout.decode().strip()) == ("", str(expected))
    assert list(scratch.iterdir()) == []
