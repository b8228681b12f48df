"""The lesson in Chromium, and axe-core on every screen."""

from pathlib import Path

import pytest
from browser_support import (
    DESKTOP,
    PHONE,
    READY,
    SETTLED,
    WAITING,
    enter,
    fits,
    lacking,
    make,
    set_up,
    tool,
)
from gui_support import case, finished_record

from shrine_ai import Move, Rules
from shrine_ai._gui.lessons import LESSONS

AXE = Path(__file__).parents[2] / "build/axe/node_modules/axe-core/axe.min.js"


def test_a_newcomer_is_offered_the_lesson_once_and_ends_in_a_gentle_game(visit, host):
    page = visit(PHONE)
    page.tap("#start-lesson")
    page.tap('#dock[data-revision="lesson 1"] [data-move="pass"]')
    page.wait_for_selector("#why:has-text('their shrine stays whole')")
    for number, lesson in enumerate(LESSONS, 1):
        page.wait_for_selector(f'#dock[data-revision="lesson {number}"]')
        game = lesson.game()
        right = next(move for move in game.legal_moves() if lesson.attempt(str(move))[0])
        assert fits(page)
        make(page, right, game.table().hands[0], "tap")
        page.click("#onward")  # a tap on the spot so soon would count as a double one
    page.wait_for_selector("#caption:has-text('level 1 ')")
    page.reload()
    page.wait_for_selector(SETTLED)
    assert not page.is_visible("#banner")
    assert "level 1 " in page.text_content("#caption")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_no_fault_on_any_screen(visit, host, url, device):
    if not AXE.exists():
        lacking("axe-core: npm install --no-save --prefix build/axe axe-core")
    host.saved_games.store("old", finished_record(1, Rules(turn_limit=4)))
    host.load(case("joker"))
    page, faults = visit(device), {}
    page.evaluate(AXE.read_text("utf-8") + ";0")

    def check(screen, sign=WAITING):
        page.wait_for_selector(sign)
        found = page.evaluate(
            "async () => (await axe.run({resultTypes: ['violations']})).violations"
        )
        for fault in found:
            faults[screen, fault["id"]] = [node["target"] for node in fault["nodes"]]

    def dialog(name):
        check(name, f"#{name}-dialog[open]")
        page.keyboard.press("Escape")

    check("first visit", "#start-lesson")
    make(page, Move.parse("draw"), [])
    page.keyboard.press("h")
    check("the Joker and a hint", ".chance")
    page.click("#close-joker")
    page.click("#fairness")
    dialog("seal")
    for name in ("odds", "pace", "new", "games", "rules", "resign") if device is DESKTOP else ():
        tool(page, name)
        dialog(name)
    tool(page, "resign")
    page.click("#confirm-resign")
    check("the end", "#review-game")
    page.goto(f"{url}#review=old")
    check("review", READY)
    tool(page, "learn")
    check("lesson", '[data-revision="lesson 1"]')
    page.click("#leave-review")
    set_up(page, "9r", "ownShrine", "6b", "ownHand", "Ar", "9b", "grave", "7r")
    check("setting up", "#setup-start")
    page.click("#setup-start")
    page.wait_for_selector('[data-mode="analysis"] .chance')
    enter(page, "draw", "2b", "pass", "draw", "Ab")
    check("the opponent's move", "#put-back")
    page.click("#grave .label")
    dialog("top")
    page.click('#board-log [data-entry="1"]')
    check("changing an entry", "#skip")
    assert faults == {}
