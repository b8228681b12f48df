"""The analysis board in Chromium."""

from browser_support import PHONE, enter, fits, set_up, tool


def test_a_real_game_is_set_up_followed_and_found_again(visit, host):
    page = visit(PHONE)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    set_up(page, "9r", "6b", "Ar", "9b", "9b", "5b", "grave", "?", "?", "7r")
    assert page.is_disabled('#setup-palette [data-key="9b"]')
    page.tap("#setup-start")
    page.wait_for_selector('[data-move="take"] .chance')
    enter(page, "draw")
    assert page.is_disabled('#palette [data-key="9b"]')
    enter(page, "3r")
    page.tap("#undo")
    enter(page, "4b", "attack:5b,4b", "allow", "Jb", "draw", "4r", "2r", "attack:4r,2r")
    page.wait_for_selector('[data-move="allow"] .chance')
    assert fits(page)
    page.tap("#copy")
    page.wait_for_selector("#notice.good")
    position = page.evaluate("navigator.clipboard.readText()")
    assert position.endswith(
        "grave ?,?,7r turn 1 moves draw +4b attack:5b,4b allow +Jb draw +? attack:4r,2r"
    )

    page.tap("#leave-review")
    tool(page, "games")
    page.tap("#game-list li:has-text('Analysis board') button")
    page.wait_for_selector(f'#dock[data-revision="{position}"]')
    tool(page, "analyse")
    page.fill("#pasted", "hand1 5s hand2 3 shrine1 9h shrine2 5h moves draw +2c")
    page.tap("#paste-start")
    page.wait_for_selector('[data-move="attack:5b"][data-ends="win"]')
    assert len(host.saved_games.ids()) == 3
