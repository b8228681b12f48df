"""The rules of thumb: the page, its script and the table's copy agree."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from shrine_ai import Engine, Game

script = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "benchmarks/playing_well.py"))
page = pytest.importorskip("tools.playing_well_page")
PAGE = page.PAGE.read_text("utf-8")


def test_the_table_shows_the_manuals_page():
    assert page.TABLES_PAGE.read_text("utf-8") == page.as_html(PAGE)


@pytest.mark.parametrize("rule", script.RULES, ids=lambda rule: rule.heading)
def test_the_engine_agrees_with_the_example(rule):
    assert rule.example in PAGE.partition(rule.heading)[2].partition("\n## ")[0]
    game, engine = Game.from_position(f"fen {rule.example}"), Engine()
    assert script.gain_by(rule, game, engine, engine.search(game, nodes=1).lines, 1000).points > 0
